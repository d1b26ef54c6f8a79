package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// oneWay is a decision that the stored files depend on, in plain text.
type oneWay struct{ title, value, cost string }

const newTable = "A new table"

// oneWays lists the one-way decisions, those that need a new table first.
func oneWays(d *design.Design) []oneWay {
	m := d.Merge
	list := []oneWay{{"Record key", either(len(m.Key) == 0, "none; Hudi makes one for each row", and(m.Key)), newTable + "."}}
	if d.Mutable() {
		wins := either(len(m.Ordering) == 0, "none; the last write wins", "the larger "+strings.Join(m.Ordering, ", then ")+" wins")
		list = append(list, oneWay{"Ordering", wins + either(m.Partial, ", and a null keeps the stored value", ""), newTable + "."})
	}
	if marker := m.StoredMarker(); marker != "" {
		list = append(list, oneWay{"Delete marker", marker, newTable + ": Hudi stores it with the first commit."})
	}
	list = append(list, oneWay{"Partitioning", scheme(d), newTable + ": the value is part of every file's path."})
	if d.Buckets > 0 {
		list = append(list, oneWay{"Buckets", q.Count(d.Buckets).String() + either(d.Partitioning.Partitioned(), " in each partition", ""),
			newTable + ": the count decides which file holds each key."})
	}
	if d.MetaFields == design.DropMetaFields || d.MayDropMetaFields() {
		list = append(list, oneWay{"Meta fields", either(d.MetaFields == design.DropMetaFields, "dropped, so no updates or incremental reads, ever", "kept"), newTable + "."})
	}
	list = append(list, oneWay{"File format", either(d.FileFormat == design.ORC, "ORC", "Parquet"), newTable + "."})
	if m.ChangeCapture {
		list = append(list, oneWay{"Change capture", "on", newTable + ": Hudi fixes it with the first commit."})
	}
	typeCost := "No rewrite. Stop every writer and change it with hudi-cli; from then on there is compaction to run, and readers must merge logs."
	if d.TableType == design.MergeOnRead {
		typeCost = "No rewrite. Stop every writer, compact all logs and change it with hudi-cli; readers move to another table name."
	}
	list = append(list, oneWay{"Table type", typeNames[d.TableType], typeCost})
	if d.Index.Record() {
		size := count(d.IndexFileGroups, "file group") + either(d.Index == design.RecordIndex, " in each partition", "")
		list = append(list, oneWay{"Record index size", either(d.IndexFileGroups == 0, "whatever Hudi picks at the first load", size),
			"No rewrite. Drop the index and build it again, which reads every key in the table."})
	}
	return append(list, oneWay{"Table version", fmt.Sprintf("%d, which needs Hudi %s or later in every reader", d.TableVersion, releases.FirstReader(d.TableVersion)),
		either(d.TableVersion == design.CurrentTableVersion, "A downgrade, with every writer stopped.", "An upgrade is one write, and it locks the older readers out.")})
}

func scheme(d *design.Design) string {
	var levels []string
	for _, level := range d.Partitioning.Levels {
		switch {
		case level.From != "":
			levels = append(levels, fmt.Sprintf("%s (the %s of %s, in UTC)", level.Column, level.Grain, level.From))
		case level.Grain != "":
			levels = append(levels, fmt.Sprintf("%s (one for each %s)", level.Column, level.Grain))
		default:
			levels = append(levels, fmt.Sprintf("%s (%s)", level.Column, count(int64(level.Values), "value")))
		}
	}
	return either(levels == nil, "none", strings.Join(levels, ", then "))
}

// SignOff lists what a reviewer must sign, in plain text.
func SignOff(d *design.Design) []string {
	var lines []string
	for _, o := range oneWays(d) {
		lines = append(lines, o.title+": "+o.value)
	}
	return lines
}
