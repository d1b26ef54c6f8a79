package design

import (
	"fmt"
	"maps"
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// pins keep a table that exists on its one-way decisions.
//
// A rule's verdict is which of its cases matched, with the value that it gave.
// A pin holds while the verdict is the one that the earlier answers get from
// today's rules and today's estimates. So neither a new estimate nor a new rule
// can move it, and an answer does just when it changes the verdict.
type pins struct {
	past *Past
	// earlier holds the verdicts on the earlier answers; nil means that every pin holds.
	earlier map[q.DecisionName]string
	// kinds, if set, stands in for the types of today's columns.
	kinds map[string]column.Kind
	// tookEscapes means that the job before this one could write values that a path escapes.
	tookEscapes bool
	// found means that a job which hudigen did not design has chosen the ordering.
	found bool
}

// DeriveForeignJob is Derive for judging someone's job: a mirror keeps the ordering that the answers give it.
func DeriveForeignJob(answers q.Answers) *Design { return derive(answers, pins{found: true}) }

// DeriveUnder designs a table that exists already. With a nil past it is Derive.
func DeriveUnder(answers q.Answers, past *Past) *Design {
	adopting := past != nil && past.Basis.Answers == nil // such a table has no earlier answers
	d := derive(answers, pins{past: past, tookEscapes: adopting && past.Adopted != nil && past.Adopted.Keys != nil && past.Adopted.Keys.Escaped})
	if past == nil || adopting {
		return d
	}
	changed := slices.DeleteFunc(past.Basis.Changed(d.Basis()), func(key q.Key) bool { return q.About(key).Estimate })
	if len(changed) == 0 {
		return d
	}
	kinds := map[string]column.Kind{}
	maps.Copy(kinds, past.Basis.ColumnTypes)
	earlier := derive(past.Basis.Restore(answers, changed...), pins{past: past, kinds: kinds})
	return derive(answers, pins{past: past, earlier: earlier.verdicts, tookEscapes: earlier.WritesEscapes()})
}

// TableExists reports whether the design is of a table that has a lock.
func (d *Design) TableExists() bool { return d.pins.past != nil }

// OfForeignJob reports whether the design stands for a job that hudigen did not write.
func (d *Design) OfForeignJob() bool { return d.pins.found }

// staysPinned records a rule's verdict, and reports whether the decision stays as the lock has it.
func (d *Design) staysPinned(name q.DecisionName, rule string, value any) bool {
	verdict := fmt.Sprint(rule, " ", value)
	d.verdicts[name] = verdict
	past := d.pins.past
	return past != nil && (d.pins.earlier == nil || d.pins.earlier[name] == verdict || past.Adopted != nil && slices.Contains(neverDerived, name))
}

// neverDerived are the decisions of an adopted table that no answer brought about, so that only an override moves them.
var neverDerived = []q.DecisionName{q.DecideTableVersion, q.DecideTableType, q.DecideBuckets, q.DecideIndexFileGroups}

// pinned gives the lock's value for a decision that the rules settle, if the lock fixes it.
func (d *Design) pinned(name q.DecisionName, derived string) (value any, ok bool) {
	o := d.pins.past.OneWay
	switch name {
	case q.DecideTableVersion:
		return fmt.Sprint(o.TableVersion), true
	case q.DecideTableType:
		return o.TableType, true
	case q.DecideIndex: // the others keep nothing of their own, so one can follow another
		return o.Index, o.Index == Bucket || o.Index.Record() || Index(derived) == Bucket
	case q.DecideBuckets:
		return o.Buckets, o.Index == Bucket
	case q.DecideIndexFileGroups:
		return o.IndexFileGroups, o.Index == d.Index
	case q.DecideMetaFields:
		return o.MetaFields, true
	case q.DecideFileFormat:
		return o.FileFormat, true
	}
	return nil, false
}

// pin gives the value of a decision that has no override: the lock's, if that holds, else the rule's.
func pin[T any](d *Design, decision *Decision, c choice[T]) T {
	if !d.staysPinned(decision.Name, c.rule, c.value) {
		return c.value
	}
	value, ok := d.pinned(decision.Name, decision.Derived)
	if !ok {
		return c.value
	}
	decision.hold(fmt.Sprint(value))
	return value.(T)
}

// hold puts the lock's value in place of the derived one.
func (dec *Decision) hold(value string) {
	if value != dec.Derived {
		dec.Value, dec.Pinned = value, true
		dec.Reason = fmt.Sprintf("The table was made this way, and hudigen.lock pins it. A new table would get %s. %s", dec.Shown(dec.Derived), dec.Reason)
	}
}

// Shown gives a value of the decision as a reader should meet it.
func (dec Decision) Shown(value string) string {
	if dec.Name == q.DecideIndexFileGroups && value == "0" {
		return "the size that Hudi picks"
	}
	return value
}

// chooseLevels decides the partition levels.
func (d *Design) chooseLevels() []q.Level {
	conflicts := len(d.Conflicts)
	rule := d.partitionRule()
	levels := make([]q.Level, len(rule.value))
	for i, level := range rule.value {
		levels[i] = d.fitLevel(level)
	}
	if d.hasAdoptedLevels(rule.value) {
		levels = rule.value
	}
	derived := PinLevels(levels)
	decision := Decision{
		Name: DecidePartitioning, Value: derived.columns(), Derived: derived.columns(), Reason: rule.reason,
		RestsOn: []q.Key{q.KeyPartitionBy, q.KeyReadsFilters, q.KeySizeProjected, q.KeyReadsPatterns},
	}
	if d.staysPinned(DecidePartitioning, rule.rule, derived) {
		// A table that has outgrown auto goes on as it is, with the warning unpartitioned-large.
		d.Conflicts = d.Conflicts[:conflicts]
		if kept := d.pins.past.OneWay.Partitioning; kept.String() != derived.String() {
			decision.hold(kept.columns())
			levels = kept.answer()
		}
	}
	d.Decisions = append(d.Decisions, decision)
	d.keepAdoptedLayout(levels)
	return levels
}

// hasAdoptedLevels reports whether an adopted table is partitioned by just these columns, however unfit.
func (d *Design) hasAdoptedLevels(levels []q.Level) bool {
	past := d.pins.past
	_, standard := d.Workload.Overrides[q.DecideLayout]
	return past != nil && past.Adopted != nil && past.Adopted.Keys != nil && !standard && past.OneWay.Partitioning.String() == PinLevels(levels).String()
}
