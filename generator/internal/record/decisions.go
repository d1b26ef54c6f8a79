package record

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Choice is one key decision. All its text is Markdown.
type Choice struct {
	Title, Value, Why string
	// Options holds the chosen value, then the rejected ones.
	Options                   []q.Option
	RestsOn, Reverse, Revisit string
}

func choices(d *design.Design, watched []Condition) []Choice {
	var list []Choice
	for _, decision := range bearing(d) {
		c := Choice{
			Title: titles[decision.Name], Value: Inert(shown(decision)), Why: Inert(decision.Reason),
			RestsOn: restsOn(d, decision), Reverse: reversal(d, decision.Name),
		}
		if decision.OverrideReason != "" {
			c.Why = fmt.Sprintf("This is an [override](#overrides). The rules gave %s. %s", Inert(decision.Derived), c.Why)
		}
		if decision.Name == design.DecidePartitioning && d.Partitioning.Partitioned() {
			c.Why += fmt.Sprintf(" In three years it makes %s of about %s.", count(d.Partitioning.Count, "partition"), d.Partitioning.BytesEach)
		}
		for _, o := range append(tradeOffs(d, decision), fixedByAnswers(d, decision)...) {
			c.Options = append(c.Options, option(Inert(o.Value), o.Gains, o.Costs))
		}
		var signals []string
		for _, condition := range watching(watched, decision.Name) {
			signals = append(signals, "*"+condition.Signal+"*")
		}
		c.Revisit = design.Join(signals)
		list = append(list, c)
	}
	return list
}

// fixedByAnswers gives the trade-off table of a decision that an answer sets, and no override.
func fixedByAnswers(d *design.Design, decision design.Decision) []q.Option {
	var rows []q.Option
	switch decision.Name {
	case design.DecideEngine:
		rows = []q.Option{option(q.Spark, "Most sources and indexes", "Writes in batches"), option(q.Flink, "The lowest latency", "Fewer sources and indexes")}
	case design.DecideMerging:
		rows = []q.Option{
			option("newest wins", "Order of arrival does not matter", "Every row needs an ordering value"),
			option("last write wins", "Needs no ordering column", "A late row overwrites a newer one"),
		}
	case design.DecidePartitioning:
		rows = []q.Option{
			option(either(d.Partitioning.Partitioned(), decision.Value, "by a date"), "A filter on it skips whole directories", "Every partition has files of its own, however small"),
			option("none", "Large files; no scheme to outgrow", "A scan has all "+d.W.Size.Projected.String()+" to consider"),
		}
	case design.DecideCatalogs:
		rows = []q.Option{
			option(decision.Value, "The table is found by name", "One more service to keep in step"),
			option("none", "Nothing to keep in step", "Only Spark and Flink can open it, by path"),
		}
	}
	if len(rows) > 0 && rows[0].Value != decision.Value {
		slices.Reverse(rows)
	}
	return rows
}

// grounds gives the answers that took part in a decision: a rule that settles it early reads no others.
func grounds(d *design.Design, decision design.Decision) []q.Key {
	switch name := decision.Name; {
	case name == design.DecidePartitioning && !d.W.Partition.By.Auto:
		return []q.Key{q.KeyPartitionBy}
	case name == q.DecideTableType && !d.Mutable():
		return []q.Key{q.KeyRecordsMutable, q.KeySourceDelivers}
	case name == design.DecideMerging && d.W.Source.Envelope != q.NoEnvelope:
		return append([]q.Key{q.KeySourceEnvelope}, decision.RestsOn...)
	}
	return decision.RestsOn
}

// restsOn names the answers behind a decision, and marks those that nobody gave.
func restsOn(d *design.Design, decision design.Decision) string {
	var given, assumed []q.Key
	for _, key := range grounds(d, decision) {
		switch {
		case d.W.Has(key):
			given = append(given, key)
		case isAssumed(d, key):
			assumed = append(assumed, key)
		}
	}
	switch {
	case given == nil && assumed == nil:
		return "the defaults alone"
	case assumed == nil:
		return codes(given)
	}
	return either(given == nil, "", codes(given)+"; ") + "the assumed " + codes(assumed)
}

// reversal says what changing a decision costs once the table holds data.
func reversal(d *design.Design, name q.DecisionName) string {
	switch {
	case slices.Contains(oneWayDecisions, name) || (name == q.DecideIndex && d.Index == design.Bucket):
		return "see [section 6](#6-one-way-decisions)"
	case name == q.DecideWriter || name == design.DecideEngine:
		return "a new job on the same table" + either(d.W.Source.Delivers == q.Changes, ", which does not know the old one's place in the source", "")
	case name == q.DecideIndex:
		return "a restart, though building a record index reads every key, and BUCKET needs a new table"
	case name == q.DecideLookback:
		return "a restart, but history that was cleaned is gone"
	case name == q.DecideConcurrency || name == q.DecideLock:
		return "stop every writer, and change them together"
	}
	return "a restart"
}

func overrides(d *design.Design, watched []Condition) []Point {
	var list points
	for _, decision := range d.Decisions {
		if decision.OverrideReason == "" {
			continue
		}
		revisit := watching(watched, decision.Name)[0]
		list.add(true, titles[decision.Name], "%s in place of %s. The team's reason: \"%s\" Revisit it when that no longer holds, or on *%s*: %s.",
			Code(decision.Value), Code(decision.Derived), Inert(decision.OverrideReason), revisit.Signal, revisit.Threshold)
	}
	return list
}

// Accepted is a warning that the team lives with. All its text is Markdown.
type Accepted struct{ ID, Message, Reason string }

func (p Pipeline) accepted() []Accepted {
	var list []Accepted
	for _, f := range p.Findings {
		if f.Severity == q.Warning && f.Accepted {
			list = append(list, Accepted{Code(f.ID), Inert(f.Message), Inert(p.Design.W.Accept[f.ID])})
		}
	}
	return list
}
