package questionnaire

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fixed is an advisor that always says the same.
type fixed Advice

func (f fixed) Advise(Answers) Advice { return Advice(f) }

// small is an advisor with one rule of each kind.
type small struct{}

func (small) Advise(a Answers) Advice {
	advice := Advice{Standings: map[Key]Standing{
		KeyStage: {Required: true}, KeySourceKind: {Required: true},
		KeySourceFormat:    {Idle: "the source has no format"},
		KeyRecordsOrdering: {Required: a.Source.Envelope == ""},
	}}
	if a.Source.Kind == Kafka {
		advice.Standings[KeySourceFormat] = Standing{Required: true, Impossible: map[string]string{"csv": "not on Kafka", "parquet": "not on Kafka"}}
	}
	if a.Ingest.Style == StyleSQL && a.Ingest.Mode != Scheduled {
		advice.Conflicts = []Conflict{{Key: KeyIngestMode, Message: "SQL runs to an end", Fix: "write scheduled", RestsOn: []Key{KeyIngestStyle}}}
	}
	return advice
}

func TestValidate(t *testing.T) {
	const base = "stage: scale\nrecords.ordering: []\n"
	for _, c := range []struct{ name, text, ignored, err string }{
		{name: "sound", text: base + "source.kind: jdbc"},
		{name: "idle", text: base + "source: {kind: jdbc, format: csv}", ignored: "a.yaml:3: source.format: has no effect: the source has no format. Fix: remove it."},
		{name: "all at once", text: "source: {kind: kafka, format: csv}\nengine: sprak\ningest.style: sql\nrecords.ordering: x", err: `a.yaml:1: source.format: csv is not possible here: not on Kafka. Fix: give one of avro-registry, avro, json, protobuf.
a.yaml:2: engine: "sprak" is not one of the choices. Fix: write spark.
a.yaml:3: ingest.mode: SQL runs to an end. Fix: write scheduled.
a.yaml: stage: this answer is required. Fix: give one of exploring, prototype, production, scale.`},
		{name: "no echoes", text: "stagee: scale\nsource: {kind: kafak, format: json, envelope: dsm}\ningest: {style: sql, mode: schedule}", err: `a.yaml:1: stagee: unknown key. Fix: write stage.
a.yaml:2: source.kind: "kafak" is not one of the choices. Fix: write kafka.
a.yaml:2: source.envelope: "dsm" is not one of the choices. Fix: write dms.
a.yaml:3: ingest.mode: "schedule" is not one of the choices. Fix: write scheduled.`},
		{name: "mistyped group", text: base + "sorce: {kind: jdbc}", err: "a.yaml:3: sorce: unknown key. Fix: write source."},
		{name: "unreadable", text: "version: 3", err: "a.yaml:1: version: version 3 is newer than this hudigen reads. Fix: install a newer hudigen."},
	} {
		t.Run(c.name, func(t *testing.T) {
			a, err := Parse("a.yaml", []byte(c.text))
			ignored, err := Validate(a, small{}, err)
			assert.Equal(t, c.ignored, ignored.Error())
			if c.err == "" {
				assert.NoError(t, err)
			} else {
				assert.EqualError(t, err, c.err)
			}
		})
	}
}

func TestValidateTakesJoinedErrors(t *testing.T) {
	a, err := Parse("a.yaml", []byte("stage: x"))
	_, err = Validate(a, fixed{}, errors.Join(err, a.Set(KeyEngine, "y")))
	assert.Len(t, err, 2)
}

func TestMerge(t *testing.T) {
	team := parsed(t, "stage: scale\nstorage: s3\nsource.format: json\ntable.tags: {a: team, b: team}")
	a := parsed(t, "stage: prototype\nsource.kind: jdbc\nrecords.ordering: []\ntable.tags.a: mine")
	require.NoError(t, a.Merge(team, small{}))
	assert.Equal(t, Prototype, a.Stage)
	assert.Equal(t, S3, a.Storage)
	assert.False(t, a.Has(KeySourceFormat), "it does not apply")
	assert.Equal(t, map[string]string{"a": "mine", "b": "team"}, a.Table.Tags)

	var early Answers
	require.NoError(t, early.Merge(team, small{}))
	assert.True(t, early.Has(KeySourceFormat), "it may yet apply")

	kafka := parsed(t, "source.kind: kafka")
	require.NoError(t, kafka.Merge(parsed(t, "source.format: csv"), small{}))
	assert.False(t, kafka.Has(KeySourceFormat), "it is impossible")

	err := early.Merge(parsed(t, "engine: flink\nname: x"), small{})
	require.ErrorContains(t, err, "a.yaml:2: name: this belongs to one pipeline")
	assert.False(t, early.Has(KeyEngine))
}
