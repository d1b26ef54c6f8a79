package design_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

const (
	postgres = dim + w.Postgres
	mysql    = postgres + "; source.envelope=debezium-mysql"
	streamer = "; ingest.style=config"
	soft     = "; records.deletes=soft"
)

func TestAMirrorsWriterAndOrdering(t *testing.T) {
	table[string]{
		postgres:                        "datasource _event_order",
		mysql + "; runtime.hudi=0.15.0": "datasource _event_order",
		dim + w.Flat:                    "datasource _event_order",
		dim + w.DMS:                     "datasource _event_order",
		postgres + flink:                "flink-sql _event_order",
		postgres + "; records.ordering=[_event_order]":             "datasource _event_order",
		postgres + "; records.ordering=[_event_lsn]":               "datasource _event_order",
		mysql + "; records.ordering=[_event_bin_file, _event_pos]": "datasource _event_order",
		postgres + streamer + "; records.mutable=false":            "streamer-continuous ",
	}.check(t, func(d *design.Design) string { return fmt.Sprint(d.Writer, " ", design.Join(d.Merge.Ordering)) })

	assert.NotEmpty(t, w.Design(t, postgres+"; records.ordering=[_event_lsn]").Standings[q.KeyRecordsOrdering].Idle)
}

func TestWhatANewMirrorIsRefused(t *testing.T) {
	const own = "; records.ordering=[updated_at]"
	for edits, want := range map[string]string{
		postgres + own:     "a row's own values",
		dim + w.Flat + own: "a row's own values",
		dim + w.DMS + own:  "a row's own values",
		postgres + "; records.ordering=[_event_lsn, seq]": "a row's own values",
		postgres + streamer:                                                          "remembers nothing",
		postgres + streamer + soft:                                                   "remembers nothing",
		postgres + "; !writer=streamer-continuous":                                   "remembers nothing",
		postgres + "; -columns":                                                      "columns: this answer is required",
		postgres + flink + "; source.connector=existing":                             "sees each message's schema",
		postgres + streamer + "; records.mutable=false; source.connector=existing":   "sees each message's schema",
		postgres + "; source.transform=SELECT id, _change_operation_type FROM <SRC>": "drops _event_order",
	} {
		assert.ErrorContains(t, w.Validate(w.Answers(t, edits)), want, brief(edits))
	}
}

func TestWhatAMirrorsWriterCannotDo(t *testing.T) {
	const (
		filter  = "; source.transform=SELECT * FROM <SRC> WHERE seq > 0"
		onFlink = flink + "; table.columns=[{name: id, type: bigint}, {name: seq, type: bigint}]"
		nested  = "; columns=[{name: id, type: bigint}, {name: seen, type: 'array<timestamp_ntz>'}]"
	)
	table[string]{
		postgres + filter:           "[]",
		postgres + filter + onFlink: "[source.transform]",
		postgres + filter + onFlink + "; records.deletes=none":                                          "[]",
		postgres + "; source.transform=SELECT *, id + 1 AS k FROM <SRC>; records.key=[k]":               "[]",
		postgres + "; source.transform=SELECT *, id + 1 AS k FROM <SRC> WHERE seq > 0; records.key=[k]": "[source.transform]",
		postgres + nested:                             "[columns]",
		postgres + nested + "; runtime.hudi=1.0.2":    "[]",
		postgres + nested + "; records.mutable=false": "[]",
	}.check(t, func(d *design.Design) string {
		keys := []q.Key{}
		for _, refused := range d.Unsupported {
			keys = append(keys, refused.Key)
		}
		return fmt.Sprint(keys)
	})
	assert.Empty(t, w.Stored(t, postgres+filter+onFlink).Unsupported, "a stored pipeline opens")
}

func TestFlinkNeedsJSONForANewFeed(t *testing.T) {
	const avro = postgres + "; engine=flink"
	refused := w.Design(t, avro).Unsupported
	require.Len(t, refused, 1)
	assert.Equal(t, q.KeySourceFormat, refused[0].Key)
	assert.Empty(t, w.Design(t, avro+"; source.format=json").Unsupported)
	assert.Empty(t, w.Stored(t, avro).Unsupported)
	assert.NotEmpty(t, design.DeriveUnder(w.Answers(t, avro), w.Design(t, postgres).Past()).Unsupported, "a table that Spark has written")

	const undecided = events + w.Stream + "; ingest.every=2m; source.format=avro-registry; source.envelope=debezium-flat"
	assert.Equal(t, q.Spark, w.Stored(t, undecided).Writer.Engine)
	assert.Equal(t, q.Flink, design.DeriveUnder(w.Answers(t, undecided), w.Design(t, undecided+"; engine=flink").Past()).Writer.Engine)
}

func TestAStoredMirrorKeepsWhatItHas(t *testing.T) {
	const byLog = "; records.ordering=[_event_lsn]"
	for edits, want := range map[string]string{
		postgres + streamer + byLog:                                "streamer-continuous _event_lsn payload=true",
		postgres + streamer + byLog + "; -columns":                 "streamer-continuous _event_lsn payload=true",
		postgres + streamer + "; records.ordering=[seq]":           "streamer-continuous seq payload=false",
		postgres + "; records.ordering=[]":                         "datasource  payload=false",
		dim + w.DMS + streamer + "; records.ordering=[updated_at]": "streamer-once updated_at payload=false",
	} {
		d := w.Stored(t, edits)
		assert.Equal(t, want, fmt.Sprintf("%s %s payload=%t", d.Writer, design.Join(d.Merge.Ordering), d.Merge.ByDebeziumPayload), brief(edits))
		assert.False(t, d.OrdersByFeed, brief(edits))
		assert.True(t, design.DeriveUnder(w.Answers(t, edits+"; records.ordering=[_event_order]"), d.Past()).OrdersByFeed, brief(edits))
	}

	past := w.Stored(t, postgres+streamer+byLog).Past()
	assert.True(t, design.DeriveUnder(w.Answers(t, postgres+byLog), past).Writer.Streamer(), "with no ingest.style")
	assert.True(t, design.DeriveUnder(w.Answers(t, postgres+byLog+"; -columns"), past).Standings[q.KeyColumns].Required, "once it has columns")
}

func TestAStoredPairOfColumnsCannotGoToAnOlderRelease(t *testing.T) {
	const made = mysql + "; records.ordering=[_event_bin_file, _event_pos]; reads.oldest_hudi=0.15"
	conflicts := design.DeriveUnder(w.Answers(t, made+"; runtime.hudi=1.0.2"), w.Stored(t, made).Past()).Conflicts
	require.Len(t, conflicts, 1)
	assert.Contains(t, conflicts[0].Fix, "write [_event_order]")
}

func TestAPartitionedMirrorsIndexIsGlobal(t *testing.T) {
	const large = "; size.projected=2TB; size.records_projected=1B"
	table[design.Index]{
		postgres:                   design.Simple,
		postgres + w.Daily:         design.GlobalSimple,
		dim + w.DMS + w.Daily:      design.GlobalSimple,
		postgres + w.Daily + large: design.GlobalRecordIndex,
		postgres + w.Daily + large + "; records.key=[id, day]": design.RecordIndex,
		postgres + w.Daily + "; !index=SIMPLE":                 design.Simple,
	}.check(t, func(d *design.Design) design.Index { return d.Index })
}

func TestTheSourceTableFollowsTheTopic(t *testing.T) {
	table[string]{
		postgres + "; source.name=shop.sales.Orders":             "sales.Orders",
		postgres + "; source.name=shop.orders":                   "public.orders",
		mysql + "; source.name=shop.orders":                      "shop.orders",
		mysql + "; table.database=raw":                           "raw.things",
		postgres + "; source.name=a,b":                           "public.things",
		postgres + "; source.name=shop.orders; source.table=x.y": "x.y",
	}.check(t, func(d *design.Design) string { return d.Workload.Source.Table })
}
