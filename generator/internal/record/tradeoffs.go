package record

import (
	"slices"
	"strings"
	"sync"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// maxOptions is as many rows as a reader compares at a glance.
const maxOptions = 5

// topic is what is said of a decision, whichever way it went: an entry of blueprints/record/05-options.tmpl, which explains the fields.
type topic struct{ Decision, Title, Reverse, Options, Compared string }

func (f *Facts) topics() map[q.DecisionName]topic {
	topics := map[q.DecisionName]topic{}
	for _, t := range entries[topic](f.Lines("05-options")) {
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
	all := slices.DeleteFunc(parseOptions(t.Options), func(o q.Option) bool { return d.Lacks(decision.Name, o.Value) })
	wanted := rivals(d, decision.Name)
	if wanted == nil {
		for _, o := range all {
			wanted = append(wanted, o.Value)
		}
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

func values[T ~string](list ...T) []string {
	return each(list, func(value T) string { return string(value) })
}

// rivals names the values that someone might well propose for this table, or nil for all of them.
func rivals(d *design.Design, name q.DecisionName) []string {
	switch {
	case name == q.DecideWriter:
		return d.WritersInMode()
	case name == q.DecideOperation && d.Archetype == design.Event:
		return values(design.BulkInsert, design.Insert)
	case name == q.DecideOperation:
		return values(design.Upsert, design.Insert)
	case name == q.DecideIndex && d.Writer.FlinkJob():
		return values(design.GlobalRecordIndex, design.Bucket)
	case name == q.DecideIndex && d.RowsMove():
		return values(design.GlobalRecordIndex, design.GlobalSimple, design.GlobalBloom)
	case name == q.DecideIndex && d.Partitioning.Partitioned():
		return values(design.RecordIndex, design.Simple, design.Bloom, design.Bucket, design.GlobalRecordIndex)
	case name == q.DecideIndex:
		return values(design.GlobalRecordIndex, design.Simple, design.Bloom, design.Bucket)
	case name == q.DecideCompaction:
		return values(design.Async, design.Inline, design.Standalone)
	case name == q.DecideConcurrency && d.Archetype == design.Event && !d.FitsNonBlocking():
		return values(design.SingleWriter, design.Optimistic)
	case name == q.DecideLock && d.W.Storage == q.S3:
		return values(design.DynamoDBLock, design.StorageLock, design.ZooKeeperLock, design.HiveLock)
	case name == q.DecideLock && d.OnObjectStore():
		return values(design.StorageLock, design.ZooKeeperLock, design.HiveLock)
	case name == q.DecideLock:
		return values(design.ZooKeeperLock, design.HiveLock, design.FileSystemLock)
	}
	return nil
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
