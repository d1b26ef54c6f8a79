package shape

import (
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/sqltext"
)

// mark is a value of each change, of which the job keeps the largest for each partition of the topic.
type mark struct{ name, kind, value string }

func (f feed) marks() []mark {
	marks := []mark{{"lift", "bigint", "lift"}, {"newest", "string", "newest"}}
	if !f.Sweeps() {
		return marks
	}
	const position = "source['snapshot']"
	return append(marks,
		mark{"began", "bigint", "began"},
		mark{"amid", "struct<sent: bigint, place: string>", "IF(" + position + " RLIKE '^(first|true)', struct(sent, place), NULL)"},
		mark{
			"closed", "struct<sent: bigint, place: string, since: bigint>",
			"IF(" + position + " LIKE 'last%', struct(sent, place, least(sent, CAST(source['ts_ms'] AS bigint) * 1000) AS since), NULL)",
		},
		mark{"ended", "bigint", "IF(op != 'r' OR " + position + " RLIKE 'last|incremental', sent, NULL)"})
}

// earlierMarks reads the view in which the job puts the last batch's marks.
func (f feed) earlierMarks() string {
	fields := []string{"kafka_partition: int"}
	for _, m := range f.marks() {
		fields = append(fields, m.name+": "+m.kind)
	}
	return "SELECT inline(from_json(marks, 'array<struct<" + strings.Join(fields, ", ") + ">>')) FROM earlier"
}

// marks gives the query for what a job remembers of each partition after a batch.
func marks(d *design.Design) Steps {
	f := feed{d, d.SeesSchemas()}
	key := []string{"kafka_partition"}
	each := step{name: "marked", columns: key}
	largest := step{name: "largest", columns: key}
	names := key[0]
	for _, m := range f.marks() {
		each.columns = append(each.columns, as(m.value, m.name))
		largest.columns = append(largest.columns, "max("+m.name+") AS "+m.name)
		names += ", " + m.name
	}
	earlier := "SELECT true, * FROM (" + f.earlierMarks() + ")"
	all := step{name: "marks", does: []string{"gives what the next batch must know of each partition of the topic"}}
	all.columns = []string{"to_json(collect_list(struct(" + names + "))) AS marks"}
	if f.Sweeps() {
		each.about = "Of a full snapshot, began is the first row, closed the last, and amid any but the last. ended is a message that shows it to be over."
		each.columns = append(each.columns, "IF(op = 'r' AND NOT source['snapshot'] <=> 'incremental', 0, sent) AS oldest")
		earlier = strings.Replace(earlier, "*", "*, NULL", 1)
		largest.columns = append(largest.columns, "min(oldest) AS oldest", "max(IF(old, began, 0)) AS began_before",
			"IF(max(amid.sent) > coalesce(max(IF(old, amid.sent, 0)), 0), max(IF(old, ended, NULL)), NULL) AS before_snapshot")
		all.about = "cut is when the latest full snapshot began, once it has ended. One of a single row has no first row, and a place in the log that no other row shares. " +
			"oldest is when the oldest message was sent, or 0 if one is of a full snapshot."
		all.columns = append(all.columns, "CASE WHEN max(began) > coalesce(max(began_before), 0) AND max(began) < max(before_snapshot)\n"+
			"    THEN raise_error("+sqltext.Literal(design.Stop(design.ClockBehind))+")\n"+
			"  WHEN max(closed).sent > coalesce(max(amid).sent, 0) AND NOT max(closed).place <=> max(amid).place THEN max(closed).since\n"+
			"  WHEN max(ended) >= max(began) THEN max(began) END AS cut", "min(oldest) AS oldest")
	}
	largest.from = "(SELECT false AS old, * FROM %s\n  UNION ALL " + earlier + ")\nGROUP BY kafka_partition"
	return Steps{f.messages(), f.changes(), each, largest, all}
}
