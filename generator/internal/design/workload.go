package design

import (
	"fmt"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// unnamedTable is the table of an answers file that has no name.
const unnamedTable = "my_table"

func (d *Design) settleIdentity() {
	w := &d.W
	d.require(q.KeyStage)
	assumeChoice(d, q.KeyStatus, &w.Status, q.Proposed)

	name := strings.ReplaceAll(w.Name, "-", "_")
	var probe q.Answers
	switch {
	case name == "":
		assumeChoice(d, q.KeyTableName, &w.Table.Name, unnamedTable)
	case w.Has(q.KeyTableName) && name == w.Table.Name, probe.Set(q.KeyTableName, name) == nil:
		assumeChoice(d, q.KeyTableName, &w.Table.Name, name)
	default:
		d.requireFrom(q.Prototype, q.KeyTableName)
		d.hint(q.KeyTableName, name+" cannot name a table; give a name of letters, digits and _ that starts with a letter")
	}
	assumeChoice(d, q.KeyTableDatabase, &w.Table.Database, "default")

	assumeChoice(d, q.KeyEngine, &w.Engine, q.Undecided)
	assumeChoice(d, q.KeyRuntimePlatform, &w.Runtime.Platform, q.Submit)
	assumeChoice(d, q.KeyRuntimeScheduler, &w.Runtime.Scheduler, q.NoScheduler)
	if w.Runtime.Platform == q.Submit || !d.requireFrom(q.Prototype, q.KeyRuntimeHudi) {
		assumeChoice(d, q.KeyRuntimeHudi, &w.Runtime.Hudi, q.Hudi120)
	}
	if !d.requireFrom(q.Production, q.KeyStorage) {
		assumeChoice(d, q.KeyStorage, &w.Storage, q.Local)
	}
}

func (d *Design) settleRecords() {
	r := &d.W.Records
	if d.applies(d.W.Source.Delivers == q.Changes, "each run replaces what it delivers", q.KeyRecordsMutable) {
		d.require(q.KeyRecordsMutable)
	}
	if !d.applies(r.Mutable, "rows are never updated",
		q.KeyRecordsOrdering, q.KeyRecordsUpdates, q.KeyRecordsLateBy, q.KeyRecordsKeyOrder, q.KeyRecordsKeySet,
		q.KeyRecordsKeyBytes, q.KeyRecordsDeletes, q.KeyRecordsDeleteWhen, q.KeyRecordsPartial) {
		r.Deletes = q.NoDeletes
		return
	}
	d.requireFrom(q.Prototype, q.KeyRecordsKey)
	if d.W.Has(q.KeyRecordsKey) && len(r.Key) == 0 {
		d.conflict(q.KeyRecordsKey, "an update needs a key to find its row", "name the columns that identify a row", q.KeyRecordsMutable)
	}
	assumeChoice(d, q.KeyRecordsUpdates, &r.Updates, q.Unsure)
	assumeChoice(d, q.KeyRecordsKeyOrder, &r.KeyOrder, q.Random)
	assumeChoice(d, q.KeyRecordsKeySet, &r.KeySet, q.Growing)
	assumeChoice(d, q.KeyRecordsKeyBytes, &r.KeyBytes, usualKeyBytes)
	assumeChoice(d, q.KeyRecordsPartial, &r.Partial, false)

	deletes := q.NoDeletes
	if d.W.Source.Envelope != q.NoEnvelope {
		deletes = q.HardDeletes
	}
	assumeChoice(d, q.KeyRecordsDeletes, &r.Deletes, deletes)
	d.applies(r.Deletes != q.NoDeletes, "records.deletes is none", q.KeyRecordsDeleteWhen)
}

func (d *Design) settleSize() {
	s := &d.W.Size
	if !d.requireFrom(q.Production, q.KeySizeProjected) {
		assumeChoice(d, q.KeySizeProjected, &s.Projected, max(defaultSize, s.Now))
	} else if !d.W.Has(q.KeySizeProjected) {
		s.Projected = defaultSize // until the interview gets there
	}
	assume(d, q.KeySizeHistory, &s.History, 0, "0")
}

func (d *Design) settleReads() {
	r := &d.W.Reads
	assume(d, q.KeyReadsPatterns, &r.Patterns, []q.Pattern{q.Scan}, listText([]q.Pattern{q.Scan}))
	if !d.requireFrom(q.Production, q.KeyReadsEngines) {
		own := []q.Reader{q.Reader(d.Engine)}
		assume(d, q.KeyReadsEngines, &r.Engines, own, listText(own))
	}
	d.settleOldestReader()
}

func (d *Design) settleOperations() {
	o := &d.W.Operations
	assumeChoice(d, q.KeyOperationsExperience, &o.Experience, q.FirstTime)
	assumeChoice(d, q.KeyOperationsMetrics, &o.Metrics, q.NoMetrics)
	d.requireFrom(q.Prototype, q.KeyOperationsOtherWriters)
}

func listText[T ~string](values []T) string {
	return fmt.Sprintf("[%s]", Join(values))
}

// Join lists values with commas.
func Join[T ~string](values []T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return strings.Join(texts, ", ")
}
