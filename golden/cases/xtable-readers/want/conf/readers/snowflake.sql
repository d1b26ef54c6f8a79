-- Registers the Iceberg metadata that bin/sync.sh writes. In place of VOLUME, name an external
-- volume whose STORAGE_BASE_URL is TABLE_PATH, with ALLOW_WRITES = FALSE. In place of vN, put the
-- version that the sync prints.
-- The files have no Iceberg field IDs, only a mapping by name, and XTable's makers say that
-- Snowflake needs them. Compare some rows with Spark's before you rely on it.
-- An erasure or expiry removes this metadata, and the next sync writes it anew.

CREATE CATALOG INTEGRATION IF NOT EXISTS XTABLE CATALOG_SOURCE = OBJECT_STORE TABLE_FORMAT = ICEBERG ENABLED = TRUE;

-- After the first sync, and the first after each rollback, erasure or expiry.
CREATE OR REPLACE ICEBERG TABLE "SHOP"."XTABLE_READERS" EXTERNAL_VOLUME = 'VOLUME' CATALOG = 'XTABLE' METADATA_FILE_PATH = 'metadata/vN.metadata.json';

-- After each later one. Snowflake does not look by itself, and fails once Hudi has cleaned the
-- files that it knows.
ALTER ICEBERG TABLE "SHOP"."XTABLE_READERS" REFRESH 'metadata/vN.metadata.json';
