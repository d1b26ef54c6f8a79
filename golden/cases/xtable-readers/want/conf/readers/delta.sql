-- Registers the Delta log that bin/sync.sh writes. After the first sync, in a Spark with Delta:
-- spark-sql -d TABLE_PATH=... -f conf/readers/delta.sql
-- Only read through it: a write, OPTIMIZE or VACUUM would damage the Hudi table's files.
-- An erasure or expiry removes this metadata, and the next sync writes it anew.

CREATE TABLE IF NOT EXISTS `shop`.`xtable_readers_delta` USING delta LOCATION '${TABLE_PATH}';
