-- Registers the metadata that bin/sync.sh writes, in a Spark with Iceberg's extensions and a
-- catalog called iceberg:
-- spark-sql -d TABLE_PATH=... -f conf/readers/iceberg.sql
-- In place of vN, put the version that the sync prints. The catalog stays at that version, so run
-- this after each sync. Drop the table only in Spark and without PURGE: other engines, and a Hadoop
-- catalog, remove its files. A tool that opens the table by its path needs none of this.
-- Only read through it: a write, a purge or Iceberg's upkeep would damage the Hudi table's files.
-- An erasure or expiry removes this metadata, and the next sync writes it anew.

DROP TABLE IF EXISTS iceberg.`shop`.`xtable_readers_iceberg`;
CALL iceberg.system.register_table('`shop`.`xtable_readers_iceberg`', '${TABLE_PATH}/metadata/vN.metadata.json');
