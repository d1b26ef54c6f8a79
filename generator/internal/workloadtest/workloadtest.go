// Package workloadtest makes workloads for tests: short variations on a base, and seeded random ones.
package workloadtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Bases and edits for Answers. Dimension and Events are complete and raise no finding.
const (
	// Dimension is a small, unpartitioned, copy-on-write table that files update hourly.
	Dimension = common + "; records.mutable=true; records.key=[id]; records.ordering=[updated_at]"
	// Events is a small, unpartitioned table that files append to hourly.
	Events = common + "; records.mutable=false"

	// Daily partitions the table by a date that never changes.
	Daily = "; partition.by=[{column: day, grain: day}]; partition.stable=true"
	// MergeOnRead makes Dimension merge-on-read.
	MergeOnRead = "; operations.experience=some"
	// Bucketed gives Dimension a bucket index.
	Bucketed = MergeOnRead + "; records.key_set=bounded"
	// Stream reads Kafka all the time.
	Stream = "; source.kind=kafka; source.format=json; ingest.mode=continuous"
	// Postgres reads a Debezium feed, in the feed's own order.
	Postgres = Stream + "; source.format=avro-registry; source.envelope=debezium-postgres; -records.ordering"
	// Flat reads a Debezium feed that the connector has flattened.
	Flat = Postgres + "; source.envelope=debezium-flat"
	// DMS reads the files of AWS DMS.
	DMS = "; source.envelope=dms; -records.ordering"
	// Shared adds a job that deletes rows.
	Shared = "; operations.other_writers=[{name: erasure, does: delete}]"

	common = "name=things; stage=production; storage=s3; source.kind=files; source.format=parquet; " +
		"ingest.mode=scheduled; ingest.every=1h; size.projected=50GB; reads.engines=[spark]; partition.by=[]; " +
		"operations.other_writers=[]; columns=" + columns

	columns = "[{name: id, type: bigint, nullable: false}, {name: shop_id, type: bigint, nullable: false}, " +
		"{name: country, type: string, nullable: false}, {name: op, type: string}, {name: amount, type: 'decimal(10,2)'}, " +
		"{name: day, type: date, nullable: false}, {name: dt, type: string, nullable: false}, " +
		"{name: updated_at, type: timestamp, nullable: false}, {name: seq, type: bigint, nullable: false}]"
)

// Answers applies edits, which semicolons separate, in order. KEY=VALUE is as
// for --set, -KEY removes an answer, and !DECISION=VALUE is an override.
func Answers(t testing.TB, edits string) q.Answers {
	t.Helper()
	var a q.Answers
	for edit := range strings.SplitSeq(edits, ";") {
		key, value, _ := strings.Cut(strings.TrimSpace(edit), "=")
		switch {
		case key == "":
		case key[0] == '-':
			require.True(t, a.Has(q.Key(key[1:])), "nothing to remove: %s", edit)
			a.Clear(q.Key(key[1:]))
		case key[0] == '!':
			require.NoError(t, override(&a, q.DecisionName(key[1:]), value))
		default:
			require.NoError(t, a.Set(q.Key(key), value))
		}
	}
	return a
}

// Design derives the design for Answers.
func Design(t testing.TB, edits string) *design.Design {
	t.Helper()
	return design.Derive(Answers(t, edits))
}

// Stored is Design for a table that exists. As in earlier releases, a mirror may have any ordering and writer that the answers give it.
func Stored(t testing.TB, edits string) *design.Design {
	t.Helper()
	a := Answers(t, edits)
	past := design.DeriveForeignJob(a).Past()
	_, err := q.Validate(a, advisor{past}, nil)
	require.NoError(t, err, edits)
	return design.DeriveUnder(a, past)
}

// Example parses a built-in answers file, and names the pipeline after it.
func Example(t testing.TB, name string) q.Answers {
	t.Helper()
	data, err := q.Example(name)
	require.NoError(t, err)
	a, err := q.Parse(name+".yaml", data)
	require.NoError(t, err)
	require.NoError(t, a.Set(q.KeyName, name))
	return a
}

// Validate reports the answers that are missing, impossible or in conflict.
func Validate(a q.Answers) error {
	_, err := q.Validate(a, advisor{}, nil)
	return err
}

type advisor struct{ past *design.Past }

func (v advisor) Advise(a q.Answers) q.Advice {
	d := design.DeriveUnder(a, v.past)
	return q.Advice{Standings: d.Standings, Conflicts: d.Conflicts}
}

func override(a *q.Answers, name q.DecisionName, value string) error {
	return a.Set(q.KeyOverrides.Entry(string(name)), "{value: "+value+", reason: The team prefers it.}")
}
