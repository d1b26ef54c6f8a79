package database

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"example.com/hudigen/generator/schema"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

const mysqlPassword = "in MYSQL_PWD"

var mysqlServer = server{mysqlPassword, connectMySQL, readMySQL, explainMySQL}

// MySQL's numbers for its errors.
const (
	databaseDenied = 1044
	loginDenied    = 1045
	noDatabase     = 1049
	tableDenied    = 1142
	columnDenied   = 1143
	noTable        = 1146
)

// sslModes gives the driver's word for each of the client's.
var sslModes = map[string]string{"DISABLED": "false", "PREFERRED": "preferred", "REQUIRED": "skip-verify", "VERIFY_IDENTITY": "true"}

func connectMySQL(a Address) (driver.Connector, error) {
	config, parameters := mysql.NewConfig(), a.url.Query()
	config.Net, config.Addr = "tcp", net.JoinHostPort(a.url.Hostname(), cmp.Or(a.url.Port(), "3306"))
	config.User, config.DBName, config.Logger = a.url.User.Username(), strings.TrimPrefix(a.url.Path, "/"), &mysql.NopLogger{}
	password, _ := a.url.User.Password()
	config.Passwd = cmp.Or(password, os.Getenv("MYSQL_PWD"))
	config.TLSConfig = sslModes[strings.ToUpper(cmp.Or(parameters.Get("ssl-mode"), "PREFERRED"))]
	switch parameters.Del("ssl-mode"); {
	case config.User == "", config.DBName == "", a.url.Hostname() == "":
		return nil, refuse(a.String()+" lacks the user, the host or the database", "write mysql://USER@HOST:PORT/DATABASE")
	case config.TLSConfig == "", len(parameters) > 0:
		return nil, refuse("a mysql:// URL takes one parameter, ssl-mode, which is DISABLED, PREFERRED, REQUIRED or VERIFY_IDENTITY", "leave out the rest")
	}
	return mysql.NewConnector(config)
}

func numberOf(err error) uint16 {
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return refusal.Number
	}
	return 0
}

func explainMySQL(err error) (message, fix string) {
	refusal, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return "", ""
	}
	switch fix = "mend that" + orDump; refusal.Number {
	case loginDenied:
		fix = "check the user's name, and give the password " + mysqlPassword
	case noDatabase:
		fix = "name the database at the end of the URL"
	case databaseDenied:
		fix = "check the database's name, and have its owner grant this user SELECT on it" + orDump
	}
	return refusal.Message, fix
}

const mysqlTables = `
SELECT table_schema, table_name, table_comment, data_length, table_rows FROM information_schema.tables
WHERE table_schema = database() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') ORDER BY table_name`

const mysqlColumns = `
SELECT table_name, column_name, column_type, column_comment, is_nullable = 'NO' FROM information_schema.columns
WHERE table_schema = database() ORDER BY table_name, ordinal_position`

const mysqlKeys = `
SELECT table_name, column_name FROM information_schema.statistics
WHERE table_schema = database() AND index_name = 'PRIMARY' ORDER BY table_name, seq_in_index`

const mysqlCascades = `
SELECT table_name FROM information_schema.referential_constraints
WHERE constraint_schema = database() AND (delete_rule NOT IN ('RESTRICT', 'NO ACTION') OR update_rule NOT IN ('RESTRICT', 'NO ACTION'))`

// From 9.6 on the server has this setting, and logs what a foreign key changes unless it is on.
const mysqlLogsCascades = `SHOW VARIABLES WHERE variable_name = 'innodb_native_foreign_keys' AND value = 'OFF'`

// The server counts since it started, and lists only the tables that it has opened.
const mysqlChanges = `
SELECT object_name, count_insert, count_update, count_delete FROM performance_schema.table_io_waits_summary_by_table
WHERE object_schema = database() AND object_type = 'TABLE'`

func readMySQL(ctx context.Context, tx *sql.Tx) (schema.Catalogue, error) {
	c := schema.Catalogue{Feed: q.DebeziumMySQL}
	var (
		table, name string
		seconds     int64
		counts      bool
		r           schema.Relation
		a           schema.Attribute
		f           schema.Figures
	)
	columns, keys, changes := map[string][]schema.Attribute{}, map[string][]string{}, map[string]schema.Figures{}
	err := ask(ctx, tx,
		query{"SELECT @@performance_schema", func() {}, []any{&counts}},
		query{mysqlChanges, func() { changes[table] = f }, []any{&table, &f.Inserts, &f.Updates, &f.Deletes}},
		query{"SHOW GLOBAL STATUS LIKE 'Uptime'", func() { c.Counted = time.Duration(max(1, seconds)) * time.Second }, []any{&name, &seconds}},
	)
	if err != nil && numberOf(err) == 0 {
		return c, err
	}
	if err != nil || !counts {
		c.Counted, c.Notes = 0, []string{"The rates of changes are not measured. They need performance_schema to be on, and SELECT on its table table_io_waits_summary_by_table."}
	}
	cascades, logged := map[string]bool{}, false
	relation := func() {
		none := new(int64)
		counted := cmp.Or(changes[r.Name], schema.Figures{Inserts: none, Updates: none, Deletes: none})
		r.Columns, r.Key, r.Cascades = columns[r.Name], keys[r.Name], cascades[r.Name] && !logged
		r.Figures.Inserts, r.Figures.Updates, r.Figures.Deletes = counted.Inserts, counted.Updates, counted.Deletes
		c.Tables = append(c.Tables, r)
	}
	var home string
	err = ask(ctx, tx,
		query{"SELECT database()", func() {}, []any{&home}},
		query{mysqlColumns, func() { columns[table] = append(columns[table], a) }, []any{&table, &a.Name, &a.Type, &a.Comment, &a.NotNull}},
		query{mysqlKeys, func() { keys[table] = append(keys[table], name) }, []any{&table, &name}},
		query{mysqlCascades, func() { cascades[table] = true }, []any{&table}},
		query{mysqlLogsCascades, func() { logged = true }, []any{&name, &name}},
		query{mysqlTables, relation, []any{&r.Home, &r.Name, &r.Comment, &r.Figures.Bytes, &r.Figures.Rows}},
	)
	if err == nil {
		err = findHidden(ctx, tx, home, &c)
	}
	return c, err
}

// findHidden notes what the user may not see, of which information_schema gives no sign. The server judges each
// statement as it prepares it, with the user's roles, and none is run.
func findHidden(ctx context.Context, tx *sql.Tx, home string, c *schema.Catalogue) error {
	denied := func(table string) (bool, error) {
		statement, err := tx.PrepareContext(ctx, "SELECT * FROM "+sqltext.Name(table))
		switch number := numberOf(err); {
		case err == nil:
			return false, statement.Close()
		case number == tableDenied, number == columnDenied, number == noTable:
			return number != noTable, nil
		}
		return false, err
	}
	// Only a user who may read the whole database is told that a table does not exist.
	if partly, err := denied("hudigen asks for no such table"); !partly {
		return err
	}
	c.Hidden = &q.Problem{
		Message: "MySQL hides the tables that this user has no privilege on, so some may be missing",
		Fix:     fmt.Sprintf("have its owner grant this user SELECT on %s.*", home),
	}
	for i := range c.Tables {
		t := &c.Tables[i]
		partly, err := denied(t.Name)
		if err != nil {
			return err
		}
		if partly {
			t.Denied = &q.Problem{
				Message: fmt.Sprintf("this user may not read every column of %s.%s, and MySQL hides the others", home, t.Name),
				Fix:     "have its owner grant this user SELECT on the whole table",
			}
		}
	}
	return nil
}
