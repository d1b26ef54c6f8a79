package bench

import (
	_ "embed" // For probe.py.
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

//go:embed probe.py
var probeSource string

// Null stands for SQL's NULL in [Rows].
const Null = "NULL"

// Rows is a query's result, with each value cast to a string by Spark, in UTC.
type Rows [][]string

// Options are the options of a Spark reader or writer.
type Options map[string]string

// Probe is a Spark session with Hudi and [SourceJars]. Its first write takes 20 seconds and later
// ones 3, so tests share one where they can. Its errors carry Spark's chain of causes.
type Probe struct {
	mutex    sync.Mutex
	process  *Process
	requests *json.Encoder
	pipe     *os.File
	replies  *json.Decoder
}

// Job is a Python file to run as __main__.
type Job struct {
	File string   `json:"file"`
	Args []string `json:"args,omitempty"`
	// Env reaches Python alone: the JVM is already running.
	Env Env `json:"env,omitempty"`
	// Dir is Python's working directory; by default, the session's own.
	Dir string `json:"dir,omitempty"`
	// Conf holds the SQL settings that spark-submit would have passed.
	Conf Options `json:"conf,omitempty"`
}

type request struct {
	Action  string  `json:"action"`
	SQL     string  `json:"sql,omitempty"`
	Path    string  `json:"path,omitempty"`
	Format  string  `json:"format,omitempty"`
	Options Options `json:"options,omitempty"`
	Job     *Job    `json:"job,omitempty"`
}

type reply struct {
	Rows  Rows   `json:"rows"`
	Text  string `json:"text"`
	Error string `json:"error"`
}

var shared = struct {
	sync.Mutex
	probes map[Release]*Probe
}{probes: map[Release]*Probe{}}

// Spark is the session that all tests share for a release. Its catalog is shared too, so tests give
// their tables names of their own.
func Spark(t *testing.T, release Release) *Probe {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	p := shared.probes[release]
	if p == nil || p.process.Ended() {
		p = launchProbe(t, release, nil)
		shared.probes[release] = p
	}
	p.showOnFailure(t)
	return p
}

// StartSpark starts a session for this test alone, with further KEY=VALUE settings.
func StartSpark(t *testing.T, release Release, conf ...string) *Probe {
	t.Helper()
	p := launchProbe(t, release, conf)
	t.Cleanup(p.process.Kill)
	p.showOnFailure(t)
	return p
}

func launchProbe(t *testing.T, release Release, conf []string) *Probe {
	t.Helper()
	home := scratchDir(t)
	conf = append([]string{
		"spark.master=local[2]",
		"spark.jars=" + append(HudiJars(t, release), SourceJars(t)...).String(),
		"spark.serializer=org.apache.spark.serializer.KryoSerializer",
		"spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar",
		"spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
		"spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog",
	}, conf...)
	env := sparkEnv(t, home).With(Env{"PYSPARK_SUBMIT_ARGS": SparkArgs(conf...) + " pyspark-shell"})
	cmd := command(home, env, Python(t), writeFile(t, filepath.Join(home, "probe.py"), probeSource))

	// Hudi prints warnings on standard output, so the conversation has two pipes of its own.
	theirIn, ourOut, err := os.Pipe()
	require.NoError(t, err)
	ourIn, theirOut, err := os.Pipe()
	require.NoError(t, err)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	process := launch(t, cmd)
	require.NoError(t, errors.Join(theirIn.Close(), theirOut.Close()))
	return &Probe{process: process, requests: json.NewEncoder(ourOut), pipe: ourIn, replies: json.NewDecoder(ourIn)}
}

func (p *Probe) showOnFailure(t *testing.T) {
	before := p.process.Output()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("Output of the Spark session:\n%s", tail(strings.TrimPrefix(p.process.Output(), before)))
		}
	})
}

func (p *Probe) call(req request) (reply, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var rep reply
	err := errors.Join(p.pipe.SetReadDeadline(time.Now().Add(patience)), p.requests.Encode(req))
	if err == nil {
		err = p.replies.Decode(&rep)
	}
	if err != nil {
		p.process.Kill() // A late reply would be taken for the next request's.
		return rep, fmt.Errorf("the Spark session did not answer: %w", err)
	}
	if rep.Error != "" {
		return rep, fmt.Errorf("%s: %s", req.Action, tail(rep.Error))
	}
	return rep, nil
}

// SQL runs one statement.
func (p *Probe) SQL(statement string) (Rows, error) {
	rep, err := p.call(request{Action: "sql", SQL: statement})
	return rep.Rows, err
}

// WriteFile adds a query's result to dir as one file of parquet, json, csv, avro or orc, and
// returns its path. The file appears whole, and sorts after earlier ones by name and by time.
func (p *Probe) WriteFile(dir, format string, options Options, query string) (string, error) {
	rep, err := p.call(request{Action: "write_file", Path: dir, Format: format, Options: options, SQL: query})
	return rep.Text, err
}

// WriteTable writes a query's result to a Hudi table through the DataSource, in append mode.
func (p *Probe) WriteTable(path string, options Options, query string) error {
	_, err := p.call(request{Action: "write_table", Path: path, Options: options, SQL: query})
	return err
}

// ReadTable opens a Hudi table afresh and runs a query that calls it t.
func (p *Probe) ReadTable(path string, options Options, query string) (Rows, error) {
	rep, err := p.call(request{Action: "read_table", Path: path, Options: options, SQL: query})
	return rep.Rows, err
}

// Run runs a job inside the session and returns what its Python code printed. An exception or an
// exit status other than 0 is an error. The job's modules, settings, temporary views and streams
// are gone afterwards; tables that it put in the catalog stay.
func (p *Probe) Run(job Job) (string, error) {
	rep, err := p.call(request{Action: "run", Job: &job})
	return rep.Text, err
}
