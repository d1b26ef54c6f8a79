-- What the connector of shop.shop needs of PostgreSQL. A superuser runs it before the connector
-- starts, and again after a table is added, or is replaced by another of its name. Running it again
-- changes nothing else. Do not run it as one transaction, which would lock all the tables at once.
-- Generated from hudigen.yaml: change the answers, not this file.

-- The server needs wal_level = logical. Give it a max_slot_wal_keep_size too, so that a connector
-- that stays down cannot fill its disk.

DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'debezium') THEN
    CREATE ROLE debezium LOGIN REPLICATION; -- then set its password, in psql by: \password debezium
  END IF;
  IF NOT EXISTS (SELECT FROM pg_publication WHERE pubname = 'hudigen_shop_shop') THEN
    CREATE PUBLICATION hudigen_shop_shop WITH (publish_via_partition_root = true);
  END IF;
END $$;

CREATE SCHEMA IF NOT EXISTS hudigen;
CREATE TABLE IF NOT EXISTS hudigen.hudigen_shop_shop_signals (
  id varchar(64) PRIMARY KEY, type varchar(32) NOT NULL, data text,
  CHECK (data NOT ILIKE '%"blocking"%' OR data NOT ILIKE '%additional-condition%') -- the job would take that for the whole table
);
GRANT INSERT, DELETE ON hudigen.hudigen_shop_shop_signals TO debezium;

CREATE OR REPLACE PROCEDURE pg_temp.follow(home text, name text) LANGUAGE plpgsql AS $$
DECLARE
  whole regclass := format('%I.%I', home, name);
  part regclass;
BEGIN
  -- An update or a delete logs the whole row. Otherwise it leaves out large values that did not
  -- change, and is refused in a published table that has no primary key.
  FOR part IN SELECT oid FROM pg_class WHERE relreplident != 'f' AND (oid = whole OR oid IN (SELECT relid FROM pg_partition_tree(whole))) LOOP
    EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', part);
  END LOOP;
  EXECUTE format('GRANT USAGE ON SCHEMA %I TO debezium', home);
  EXECUTE format('GRANT SELECT ON %s TO debezium', whole);
  IF NOT EXISTS (SELECT FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE pubname = 'hudigen_shop_shop' AND prrelid = whole) THEN
    EXECUTE format('ALTER PUBLICATION hudigen_shop_shop ADD TABLE %s', whole);
  END IF;
END $$;

CALL pg_temp.follow('hudigen', 'hudigen_shop_shop_signals');
CALL pg_temp.follow('public', 'orders');
CALL pg_temp.follow('public', 'Order Notes');
CALL pg_temp.follow('public', 'audit_log');

-- Follows each CREATE TABLE and ALTER TABLE of those tables, and never makes one fail.
CREATE OR REPLACE FUNCTION hudigen.hudigen_shop_shop_ddl() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  whole regclass;
  part regclass;
BEGIN
  FOR whole IN SELECT DISTINCT prrelid FROM pg_event_trigger_ddl_commands(), pg_publication_rel JOIN pg_publication p ON p.oid = prpubid
    WHERE pubname = 'hudigen_shop_shop' AND classid = 'pg_class'::regclass AND prrelid = coalesce(pg_partition_root(objid), objid)
  LOOP
    -- A new partition does not inherit the replica identity.
    FOR part IN SELECT relid FROM pg_partition_tree(whole) JOIN pg_class c ON c.oid = relid WHERE level > 0 AND relkind = 'r' AND relreplident != 'f' LOOP
      EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', part);
    END LOOP;
    -- A column that is added with a default changes every row, and the log shows none of that. This asks for them.
    INSERT INTO hudigen.hudigen_shop_shop_signals
    SELECT txid_current() || '-' || c.oid, 'execute-snapshot', json_build_object(
      'type', CASE WHEN nspname || relname ~ '\W' THEN 'blocking' ELSE 'incremental' END,
      'data-collections', ARRAY[regexp_replace(nspname || '.' || relname, '\W', '.', 'g')])
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE c.oid = whole AND EXISTS (SELECT FROM pg_index WHERE indrelid = whole AND indisprimary) AND EXISTS (
      SELECT FROM pg_attribute a WHERE attrelid IN (SELECT whole UNION SELECT relid FROM pg_partition_tree(whole)) AND atthasmissing AND age(a.xmin) <= 0)
    ON CONFLICT DO NOTHING;
  END LOOP;
EXCEPTION WHEN OTHERS THEN
  RAISE WARNING 'hudigen_shop_shop could not follow this statement: %', SQLERRM;
END $$;
DROP EVENT TRIGGER IF EXISTS hudigen_shop_shop;
CREATE EVENT TRIGGER hudigen_shop_shop ON ddl_command_end WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE') EXECUTE FUNCTION hudigen.hudigen_shop_shop_ddl();

-- To have every row of a table sent, while the connector runs and the other tables' changes go on:
--   INSERT INTO hudigen.hudigen_shop_shop_signals VALUES (md5(random()::text), 'execute-snapshot', '{"data-collections": ["SCHEMA.TABLE"], "type": "incremental"}');
-- A table with no key, or whose name has a blank or a dot, needs this instead, for which their changes wait:
--   INSERT INTO hudigen.hudigen_shop_shop_signals VALUES (md5(random()::text), 'execute-snapshot', '{"data-collections": ["SCHEMA.TABLE"], "type": "blocking"}');

-- When the connector is retired, or the server keeps its log for ever:
--   SELECT pg_drop_replication_slot('hudigen_shop_shop'); DROP EVENT TRIGGER hudigen_shop_shop;
