package bench

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// mysqlConfig is for the server and its client. The server has no Unix socket, and does not wait for the disk.
const mysqlConfig = `[mysqld]
datadir=%[1]s
bind-address=127.0.0.1
port=%[2]s
socket=
mysqlx=OFF
server-id=1
log-bin=binlog
character-set-server=utf8mb4
default-time-zone=+00:00
sync-binlog=0
innodb-flush-log-at-trx-commit=0

[client]
host=127.0.0.1
port=%[2]s
user=root
password=%[3]s
default-character-set=utf8mb4
max-allowed-packet=64M

[mysql]
database=shop
`

const mysqlSetup = `ALTER USER root@localhost IDENTIFIED BY '%s';
CREATE DATABASE shop;
`

// mysqlRows puts | for the tabs between values, and undoes the client's escapes within them.
var mysqlRows = strings.NewReplacer("\t", "|", `\t`, "\t", `\n`, "\n", `\0`, "\x00", `\\`, `\`)

// MySQL is a real MySQL server with a binary log and the server id 1. Its one database is shop.
type MySQL struct {
	bin, dir, password string
	port               port
}

// StartMySQL starts a server with those options, which ends with the test.
func StartMySQL(t *testing.T, options ...string) *MySQL {
	t.Helper()
	m := &MySQL{bin: cached(t, "mysql/bin")[0], dir: t.TempDir(), password: rand.Text(), port: freePorts(t, 1)[0]}
	writeFile(t, filepath.Join(m.dir, "my.cnf"), fmt.Sprintf(mysqlConfig, filepath.Join(m.dir, "data"), m.port, m.password))
	setup := writeFile(t, filepath.Join(m.dir, "setup.sql"), fmt.Sprintf(mysqlSetup, m.password))
	var flags []string
	if os.Geteuid() == 0 {
		flags = []string{"--user=root"}
	}
	run(t, m.command("mysqld", append(flags, "--initialize-insecure", "--init-file="+setup)...)) //nolint:misspell // MySQL's own word.
	server := start(t, m.command("mysqld", append(flags, options...)...))
	server.Until(t, "MySQL", func() bool { return strings.Contains(server.Output(), "ready for connections") })
	return m
}

// SQL implements [Database].
func (m *MySQL) SQL(t *testing.T, statements string) string {
	t.Helper()
	rows, err := m.Try(statements)
	require.NoError(t, err)
	return rows
}

// Try implements [Database].
func (m *MySQL) Try(statements string) (string, error) {
	rows, err := ask(m.command("mysql", "--batch", "--skip-column-names"), statements)
	return mysqlRows.Replace(rows), err
}

// Dump gives what mysqldump writes of the schema.
func (m *MySQL) Dump(t *testing.T) string {
	t.Helper()
	dump, err := ask(m.command("mysqldump", "--no-data", "shop"), "")
	require.NoError(t, err)
	return dump
}

// Address implements [Database].
func (m *MySQL) Address() (host, port string) { return "127.0.0.1", m.port.String() }

// JDBC implements [Database]. The driver uses TLS, with the certificate that the server made for
// itself, so caching_sha2_password needs no parameter.
func (m *MySQL) JDBC() (url, driver string) {
	return "jdbc:mysql://" + m.port.address() + "/shop", "com.mysql.cj.jdbc.Driver"
}

// Login implements [Database].
func (m *MySQL) Login() (user, password string) { return "root", m.password }

func (m *MySQL) command(program string, args ...string) *exec.Cmd {
	args = append([]string{"--defaults-file=" + filepath.Join(m.dir, "my.cnf")}, args...)
	return command(m.dir, cleanEnv(m.dir), filepath.Join(m.bin, program), args...)
}
