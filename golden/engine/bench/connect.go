package bench

import (
	"bytes"
	_ "embed" // For AvroConverter.java.
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:embed AvroConverter.java
var avroConverterSource string

// connectConfig stores offsets once a minute, so that a killed worker sends messages again.
const connectConfig = `bootstrap.servers=%s
listeners=http://%s
plugin.discovery=service_load
config.providers=env
config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider
key.converter=org.apache.kafka.connect.json.JsonConverter
value.converter=org.apache.kafka.connect.json.JsonConverter
offset.storage.file.filename=offsets
offset.flush.interval.ms=60000
`

// Connect is a real Kafka Connect worker, standalone, with Debezium's PostgreSQL and MySQL connectors.
// Parallel tests may share one, unless they kill it.
type Connect struct {
	dir       string
	classPath Jars
	env       Env
	port      port
	worker    *Process

	mutex  sync.Mutex
	posted map[string][]byte
}

// StartConnect starts a worker that ends with the test. Connectors read env as ${env:NAME}. If env has
// SCHEMA_REGISTRY_URL, the worker also has a stand-in for io.confluent.connect.avro.AvroConverter.
func StartConnect(t *testing.T, kafka *Kafka, env Env) *Connect {
	t.Helper()
	dir := t.TempDir()
	c := &Connect{
		dir: dir, classPath: cached(t, "debezium/*.jar"), env: cleanEnv(dir).With(env),
		port: freePorts(t, 1)[0], posted: map[string][]byte{},
	}
	writeFile(t, filepath.Join(dir, "worker.properties"), fmt.Sprintf(connectConfig, kafka.Servers, c.port.address()))
	if env["SCHEMA_REGISTRY_URL"] != "" {
		c.addAvroConverter(t)
	}
	t.Cleanup(func() {
		if c.worker == nil {
			return
		}
		c.Kill()
		if t.Failed() {
			t.Logf("Output of Kafka Connect:\n%s", tail(c.worker.Output()))
		}
	})
	c.launch(t)
	return c
}

func (c *Connect) addAvroConverter(t *testing.T) {
	t.Helper()
	classes := filepath.Join(c.dir, "classes")
	services := filepath.Join(classes, "META-INF", "services")
	require.NoError(t, os.MkdirAll(services, 0o755))
	writeFile(t, filepath.Join(services, "org.apache.kafka.connect.storage.Converter"), "io.confluent.connect.avro.AvroConverter\n")
	source := writeFile(t, filepath.Join(c.dir, "AvroConverter.java"), avroConverterSource)
	c.classPath = slices.Concat(c.classPath, cached(t, "connect-avro/*.jar"), Jars{classes})
	run(t, command(c.dir, cleanEnv(c.dir), "javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", c.classPath.classPath(), "-d", classes, source))
}

func (c *Connect) launch(t *testing.T) {
	t.Helper()
	cmd := java(c.dir, c.classPath.classPath(), "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
		// The producer warns of each topic that Connect has yet to create.
		"-Dorg.slf4j.simpleLogger.log.org.apache.kafka.clients.NetworkClient=error",
		"org.apache.kafka.connect.cli.ConnectStandalone", "worker.properties")
	cmd.Env = c.env.list()
	c.worker = launch(t, cmd)
	c.worker.Until(t, "Kafka Connect", func() bool {
		_, err := c.call(http.MethodGet, "/health", nil)
		return err == nil
	})
}

// Post creates a connector from {"name": ..., "config": ...}, and waits until its task runs or fails.
// The error holds Connect's refusal or the task's trace. A task that runs may not have begun its
// snapshot, and one that failed stays until Remove.
func (c *Connect) Post(t *testing.T, body []byte) error {
	t.Helper()
	answer, err := c.call(http.MethodPost, "/connectors", body)
	if err != nil {
		return err
	}
	var created struct{ Name string }
	require.NoError(t, json.Unmarshal(answer, &created))

	var state, trace string
	c.worker.Until(t, "the task of "+created.Name, func() bool {
		state, trace = c.Status(t, created.Name)
		return state == "RUNNING" || state == "FAILED"
	})
	if state == "FAILED" {
		return fmt.Errorf("the connector %s failed: %s", created.Name, trace)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.posted[created.Name] = slices.Clone(body)
	return nil
}

// Update gives a connector that runs the config of such a body. Its task then starts again from its place.
func (c *Connect) Update(t *testing.T, body []byte) {
	t.Helper()
	var connector struct {
		Name   string
		Config json.RawMessage
	}
	require.NoError(t, json.Unmarshal(body, &connector))
	_, err := c.call(http.MethodPut, "/connectors/"+url.PathEscape(connector.Name)+"/config", connector.Config)
	require.NoError(t, err)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.posted[connector.Name] = slices.Clone(body)
}

// Remove deletes a connector, which stores its offsets as it stops. Its topics and its replication slot stay.
func (c *Connect) Remove(t *testing.T, name string) {
	t.Helper()
	_, err := c.call(http.MethodDelete, "/connectors/"+url.PathEscape(name), nil)
	require.NoError(t, err)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.posted, name)
}

// Reset deletes a connector with its offsets, so that the next one of its name takes a snapshot.
func (c *Connect) Reset(t *testing.T, name string) {
	t.Helper()
	_, err := c.call(http.MethodPut, "/connectors/"+url.PathEscape(name)+"/stop", nil)
	require.NoError(t, err)
	c.worker.Until(t, "the offsets of "+name+" are deleted", func() bool {
		_, err := c.call(http.MethodDelete, "/connectors/"+url.PathEscape(name)+"/offsets", nil)
		return err == nil
	})
	c.Remove(t, name)
}

// Status gives the state of a connector's task, such as RUNNING or FAILED, and a failure's trace.
// The state is empty while there is no task, unless the connector itself has failed.
func (c *Connect) Status(t *testing.T, name string) (state, trace string) {
	t.Helper()
	answer, err := c.call(http.MethodGet, "/connectors/"+url.PathEscape(name)+"/status", nil)
	if errors.Is(err, errNotFound) {
		return "", ""
	}
	require.NoError(t, err)
	type part struct{ State, Trace string }
	var status struct {
		Connector part
		Tasks     []part
	}
	require.NoError(t, json.Unmarshal(answer, &status))
	switch {
	case status.Connector.State == "FAILED":
		return status.Connector.State, status.Connector.Trace
	case len(status.Tasks) == 0:
		return "", ""
	}
	return status.Tasks[0].State, status.Tasks[0].Trace
}

// Kill ends the worker at once, before it can store its offsets. A connector that has stored none
// takes a new snapshot after Restart. To have it replay the log, Remove and Post it after its snapshot.
func (c *Connect) Kill() { c.worker.Kill() }

// Restart replaces the worker, which it kills if need be, with one that has the stored offsets.
// It posts again each connector that Post started, and fails the test unless they all run.
func (c *Connect) Restart(t *testing.T) {
	t.Helper()
	c.Kill()
	c.launch(t)
	for _, name := range slices.Sorted(maps.Keys(c.posted)) {
		require.NoError(t, c.Post(t, c.posted[name]))
	}
}

var errNotFound = errors.New("not found")

// call sends a request to the worker, and gives the answer's body or an error that holds it.
func (c *Connect) call(method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequest(method, "http://"+c.port.address()+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Close = true // A kept connection could be to a worker that has since been killed.
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%s %s: %w: %s", method, path, errNotFound, answer)
	case response.StatusCode >= http.StatusBadRequest:
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer, err
}
