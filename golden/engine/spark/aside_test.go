//go:build engine

package spark

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// kept is a message as the job sets it aside.
type kept struct {
	Reason, Topic string
	Offset        int
	Key, Value    []byte
}

func newSifter(t *testing.T, kafka *bench.Kafka, sets ...string) topic {
	t.Helper()
	p := newTopic(t, kafka, orders, append([]string{
		"source.bad_records=set-aside", "partition.by=[]", "records.ordering=[]", "columns=[{name: id, type: bigint, nullable: false}]",
	}, sets...)...)
	p.Env["SET_ASIDE_PATH"] = t.TempDir()
	return p
}

func (p topic) waiting() []kept {
	p.t.Helper()
	files, err := filepath.Glob(filepath.Join(p.Env["SET_ASIDE_PATH"], "waiting/*/part-*"))
	require.NoError(p.t, err)
	var all []kept
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(p.t, err)
		for line := range strings.Lines(string(data)) {
			var k kept
			require.NoError(p.t, json.Unmarshal([]byte(line), &k))
			all = append(all, k)
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return a.Offset - b.Offset })
	return all
}

func (p topic) setAside(values ...string) {
	p.t.Helper()
	var found []string
	for _, k := range p.waiting() {
		found = append(found, string(k.Value))
	}
	assert.Equal(p.t, values, found)
}

func TestBadMessagesAreSetAside(t *testing.T) {
	kafka := bench.StartKafka(t)
	inEachLanguage(t, "counted and replayed", func(t *testing.T, language string) {
		const columns = "columns=[{name: id, type: bigint, nullable: false}, {name: n, type: %s}]"
		p := newSifter(t, kafka, language, appendOnly, strings.Replace(columns, "%s", "int", 1), "operations.metrics=prometheus")
		gateway := bench.StartGateway(t)
		p.Env = p.Env.With(gateway.Env)
		p.send(`{"id": 1}`, "{\"id\": 2, \xff", `{"id": 3, "n": 5000000000}`, "", `{"id": 4}`)
		p.holds("id", "1", "4")
		assert.Equal(t, []kept{
			{"It is not a JSON object", p.name, 1, []byte("k"), []byte("{\"id\": 2, \xff")},
			{"A value does not fit the type in columns", p.name, 2, []byte("k"), []byte(`{"id": 3, "n": 5000000000}`)},
		}, p.waiting())
		assert.Contains(t, p.file("monitoring/alerts.yml"), "_hudigen_setAside{")
		assert.Empty(t, p.Unexported(t, gateway.Pushed()))
		assert.Regexp(t, `(?m)^\w+_hudigen_setAside\S* 2\b`, gateway.Pushed())

		p.Regen(t, "--set", strings.Replace(columns, "%s", "bigint", 1))
		require.NoError(t, os.RemoveAll(p.Path("job/test.jar")))
		aside := p.Env["SET_ASIDE_PATH"]
		copied := t.TempDir()
		require.NoError(t, os.CopyFS(copied, os.DirFS(filepath.Join(aside, "waiting"))))
		require.NoError(t, os.Rename(filepath.Join(aside, "waiting"), filepath.Join(aside, "replay")))
		p.run()
		// With the folder back, all is as a crash after the commit leaves it.
		require.NoError(t, os.CopyFS(filepath.Join(aside, "replay"), os.DirFS(copied)))
		p.run()
		p.holds("id, n", "1 NULL", "3 5000000000", "4 NULL")
		p.setAside("{\"id\": 2, \xff")
		assert.Regexp(t, `(?m)^\w+_hudigen_setAside\S* 1\b`, gateway.Pushed())
	})
	t.Run("after a stop", func(t *testing.T) {
		p := newSifter(t, kafka, append(writers["structured-streaming"], "source.bad_records=stop",
			"columns=[{name: id, type: bigint, nullable: false}, {name: at, type: timestamp}]")...)
		p.send(`{"id": 1}`)
		kafka.ProduceText(t, p.name, "[", `{"id": null}`, `{"id": 3, "at": 1700000000000}`, `{"id": 2}`)
		p.script = true // Hudi's sink ends the JVM
		require.Error(t, p.attempt())
		p.script = false
		p.Regen(t, "--set", "source.bad_records=set-aside")
		p.run()
		p.holds("id", "1", "2")
		p.setAside("[", `{"id": null}`, `{"id": 3, "at": 1700000000000}`)
	})
	inEachLanguage(t, "avro-registry", func(t *testing.T, language string) {
		p := newSifter(t, kafka, language, "source.format=avro-registry")
		registry := bench.StartRegistry(t)
		p.Env["SCHEMA_REGISTRY_URL"] = registry.URL
		good := string(registry.Register(t, p.name+"-value", `{"type": "record", "name": "Counter", "fields": [{"name": "id", "type": "long"}]}`).Encode(t, counter{ID: 1}))
		const unknown = "\x00\x00\x00\x00\x09\x02"
		p.send("text", unknown)
		p.send(good[:5], good, "\x00")
		p.holds("id", "1")
		p.setAside("text", unknown, good[:5], "\x00")
	})
	inEachLanguage(t, "avro", func(t *testing.T, language string) {
		p := newSifter(t, kafka, language, "source.format=avro")
		good, err := avro.Marshal(avro.MustParse(p.file("conf/schemas/source.avsc")), counter{ID: 1})
		require.NoError(t, err)
		p.send("\xff", string(good))
		p.holds("id", "1")
		p.setAside("\xff")
	})
	inEachLanguage(t, "protobuf", func(t *testing.T, language string) {
		p := newSifter(t, kafka, language, "source.format=protobuf", "source.class=shop.Messages$Counter")
		p.Env["PROTOBUF_DESCRIPTOR"] = counterDescriptor(t)
		p.send("\x08", "\x08\x01")
		p.holds("id", "1")
		p.setAside("\x08")
	})
}
