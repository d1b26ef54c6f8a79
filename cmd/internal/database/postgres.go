package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"example.com/hudigen/generator/schema"
	q "example.com/hudigen/questionnaire"
)

const postgresPassword = "in PGPASSWORD or ~/.pgpass"

var postgresServer = server{postgresPassword, connectPostgres, readPostgres, explainPostgres}

func connectPostgres(a Address) (driver.Connector, error) {
	config, err := pgx.ParseConfig(a.url.String())
	if err != nil {
		// The driver's message starts with the URL, so it is taken from one that has no secret.
		message := "its password cannot be used"
		if _, err := pgx.ParseConfig(a.Again()); err != nil {
			message = err.Error()
		}
		return nil, refuse(message, "mend the URL, or the PG variables of the environment")
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // a pooler may keep no prepared statement
	return stdlib.GetConnector(*config), nil
}

func explainPostgres(err error) (message, fix string) {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return "", ""
	}
	switch fix = "mend that" + orDump; refusal.Code {
	case "28P01", "28000":
		fix = "check the user's name, and give the password " + postgresPassword
	case "3D000":
		fix = "name the database at the end of the URL"
	case "42501":
		fix = "have its owner grant this user CONNECT on the database, and SELECT on the tables of pg_catalog" + orDump
	case "55P03":
		return "a table is locked, as during a migration", "try again when that has ended"
	}
	return refusal.Message, fix
}

// With no search path, format_type writes a type as pg_dump does. Measuring a table waits for any exclusive lock on it.
const postgresSettings = `SELECT pg_catalog.set_config('search_path', '', true), pg_catalog.set_config('lock_timeout', '5s', true), pg_catalog.set_config('jit', 'off', true)`

// The counters of a database that were never reset began with the server's own. A standby counts nothing.
const postgresCounted = `
SELECT CASE WHEN pg_is_in_recovery() OR NOT current_setting('track_counts')::bool THEN 0
  ELSE ceil(extract(epoch FROM clock_timestamp() - coalesce(d.stats_reset, w.stats_reset, pg_postmaster_start_time()))) END::int8
FROM pg_stat_database d, pg_stat_bgwriter w WHERE d.datname = current_database()`

// postgresOwn is the relations that pg_dump would write as tables or row types, less the partitions.
const postgresOwn = `
WITH own AS (
  SELECT c.*, n.nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'f', 'c') AND NOT c.relispartition AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND (c.tableoid, c.oid) NOT IN (SELECT classid, objid FROM pg_depend WHERE deptype = 'e')
    AND ('pg_type'::regclass, c.reltype) NOT IN (SELECT classid, objid FROM pg_depend WHERE deptype = 'e'))`

const postgresTables = postgresOwn + `
SELECT own.oid::int8, relkind = 'c', nspname, relname, coalesce(obj_description(own.oid, 'pg_class'), ''),
  CASE relkind WHEN 'p' THEN pg_get_partkeydef(own.oid) ELSE '' END,
  CASE relreplident WHEN 'f' THEN 'full' WHEN 'i' THEN 'index' WHEN 'n' THEN 'nothing' ELSE 'default' END,
  own.oid IN (SELECT conrelid FROM pg_constraint WHERE contype = 'p' AND condeferrable),
  relpersistence = 'u', relkind = 'f', relkind = 'r' AND own.oid IN (SELECT inhparent FROM pg_inherits)
FROM own ORDER BY nspname, relname`

const postgresColumns = postgresOwn + `
SELECT own.oid::int8, attname, format_type(atttypid, atttypmod), coalesce(col_description(own.oid, attnum), ''), attnotnull, attgenerated <> ''
FROM own JOIN pg_attribute ON attrelid = own.oid WHERE attnum > 0 AND NOT attisdropped ORDER BY 1, attnum`

const postgresKeys = `
SELECT conrelid::int8, attname FROM pg_constraint CROSS JOIN unnest(conkey) WITH ORDINALITY AS k(number, place)
JOIN pg_attribute ON attrelid = conrelid AND attnum = number WHERE contype = 'p' ORDER BY 1, place`

const postgresDomains = `
SELECT nspname, typname, CASE typtype WHEN 'e' THEN 'enum' ELSE format_type(typbasetype, typtypmod) END
FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace
WHERE typtype IN ('d', 'e') AND nspname !~ '^pg_' AND nspname <> 'information_schema' AND (t.tableoid, t.oid) NOT IN (SELECT classid, objid FROM pg_depend WHERE deptype = 'e')`

// A partitioned table's figures are the sums of its partitions'. Either count of rows may be stale or missing, so the larger is taken.
const postgresFigures = `
SELECT coalesce(pg_partition_root(oid)::oid, oid)::int8, sum(bytes)::int8, CASE WHEN bool_and(live > 0 OR analysed OR heap = 0) THEN sum(live)::int8 END,
  sum(pg_stat_get_tuples_inserted(oid))::int8, sum(pg_stat_get_tuples_updated(oid))::int8, sum(pg_stat_get_tuples_deleted(oid))::int8
FROM (
  SELECT oid, pg_table_size(oid) AS bytes, pg_relation_size(oid) AS heap, reltuples >= 0 AND relpages > 0 AS analysed,
    greatest(reltuples::int8, pg_stat_get_live_tuples(oid)) AS live
  FROM pg_class WHERE relkind = 'r' AND relpersistence = 'p' AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema') OFFSET 0) AS each
GROUP BY 1`

const postgresPublished = `
SELECT pubname, coalesce(nspname || '.' || c.relname, ''), (c.relkind = 'p' AND c.oid NOT IN (
    SELECT pg_partition_root(oid) FROM pg_class WHERE relispartition AND relkind = 'r' AND relreplident <> 'f') OR c.relkind = 'r' AND c.relreplident = 'f') IS TRUE
FROM pg_publication p LEFT JOIN pg_publication_rel ON prpubid = p.oid LEFT JOIN pg_class c ON c.oid = prrelid LEFT JOIN pg_namespace n ON n.oid = relnamespace
WHERE NOT puballtables`

func readPostgres(ctx context.Context, tx *sql.Tx) (schema.Catalogue, error) {
	c := schema.Catalogue{Feed: q.DebeziumPostgres, Published: map[string]map[string]bool{}}
	var (
		id, seconds      int64
		composite, whole bool
		name, table      string
		r                schema.Relation
		a                schema.Attribute
		d                schema.Domain
		f                schema.Figures
	)
	columns, keys, figures := map[int64][]schema.Attribute{}, map[int64][]string{}, map[int64]schema.Figures{}
	relation := func() {
		if r.Columns, r.Key, r.Figures = columns[id], keys[id], figures[id]; composite {
			c.Composites = append(c.Composites, r)
		} else {
			c.Tables = append(c.Tables, r)
		}
	}
	published := func() {
		if c.Published[name] == nil {
			c.Published[name] = map[string]bool{}
		}
		c.Published[name][table] = whole
	}
	err := ask(ctx, tx,
		query{postgresSettings, func() {}, []any{&name, &name, &name}},
		query{postgresCounted, func() { c.Counted = time.Duration(seconds) * time.Second }, []any{&seconds}},
		query{postgresPublished, published, []any{&name, &table, &whole}},
		query{postgresDomains, func() { c.Domains = append(c.Domains, d) }, []any{&d.Home, &d.Name, &d.Type}},
		query{postgresColumns, func() { columns[id] = append(columns[id], a) }, []any{&id, &a.Name, &a.Type, &a.Comment, &a.NotNull, &a.Generated}},
		query{postgresKeys, func() { keys[id] = append(keys[id], name) }, []any{&id, &name}},
		query{postgresFigures, func() { figures[id] = f }, []any{&id, &f.Bytes, &f.Rows, &f.Inserts, &f.Updates, &f.Deletes}},
		query{postgresTables, relation, []any{&id, &composite, &r.Home, &r.Name, &r.Comment, &r.PartitionBy, &r.Identity, &r.Deferrable, &r.Unlogged, &r.Foreign, &r.Inherited}},
	)
	if c.Counted <= 0 {
		c.Notes = append(c.Notes, "This server counts no changes, as it is a standby or has track_counts off. For their rates, read the primary.")
	}
	return c, err
}
