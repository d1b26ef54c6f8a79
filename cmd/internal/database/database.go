// Package database reads the catalogue of a live PostgreSQL or MySQL. It reads no row of any table, and writes nothing.
package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"example.com/hudigen/generator/schema"
)

// The limits on waiting for a server.
const (
	connectTime = 10 * time.Second
	readTime    = 2 * time.Minute
)

// server is what differs between the databases.
type server struct {
	// password says where else than in the URL it can be given.
	password string
	connect  func(Address) (driver.Connector, error)
	read     func(context.Context, *sql.Tx) (schema.Catalogue, error)
	// explain words an error that the server itself gave. It gives no message for any other.
	explain func(error) (message, fix string)
}

var servers = map[string]server{"postgres": postgresServer, "postgresql": postgresServer, "mysql": mysqlServer}

// Read reads the catalogue, in one read-only transaction. Its figures get the date that is given.
func (a Address) Read(ctx context.Context, date string) (*schema.File, error) {
	connector, err := a.server.connect(a)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	defer func() { _ = db.Close() }()

	connecting, stop := context.WithTimeout(ctx, connectTime)
	defer stop()
	conn, err := db.Conn(connecting)
	if err != nil {
		return nil, a.failed("it cannot be reached", connectTime, err)
	}
	defer func() { _ = conn.Close() }()

	reading, stop := context.WithTimeout(ctx, readTime)
	defer stop()
	catalogue, err := a.readOnly(reading, conn)
	if err != nil {
		return nil, a.failed("its catalogue cannot be read", readTime, err)
	}
	catalogue.Date = date
	return schema.FromCatalogue(a.String(), catalogue)
}

func (a Address) readOnly(ctx context.Context, conn *sql.Conn) (schema.Catalogue, error) {
	tx, err := conn.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return schema.Catalogue{}, err
	}
	defer func() { _ = tx.Rollback() }()
	return a.server.read(ctx, tx)
}

const orDump = "; or name a dump of its schema in place of the URL"

func (a Address) failed(what string, limit time.Duration, err error) error {
	if message, fix := a.server.explain(err); message != "" {
		return a.failure(message, fix)
	}
	cause := strings.Join(strings.Fields(err.Error()), " ")
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		cause = failed.Err.Error()
	}
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		cause = fmt.Sprintf("there was no answer in %.0f seconds", limit.Seconds())
	}
	return a.failure(what+": "+cause, "check the host, the port and the way there"+orDump)
}

// query is a statement, what is done with each of its rows, and where a row is scanned to.
type query struct {
	text string
	take func()
	into []any
}

// ask runs queries in turn, up to the first that fails.
func ask(ctx context.Context, tx *sql.Tx, queries ...query) error {
	for _, each := range queries {
		if err := each.run(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

func (y query) run(ctx context.Context, tx *sql.Tx) error {
	rows, err := tx.QueryContext(ctx, y.text)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(y.into...); err != nil {
			return err
		}
		y.take()
	}
	return rows.Err()
}
