package record

import (
	"slices"
	"strings"
	"sync"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/passage"
	q "example.com/hudigen/questionnaire"
)

// maxOptions is as many rows as a reader compares at a glance.
const maxOptions = 5

// topic is what is said of a decision, whichever way it went: an entry of blueprints/record/05-options.tmpl, which explains the fields.
type topic struct{ Decision, Title, Reverse, Options, Compared, Rivals string }

func (f *Facts) topics() map[q.DecisionName]topic {
	topics := map[q.DecisionName]topic{}
	for _, t := range passage.Entries[topic](f.Passage("05-options")) {
		topics[q.DecisionName(t.Decision)] = t
	}
	return topics
}

func parseOptions(lines string) (options []q.Option) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		cells := strings.Split(strings.TrimSpace(line), " | ")
		options = append(options, q.Option{Value: cells[0], Gains: cells[1], Costs: cells[2]})
	}
	return options
}

var generalTopics = sync.OnceValue((&Facts{design: &design.Design{}}).topics)

// Options gives the trade-offs of a decision whose values are a fixed set.
func Options(name q.DecisionName) []q.Option { return parseOptions(generalTopics()[name].Options) }

// compared gives the two rows of a decision that an answer sets, the decision's value first.
func (t topic) compared(decision design.Decision) []q.Option {
	rows := parseOptions(t.Compared)
	if len(rows) > 0 && rows[0].Value != decision.Value {
		slices.Reverse(rows)
	}
	return rows
}

// tradeOffs gives the rows to compare, the decision's value first. It is empty for a decision that no override sets.
func (t topic) tradeOffs(d *design.Design, decision design.Decision) []q.Option {
	all := slices.DeleteFunc(parseOptions(t.Options), func(o q.Option) bool { return d.ReleaseLacks(decision.Name, o.Value) })
	wanted := strings.Fields(t.Rivals)
	if len(wanted) == 0 {
		wanted = each(all, func(o q.Option) string { return o.Value })
	}
	var rows []q.Option
	for _, value := range slices.Concat([]string{decision.Value, decision.Derived}, wanted) {
		is := func(o q.Option) bool { return o.Value == value }
		if i := slices.IndexFunc(all, is); i >= 0 && len(rows) < maxOptions && !slices.ContainsFunc(rows, is) {
			rows = append(rows, all[i])
		}
	}
	return rows
}

// BucketSize gives what each of so many buckets would hold.
func (f *Facts) BucketSize(buckets q.Count) q.Bytes { return f.Partitions.Size / q.Bytes(buckets) }

// IndexHolds gives roughly how many keys so many file groups of a record index are meant to hold.
func (f *Facts) IndexHolds(fileGroups q.Count) q.Count {
	return roughly(indexCapacity(f.design, fileGroups))
}

func indexCapacity(d *design.Design, fileGroups q.Count) q.Count {
	return fileGroups * q.Count(design.IndexFileGroupSize/d.IndexEntry())
}
