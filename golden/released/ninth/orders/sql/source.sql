-- What the connector of sales.orders needs of PostgreSQL. A superuser runs it before the connector
-- starts. Running it again changes nothing else.
-- Generated from hudigen.yaml: change the answers, not this file.

-- The server needs wal_level = logical. Give it a max_slot_wal_keep_size too, so that a connector
-- that stays down cannot fill its disk.

DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'debezium') THEN
    CREATE ROLE debezium LOGIN REPLICATION; -- then set its password, in psql by: \password debezium
  END IF;
  IF NOT EXISTS (SELECT FROM pg_publication WHERE pubname = 'hudigen_shop_public_orders') THEN
    CREATE PUBLICATION hudigen_shop_public_orders WITH (publish_via_partition_root = true);
  END IF;
END $$;

CREATE SCHEMA IF NOT EXISTS hudigen;
CREATE TABLE IF NOT EXISTS hudigen.hudigen_shop_public_orders_signals (
  id varchar(64) PRIMARY KEY, type varchar(32) NOT NULL, data text,
  CHECK (data NOT ILIKE '%"blocking"%' OR data NOT ILIKE '%additional-condition%') -- the job would take that for the whole table
);
GRANT INSERT, DELETE ON hudigen.hudigen_shop_public_orders_signals TO debezium;

-- The tables that are followed. One that gets snapshots is a mirror, and one with deletes loses every row that its source does.
CREATE TABLE IF NOT EXISTS hudigen.hudigen_shop_public_orders_names (home name, name name, snapshots boolean, deletes boolean, PRIMARY KEY (home, name));
DELETE FROM hudigen.hudigen_shop_public_orders_names;
INSERT INTO hudigen.hudigen_shop_public_orders_names VALUES
  ('hudigen', 'hudigen_shop_public_orders_signals', false, false),
  ('public', 'orders', true, true);
CREATE OR REPLACE VIEW hudigen.hudigen_shop_public_orders_tables AS SELECT c.oid, t.* FROM hudigen.hudigen_shop_public_orders_names t
  JOIN pg_namespace n ON nspname = home JOIN pg_class c ON (relnamespace, relname) = (n.oid, name) WHERE relkind IN ('r', 'p');

-- What holds their rows, a table itself or its partitions, with the number of columns that it last had.
CREATE TABLE IF NOT EXISTS hudigen.hudigen_shop_public_orders_parts (part regclass PRIMARY KEY, root regclass, width int);

-- Asks the connector for a mirror's rows. Only after a blocking snapshot does the job delete those that are gone.
CREATE OR REPLACE FUNCTION hudigen.hudigen_shop_public_orders_ask(whole oid, gone boolean) RETURNS void LANGUAGE sql AS $$
  INSERT INTO hudigen.hudigen_shop_public_orders_signals
  SELECT txid_current() || '-' || whole || '-' || kind, 'execute-snapshot',
    json_build_object('type', kind, 'data-collections', ARRAY[regexp_replace(home || '.' || name, '\W', '.', 'g')])
  FROM hudigen.hudigen_shop_public_orders_tables, LATERAL (SELECT CASE
    WHEN gone OR home || name ~ '\W' OR NOT EXISTS (SELECT FROM pg_index WHERE indrelid = whole AND indisprimary)
    THEN 'blocking' ELSE 'incremental' END) k (kind)
  WHERE oid = whole AND snapshots AND (deletes OR NOT gone) ON CONFLICT DO NOTHING
$$;

-- The log shows no TRUNCATE of a single partition, so each gets this trigger. A dump of one needs the schema hudigen too.
CREATE OR REPLACE FUNCTION hudigen.hudigen_shop_public_orders_emptied() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$ BEGIN
  PERFORM hudigen.hudigen_shop_public_orders_ask(root, true) FROM hudigen.hudigen_shop_public_orders_parts WHERE part = TG_RELID AND pg_relation_size(part) > 0;
  RETURN NULL;
END $$;

-- Publishes a table. With asking, it has the rows sent that came, went or changed with nothing in the log.
CREATE OR REPLACE PROCEDURE hudigen.hudigen_shop_public_orders_follow(whole regclass, asking boolean) LANGUAGE plpgsql AS $$
DECLARE
  fresh boolean := NOT EXISTS (SELECT FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE pubname = 'hudigen_shop_public_orders' AND prrelid = whole);
  loses boolean := (SELECT deletes FROM hudigen.hudigen_shop_public_orders_tables WHERE oid = whole);
  -- pg_partition_tree would wait for a lock on each.
  tree oid[] := ARRAY(WITH RECURSIVE t (oid) AS (SELECT whole::oid UNION ALL SELECT inhrelid FROM pg_inherits JOIN t ON inhparent = oid) SELECT oid FROM t);
  one regclass;
  marked boolean;
BEGIN
  IF fresh OR NOT asking THEN
    EXECUTE format('GRANT USAGE ON SCHEMA %s TO debezium', (SELECT relnamespace::regnamespace FROM pg_class WHERE oid = whole));
    EXECUTE format('GRANT SELECT ON %s TO debezium', whole);
  END IF;
  IF fresh THEN
    EXECUTE format('ALTER PUBLICATION hudigen_shop_public_orders ADD TABLE %s', whole);
    PERFORM hudigen.hudigen_shop_public_orders_ask(whole, loses) WHERE asking;
  ELSIF asking THEN
    -- A partition was detached or attached, or a column was added with a default.
    PERFORM hudigen.hudigen_shop_public_orders_ask(whole, true) FROM hudigen.hudigen_shop_public_orders_parts WHERE root = whole AND CASE WHEN part != ALL (tree) THEN pg_relation_size(part) > 0 END;
    PERFORM hudigen.hudigen_shop_public_orders_ask(whole, false) FROM pg_class c LEFT JOIN hudigen.hudigen_shop_public_orders_parts ON (part, root) = (c.oid, whole)
    WHERE c.oid = ANY (tree) AND relkind = 'r' AND CASE WHEN part IS NULL THEN pg_relation_size(c.oid) > 0
      ELSE EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attnum > width AND atthasmissing) END;
  END IF;

  FOR one, marked IN SELECT c.oid, t.oid IS NOT NULL FROM pg_class c LEFT JOIN pg_trigger t ON (tgrelid, tgname) = (c.oid, 'hudigen_shop_public_orders')
    WHERE c.oid = ANY (tree || ARRAY(SELECT part::oid FROM hudigen.hudigen_shop_public_orders_parts WHERE root = whole)) AND relkind = 'r'
      AND (t.oid IS NOT NULL) != (loses AND c.oid != whole AND c.oid = ANY (tree))
  LOOP
    EXECUTE format(CASE WHEN marked THEN 'DROP TRIGGER hudigen_shop_public_orders ON %s'
      ELSE 'CREATE TRIGGER hudigen_shop_public_orders BEFORE TRUNCATE ON %s EXECUTE FUNCTION hudigen.hudigen_shop_public_orders_emptied()' END, one);
  END LOOP;
  DELETE FROM hudigen.hudigen_shop_public_orders_parts WHERE root = whole AND part != ALL (tree);
  INSERT INTO hudigen.hudigen_shop_public_orders_parts SELECT c.oid, whole, relnatts FROM pg_class c WHERE c.oid = ANY (tree) AND relkind = 'r'
  EXCEPT SELECT * FROM hudigen.hudigen_shop_public_orders_parts WHERE root = whole ON CONFLICT (part) DO UPDATE SET root = whole, width = excluded.width;

  -- An update or a delete logs the whole row. Otherwise it leaves out large values that did not
  -- change, and is refused in a published table that has no primary key.
  FOR one IN SELECT oid FROM pg_class WHERE oid = ANY (tree) AND relkind IN ('r', 'p') AND (oid != whole OR fresh OR NOT asking) LOOP
    IF (SELECT relreplident FROM pg_class WHERE oid = one) != 'f' THEN
      EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', one);
    END IF;
  END LOOP;
END $$;

-- Follows the statements that change rows without the log showing it. An error here does not fail the statement.
CREATE OR REPLACE FUNCTION hudigen.hudigen_shop_public_orders_ddl() RETURNS event_trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  one regclass;
BEGIN
  IF TG_EVENT = 'table_rewrite' THEN -- for a default that differs from row to row, or another type
    PERFORM hudigen.hudigen_shop_public_orders_ask(root, false) FROM hudigen.hudigen_shop_public_orders_parts
    WHERE part = pg_event_trigger_table_rewrite_oid() AND pg_event_trigger_table_rewrite_reason() & 6 != 0;
  ELSIF TG_EVENT = 'sql_drop' THEN
    FOR one IN DELETE FROM hudigen.hudigen_shop_public_orders_parts USING pg_event_trigger_dropped_objects() WHERE classid = 'pg_class'::regclass AND part = objid RETURNING root LOOP
      PERFORM hudigen.hudigen_shop_public_orders_ask(one, true);
    END LOOP;
  ELSE
    FOR one IN SELECT coalesce(pg_partition_root(objid), objid) FROM pg_event_trigger_ddl_commands() WHERE classid = 'pg_class'::regclass AND schema_name != 'pg_temp'
      UNION SELECT c.oid FROM pg_event_trigger_ddl_commands() JOIN pg_class c ON relnamespace = objid WHERE classid = 'pg_namespace'::regclass
    LOOP
      IF EXISTS (SELECT FROM hudigen.hudigen_shop_public_orders_tables WHERE oid = one) THEN
        CALL hudigen.hudigen_shop_public_orders_follow(one, true);
      ELSIF EXISTS (SELECT FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE pubname = 'hudigen_shop_public_orders' AND prrelid = one) THEN
        EXECUTE format('ALTER PUBLICATION hudigen_shop_public_orders DROP TABLE %s', one); -- renamed, and new again if it comes back
      END IF;
    END LOOP;
  END IF;
EXCEPTION WHEN OTHERS THEN
  RAISE WARNING 'hudigen_shop_public_orders could not follow this statement: %', SQLERRM;
END $$;

DO $$ BEGIN
  IF NOT pg_has_role((SELECT nspowner FROM pg_namespace WHERE nspname = 'hudigen'), current_user, 'USAGE') THEN
    RAISE 'The schema hudigen belongs to a lesser role, which these triggers would give your rights. Rename that schema, and run this again.';
  END IF;
  DROP EVENT TRIGGER IF EXISTS hudigen_shop_public_orders;
  DROP EVENT TRIGGER IF EXISTS hudigen_shop_public_orders_drop;
  DROP EVENT TRIGGER IF EXISTS hudigen_shop_public_orders_rewrite;
  CREATE EVENT TRIGGER hudigen_shop_public_orders ON ddl_command_end
    WHEN TAG IN ('CREATE TABLE', 'CREATE TABLE AS', 'SELECT INTO', 'ALTER TABLE', 'CREATE SCHEMA', 'ALTER SCHEMA') EXECUTE FUNCTION hudigen.hudigen_shop_public_orders_ddl();
  CREATE EVENT TRIGGER hudigen_shop_public_orders_drop ON sql_drop WHEN TAG IN ('DROP TABLE', 'DROP SCHEMA') EXECUTE FUNCTION hudigen.hudigen_shop_public_orders_ddl();
  CREATE EVENT TRIGGER hudigen_shop_public_orders_rewrite ON table_rewrite EXECUTE FUNCTION hudigen.hudigen_shop_public_orders_ddl();
END $$;

CALL hudigen.hudigen_shop_public_orders_follow('hudigen.hudigen_shop_public_orders_signals', false);
CALL hudigen.hudigen_shop_public_orders_follow('"public"."orders"', false);

-- To have every row sent again, while the connector runs:
--   INSERT INTO hudigen.hudigen_shop_public_orders_signals VALUES (md5(random()::text), 'execute-snapshot',
--     '{"data-collections": ["public.orders"], "type": "incremental"}');

-- When the connector is retired, or the server keeps its log for ever:
--   SELECT pg_drop_replication_slot('hudigen_shop_public_orders');
--   DROP FUNCTION hudigen.hudigen_shop_public_orders_ddl, hudigen.hudigen_shop_public_orders_emptied CASCADE;
