package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Database is a real server whose log Debezium can read. It keeps text in UTF-8 and time in UTC.
type Database interface {
	// SQL runs statements as the superuser, and fails the test at the first error. It returns the
	// rows, one a line, with | between values and [Null] for NULL. Each statement commits by itself
	// unless it follows a BEGIN. Each call has a connection of its own, so calls may overlap.
	SQL(t *testing.T, statements string) string
	// Try is SQL for goroutines, and for statements that may fail.
	Try(statements string) (string, error)
	// Address is where the server listens.
	Address() (host, port string)
	// JDBC gives a URL with no credentials in it, and the class of its driver in [SourceJars].
	JDBC() (url, driver string)
	// Login is the superuser's.
	Login() (user, password string)
}

var (
	_ Database = (*Postgres)(nil)
	_ Database = (*MySQL)(nil)
)

// ask feeds statements to a database's client, and returns what it prints but for its notices.
func ask(client *exec.Cmd, statements string) (string, error) {
	var rows, notices strings.Builder
	client.Stdin, client.Stdout, client.Stderr = strings.NewReader(statements), &rows, &notices
	if err := client.Start(); err != nil {
		return "", err
	}
	limit := time.AfterFunc(patience, func() { _ = client.Process.Kill() }) // It fails only when the client has ended.
	defer limit.Stop()
	if err := client.Wait(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(client.Path), err, tail(notices.String()))
	}
	return strings.TrimSuffix(rows.String(), "\n"), nil
}
