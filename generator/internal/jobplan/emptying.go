package jobplan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
)

// Emptying is how a job drops what Hudi's overwrite would leave: the table if a run has no rows, or a partition of its day for which it has none.
type Emptying struct {
	// Day is the partition column that holds RUN_DATE, as SQL, or "" for the whole table. Levels names every partition column.
	Day    string
	Levels []string
	// Unnameable opens the refusal of a partition that Hudi would read as a list or a pattern.
	Unnameable             string
	OperationKey, PathsKey string
}

func emptying(d *design.Design) *Emptying {
	e := &Emptying{OperationKey: hudi.Operation, PathsKey: hudi.PartitionsToDelete}
	switch day := d.DayColumn(); {
	case day != "":
		e.Day, e.Levels = sqltext.Name(day), shape.Paths(d.Partitioning.Columns())
		e.Unnameable = sqltemplate.Stop("unnameable partitions")
	case !d.EmptiesTable():
		return nil
	}
	return e
}
