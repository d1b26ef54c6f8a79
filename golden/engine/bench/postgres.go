package bench

import (
	"crypto/rand"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// Postgres is a real PostgreSQL server, which asks for a password and allows logical replication.
// Its one database is postgres.
type Postgres struct {
	// URL is the JDBC URL of its one database, with no credentials in it.
	URL            string
	User, Password string

	bin, dir string
	port     port
	owner    *syscall.Credential
	// Log gives what the server has logged so far.
	Log func() string
}

// StartPostgres starts a server that ends with the test.
func StartPostgres(t *testing.T) *Postgres {
	t.Helper()
	// The parent of t.TempDir is closed to the user that the server may have to run as.
	dir, err := os.MkdirTemp("", "hudigen-postgres-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })

	p := &Postgres{User: "tester", Password: rand.Text(), bin: postgresBin(t), dir: dir, port: freePorts(t, 1)[0]}
	p.URL = "jdbc:postgresql://" + p.port.address() + "/postgres"
	if os.Geteuid() == 0 {
		p.owner = postgresUser(t)
		require.NoError(t, os.Chown(dir, int(p.owner.Uid), int(p.owner.Gid)))
	}

	password := writeFile(t, filepath.Join(dir, "password"), p.Password)
	run(t, p.command("initdb", "--no-sync", "--encoding=UTF8", "--auth=scram-sha-256", "--username", p.User, "--pwfile", password, "data"))
	server := start(t, p.command("postgres", "-D", "data", "-F", "-h", "127.0.0.1", "-p", p.port.String(), "-k", "",
		"--wal_level=logical", "--max_replication_slots=40", "--max_wal_senders=40", "--timezone=UTC"))
	t.Cleanup(func() {
		// Its workers leave the process group, so only the server can stop them all.
		server.signal(syscall.SIGQUIT)
		require.NoError(t, server.Wait())
	})
	server.Until(t, "PostgreSQL", func() bool { return strings.Contains(server.Output(), "ready to accept connections") })
	p.Log = server.Output
	return p
}

// Dump gives what pg_dump writes of the schema.
func (p *Postgres) Dump(t *testing.T) string {
	t.Helper()
	dump, err := ask(p.command("pg_dump", "--schema-only"), "")
	require.NoError(t, err)
	return dump
}

// SQL implements [Database].
func (p *Postgres) SQL(t *testing.T, statements string) string {
	t.Helper()
	rows, err := p.Try(statements)
	require.NoError(t, err)
	return rows
}

// Try implements [Database].
func (p *Postgres) Try(statements string) (string, error) {
	return ask(p.command("psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--pset=null="+Null, "--set=ON_ERROR_STOP=1"), statements)
}

// Address implements [Database].
func (p *Postgres) Address() (host, port string) { return "127.0.0.1", p.port.String() }

// JDBC implements [Database].
func (p *Postgres) JDBC() (url, driver string) { return p.URL, "org.postgresql.Driver" }

// Login implements [Database].
func (p *Postgres) Login() (user, password string) { return p.User, p.Password }

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	env := cleanEnv(p.dir).With(Env{
		"PGHOST": "127.0.0.1", "PGPORT": p.port.String(), "PGDATABASE": "postgres",
		"PGUSER": p.User, "PGPASSWORD": p.Password,
	})
	cmd := command(p.dir, env, filepath.Join(p.bin, program), args...)
	cmd.SysProcAttr.Credential = p.owner
	return cmd
}

// postgresBin finds the server's programs, which Debian keeps off PATH.
func postgresBin(t *testing.T) string {
	t.Helper()
	found, err := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	require.NoError(t, err)
	if len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	initdb, err := exec.LookPath("initdb")
	require.NoError(t, err, "install PostgreSQL's server, or put its programs on PATH")
	return filepath.Dir(initdb)
}

func postgresUser(t *testing.T) *syscall.Credential {
	t.Helper()
	account, err := user.Lookup("postgres")
	require.NoError(t, err, "PostgreSQL refuses to run as root, and needs the user postgres")
	uid, err := strconv.ParseUint(account.Uid, 10, 32)
	require.NoError(t, err)
	gid, err := strconv.ParseUint(account.Gid, 10, 32)
	require.NoError(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}
