-- What the connector of sales.orders needs of PostgreSQL. A superuser runs it before the connector
-- starts, and again after a partition is added. Running it again changes nothing else.
-- Generated from hudigen.yaml: change the answers, not this file.

-- The server needs wal_level = logical. Give it a max_slot_wal_keep_size too, so that a connector
-- that stays down cannot fill its disk.

DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'debezium') THEN
    CREATE ROLE debezium LOGIN REPLICATION; -- then set its password, in psql by: \password debezium
  END IF;
END $$;

-- An update or a delete logs the whole row. Otherwise it leaves out large values that did not change.
ALTER TABLE "public"."orders" REPLICA IDENTITY FULL;
DO $$ DECLARE part regclass; BEGIN
  FOR part IN SELECT relid FROM pg_partition_tree('"public"."orders"') WHERE level > 0 LOOP
    EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', part);
  END LOOP;
END $$;

CREATE TABLE IF NOT EXISTS "public".hudigen_shop_public_orders_signals (
  id varchar(64) PRIMARY KEY, type varchar(32) NOT NULL, data varchar(2048),
  CHECK (data NOT ILIKE '%"blocking"%') -- the job would take such a snapshot for the whole table
);

GRANT USAGE ON SCHEMA "public" TO debezium;
GRANT SELECT ON "public"."orders" TO debezium;
GRANT SELECT, INSERT, DELETE ON "public".hudigen_shop_public_orders_signals TO debezium;

DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_publication WHERE pubname = 'hudigen_shop_public_orders') THEN
    CREATE PUBLICATION hudigen_shop_public_orders
      FOR TABLE "public"."orders", "public".hudigen_shop_public_orders_signals
      WITH (publish_via_partition_root = true);
  END IF;
END $$;

-- To have every row sent again, while the connector runs:
--   INSERT INTO "public".hudigen_shop_public_orders_signals VALUES (md5(random()::text), 'execute-snapshot',
--     '{"data-collections": ["public.orders"], "type": "incremental"}');

-- When the connector is retired, or the server keeps its log for ever:
--   SELECT pg_drop_replication_slot('hudigen_shop_public_orders');
