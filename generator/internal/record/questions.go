package record

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// needsConversion reports whether a reader opens only another table format.
func needsConversion(reader q.Reader) bool {
	return reader == q.Snowflake || reader == q.Iceberg || reader == q.Delta
}

func (p Pipeline) questions() []Point {
	d := p.Design
	list := p.findings(inQuestions)
	for _, reader := range d.W.Reads.Engines {
		name := readerNames[reader]
		list.add(needsConversion(reader), "How will "+name+" readers open the table?",
			"They need %s metadata, which this pipeline does not write. Apache XTable can add it beside the same files; someone must run that after each commit.",
			either(reader == q.Delta, "Delta", "Iceberg"))
		list.add(!needsConversion(reader) && !findsTable(d, reader), "How will "+name+" find the table?", "It needs a catalog that `reads.catalogs` does not list.")
	}
	list.add(slices.Contains(d.W.Reads.Catalogs, q.Polaris), "Who registers the table in Polaris?",
		"The pipeline does not. One way is to add Iceberg metadata with Apache XTable and register that.")
	list = append(list, partitionQuestions(d)...)
	list.add(d.AtLeast(q.Production) && d.W.Table.Owner == "", "Who owns the table?", "`table.owner` is not set, so nobody is named to answer its alerts.")
	return list
}

// partitionQuestions asks about schemes that are right for some data and lose or repeat rows with other data.
func partitionQuestions(d *design.Design) points {
	var list points
	coarse := d.Partitioning.ByTime()
	for _, level := range d.Partitioning.Levels {
		coarse = coarse && level.Grain != q.Daily && level.Grain != q.Hourly
		for _, name := range []string{level.Column, level.From} {
			list.add(d.Partitioning.Stable && !d.Index.Global() && slices.Contains(d.Merge.Ordering, name), "Does "+Code(name)+" really never change?",
				"It orders the versions of a row, and also decides its partition. If a newer version has another value, the key is stored twice: set `partition.stable` to false.")
		}
		c, _ := column.Find(d.Rows.Written, level.Column)
		list.add(level.Grain != "" && level.Grain != q.Yearly && c.Type.Kind == column.BigInt, "Does "+Code(level.Column)+" hold one value for each "+string(level.Grain)+"?",
			"It is a `bigint`. If that is an epoch time, every value gets a directory: convert it to a timestamp in `source.transform`.")
	}
	list.add(coarse && d.Operation == design.InsertOverwrite && d.Transform.UsesRunDate(), "Does a run bring a whole partition?",
		"A run is for one day, and a partition is longer. Unless the transform selects all of its days, each run drops the others.")
	return list
}
