package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

var built struct {
	sync.Mutex
	path string
}

// Hudigen is the path of the hudigen command: HUDIGEN_BIN, or else a build that all tests share.
func Hudigen(t *testing.T) string {
	t.Helper()
	if given := os.Getenv("HUDIGEN_BIN"); given != "" {
		return given
	}
	built.Lock()
	defer built.Unlock()
	if built.path == "" {
		path := filepath.Join(scratchDir(t), "hudigen")
		output, err := exec.Command("go", "build", "-o", path, "example.com/hudigen/cmd/hudigen").CombinedOutput()
		require.NoError(t, err, "building hudigen:\n%s", output)
		built.path = path
	}
	return built.path
}

// Pipeline is a generated pipeline directory.
type Pipeline struct {
	// Dir is the directory.
	Dir string
	// Env is what every script of the pipeline gets, over a local Spark with the pipeline's Hudi release.
	Env Env
	// login is the environment in which hudigen reads a live database.
	login Env
}

// Generate runs hudigen new on the text of an answers file, with further flags such as --set.
func Generate(t *testing.T, name, answers string, flags ...string) *Pipeline {
	t.Helper()
	return generate(t, nil, name, answers, flags)
}

// GenerateFrom is Generate with a live database as the schema. Regen is given its password too.
func GenerateFrom(t *testing.T, db Database, name, answers string, flags ...string) *Pipeline {
	t.Helper()
	_, password := db.Login()
	return generate(t, Env{"PGPASSWORD": password, "MYSQL_PWD": password}, name, answers, append([]string{"--schema", SchemaURL(db)}, flags...))
}

// SchemaURL names a database as --schema takes it.
func SchemaURL(db Database) string {
	url, _ := db.JDBC()
	user, _ := db.Login()
	url, _, _ = strings.Cut(strings.TrimPrefix(url, "jdbc:"), "?")
	return strings.Replace(url, "://", "://"+user+"@", 1)
}

func generate(t *testing.T, login Env, name, answers string, flags []string) *Pipeline {
	t.Helper()
	home, parent := t.TempDir(), t.TempDir()
	file := writeFile(t, filepath.Join(home, "answers.yaml"), answers)
	args := append([]string{"new", name, "--answers", file, "--no-git", "--dir", parent}, flags...)
	for _, id := range []string{
		"truncate-unseen", "cursor-shows-too-little", "cursor-misses-rows", "streamer-misses-rows", "deletes-forgotten", "deletes-beside-the-job",
		"avro-schema-unseen", "cascade-unseen", "small-snapshot-unseen", "late-delete-wins", "flink-late-moves-duplicate", "key-nullable", "ordering-type",
		"lock-identity-manual", "concurrent-insert-duplicates", "deleted-rows-can-return", "adoption-unconfirmed",
	} {
		args = append(args, "--set", "accept."+id+"=The test's own source keeps within that.")
	}
	run(t, command(home, cleanEnv(home).With(login), Hudigen(t), args...))
	return &Pipeline{Dir: filepath.Join(parent, name), Env: Env{}, login: login}
}

// Path is the full path of one of the pipeline's files.
func (p *Pipeline) Path(file string) string { return filepath.Join(p.Dir, file) }

// Submit runs bin/submit.sh to its end, fails the test unless it succeeds, and returns its output.
// The variables in env win over the pipeline's, for this run.
func (p *Pipeline) Submit(t *testing.T, env Env, args ...string) string {
	t.Helper()
	process := p.Start(t, "bin/submit.sh", env, args...)
	require.NoError(t, process.Wait())
	return process.Output()
}

// Start starts one of the pipeline's scripts in the background. It runs in an empty directory, so
// a script that depends on where it is called from fails.
func (p *Pipeline) Start(t *testing.T, script string, env Env, args ...string) *Process {
	t.Helper()
	if script == "bin/submit.sh" && !slices.Contains(args, "--print") && !slices.Contains(args, "--verify") {
		p.Ran(t, ByScript)
	}
	return start(t, command(t.TempDir(), p.scriptEnv(t).With(env), p.Path(script), args...))
}

func (p *Pipeline) scriptEnv(t *testing.T) Env {
	t.Helper()
	return sparkEnv(t, t.TempDir()).With(Env{
		"HUDI_JARS":         HudiJars(t, p.Release(t)).String(),
		"SPARK_SUBMIT_ARGS": SparkArgs(),
	}).With(p.Env)
}

// Regen runs hudigen regen on the pipeline, and returns its output.
func (p *Pipeline) Regen(t *testing.T, flags ...string) string {
	t.Helper()
	home := t.TempDir()
	return run(t, command(home, cleanEnv(home).With(p.login), Hudigen(t), append([]string{"regen", p.Dir}, flags...)...))
}

// CopyPipeline copies a stored pipeline's directory.
func CopyPipeline(t *testing.T, from string) *Pipeline {
	t.Helper()
	dir := filepath.Join(t.TempDir(), filepath.Base(from))
	require.NoError(t, os.CopyFS(dir, os.DirFS(from)))
	return &Pipeline{Dir: dir, Env: Env{}}
}
