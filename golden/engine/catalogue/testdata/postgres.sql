CREATE SCHEMA billing;
CREATE SCHEMA "Odd Schema";
CREATE EXTENSION citext;
CREATE TYPE status AS ENUM ('new', 'it''s paid');
CREATE TYPE address AS (street text, zip int);
CREATE DOMAIN amount AS numeric(12,2) CHECK (VALUE >= 0);
CREATE DOMAIN billing.amount AS bigint;
CREATE DOMAIN price AS amount;
CREATE DOMAIN year AS text;

CREATE TABLE orders (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, status status NOT NULL, history status[], total amount, net price, cents billing.amount, season year,
  gone int, doubled bigint GENERATED ALWAYS AS (id * 2) STORED, ship address, email citext, tags varchar(20)[], grid int[][],
  placed timestamp(3), paid timestamptz, slot time with time zone, lead interval day to second, anything numeric, flag bit(1), bits bit varying(5),
  ratio real, exact float, letter "char", doc jsonb, raw bytea);
ALTER TABLE orders DROP COLUMN gone, REPLICA IDENTITY FULL;
COMMENT ON TABLE orders IS E'One row\nfor each "order".';
COMMENT ON COLUMN orders.total IS E'With tax; it''s in € \\ cents';

CREATE TABLE lines (line smallint, order_id bigint, PRIMARY KEY (order_id, line) INCLUDE (note), note text);
CREATE TABLE invoices (id serial PRIMARY KEY, code text NOT NULL UNIQUE);
ALTER TABLE invoices REPLICA IDENTITY USING INDEX invoices_code_key;
CREATE TABLE billing.invoices (id uuid PRIMARY KEY);
CREATE TABLE audit (at timestamptz NOT NULL, what text);
CREATE TABLE seats (number int PRIMARY KEY DEFERRABLE, guest text);
CREATE TABLE "Odd Schema"."User ""Roles"".v2" ("userId" int, "prénom; DROP" text, "null" int, PRIMARY KEY ("userId", "null"));

CREATE TABLE events (id bigint, day date, body text, PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
CREATE TABLE events_2025 PARTITION OF events FOR VALUES FROM ('2025-01-01') TO ('2026-01-01');
CREATE TABLE events_2026 PARTITION OF events FOR VALUES FROM ('2026-01-01') TO ('2027-01-01') PARTITION BY HASH (id);
CREATE TABLE events_2026_all PARTITION OF events_2026 FOR VALUES WITH (MODULUS 1, REMAINDER 0);

CREATE VIEW open_orders AS SELECT id FROM orders;
CREATE MATERIALIZED VIEW totals AS SELECT sum(total) FROM orders;
CREATE UNLOGGED TABLE cache_tmp (id int PRIMARY KEY);
CREATE TABLE animals_tmp (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE dogs (breed text) INHERITS (animals_tmp);
CREATE TABLE hudigen_shop_orders_signals (id text PRIMARY KEY);
