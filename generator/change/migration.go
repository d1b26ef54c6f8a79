package change

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// plan is what one one-way change takes.
type plan struct {
	cost     string
	newTable bool
	// steps come before the move to a new table or, without one, while the writers are stopped.
	steps []string
}

func newTable(why string, first ...string) plan {
	return plan{cost: "A new table, with every row written again: " + why + ".", newTable: true, steps: first}
}

func anew(why string) func(from, to pins) plan { return func(_, _ pins) plan { return newTable(why) } }

func planKey(_, to pins) plan {
	const why = "each stored row carries its key, so updates would no longer find their rows"
	if len(to.Key) == 0 {
		return newTable(why)
	}
	return newTable(why, fmt.Sprintf("Check that %s is never null and tells every two rows apart: an upsert keeps one row for each key.", list(to.Key)))
}

func planOrdering(_, to pins) plan {
	const why = "Hudi stores the ordering with the table, and the stored rows won by the old one"
	if len(to.Ordering) == 0 || to.Ordering[0] == design.OrderColumn {
		return newTable(why)
	}
	return newTable(why, fmt.Sprintf("Check that every stored row has a value for %s, as later changes are compared with it.", list(to.Ordering)))
}

func planName(from, to pins) plan {
	return plan{
		cost: "No rewrite, but Hudi refuses a writer whose name is not the stored one. Stop every writer, rename the table and move every reader.",
		steps: []string{
			fmt.Sprintf("In Spark SQL, with the table's database in use, run: ALTER TABLE %s RENAME TO %s", from.TableName, to.TableName),
			fmt.Sprintf("Point every query, grant and alert that names %s at %s.", from.TableName, to.TableName),
		},
	}
}

const inCLI = "In hudi-cli, connect to the table and run: "

func planType(_, to pins) plan {
	if to.TableType == design.MergeOnRead {
		return plan{
			cost: "No rewrite. Stop every writer and change it with hudi-cli; from then on there is compaction to run, and readers must merge logs.",
			steps: []string{
				inCLI + "table change-table-type --target-type MOR",
				fmt.Sprintf("Give each reader that uses a catalog its name: %s_rt for current rows, %[1]s_ro for compacted ones.", to.TableName),
			},
		}
	}
	return plan{
		cost: "No rewrite. Stop every writer, compact all logs and change it with hudi-cli; readers move to another table name.",
		steps: []string{
			inCLI + "table change-table-type --target-type COW (it compacts every log first)",
			fmt.Sprintf("Move the readers of %s_rt and %[1]s_ro to %[1]s, and drop those two from the catalog.", to.TableName),
		},
	}
}

func planVersion(from, to pins) plan {
	version := fmt.Sprint(to.TableVersion)
	if to.TableVersion < from.TableVersion {
		return plan{
			cost:  "No rewrite. A downgrade, with every writer stopped.",
			steps: []string{inCLI + "downgrade table --toVersion " + version},
		}
	}
	return plan{
		cost: "No rewrite. An upgrade, with every writer stopped, which locks the older readers out.",
		steps: []string{
			fmt.Sprintf("Check that every reader and writer opens table version %d.", to.TableVersion),
			inCLI + "upgrade table --toVersion " + version,
		},
	}
}

func planRecordIndex(_, to pins) plan {
	drop := inCLI + "metadata delete-record-index"
	if !to.Index.Record() {
		return plan{cost: "No rewrite. The index is dropped, and to have it back means reading every key in the table.", steps: []string{drop}}
	}
	return plan{
		cost:  "No rewrite. Drop the index and build it again, which reads every key in the table.",
		steps: []string{drop, "Allow the next write the time to build the index again, as it reads every key."},
	}
}

// Rewrites gives a record of each one-way change in d, with the steps that move this table.
func Rewrites(before *design.Past, d *design.Design, reason string) []design.Rewrite {
	from, to := before.OneWay, d.OneWay()
	var rewrites []design.Rewrite
	moving := "" // the change whose steps make a new table, if one does
	for _, f := range moved(from, to) {
		p := f.plan(from, to)
		var steps []string
		switch {
		case moving != "":
			if p.newTable {
				steps = p.steps
			}
			steps = append(steps, fmt.Sprintf("The new table for the %s takes in this change too.", moving))
		case p.newTable:
			moving, steps = f.name, slices.Concat(p.steps, move(from, d))
		default:
			steps = slices.Concat([]string{stop(from, d)}, p.steps, []string{"Deploy this directory, and start " + writers(d) + " again with its settings."})
		}
		rewrites = append(rewrites, design.Rewrite{Decision: f.name, From: f.value(from), To: f.value(to), Reason: reason, Steps: steps})
	}
	if repeatsRows(before, d) && moving == "" { // a new table's steps say where its writer starts
		rewrites = append(rewrites, writerRewrite(before, d, reason))
	}
	return rewrites
}

func writers(d *design.Design) string {
	names := []string{"the writer"}
	if d.Compaction == design.Standalone {
		names = append(names, "the compactor")
	}
	for _, other := range d.W.Operations.OtherWriters {
		names = append(names, other.Name)
	}
	return strings.Join(names, " and ")
}

func stop(from pins, d *design.Design) string {
	return fmt.Sprintf("Stop %s, and let every pending commit on %s finish.", writers(d), from.TableName)
}

// move gives the steps from the old table to a new one.
func move(from pins, d *design.Design) []string {
	steps := []string{stop(from, d), "Deploy this directory with TABLE_PATH set to a new, empty path. It must never write to the old one."}
	switch {
	case d.W.Source.Delivers == q.Snapshot:
		steps = append(steps, "Run bin/submit.sh once: a run brings the whole table.")
	case d.OrdersByFeed && !slices.Equal(from.Ordering, d.Merge.Ordering):
		steps = append(steps, fillFromSource(d)...)
	default:
		steps = append(steps, copyRows(d), resume(d))
	}
	readers := "Compare the row counts of the two tables, then move " + design.Join(d.W.Reads.Engines) + " to the new path"
	if len(d.Catalogs) > 0 {
		readers += fmt.Sprintf(", and see that the entry for %s in %s points there", d.FullName(), design.Join(d.Catalogs))
	}
	if d.Reads(q.Incremental, q.ChangeFeed) {
		readers += ". The timeline starts afresh, so incremental readers must too"
	}
	return append(steps, readers+".", fmt.Sprintf("Keep the old table for the lookback of %s, as the way back, then delete it.", q.FormatDuration(d.Retention.Lookback)))
}

func copyRows(d *design.Design) string {
	step := "Copy the old table's rows"
	if d.W.Size.Now > 0 {
		step += fmt.Sprintf(" (about %s)", d.W.Size.Now)
	}
	if !d.Writer.FlinkJob() {
		return step + " into the new one: run bin/submit.sh --load with the old table's path."
	}
	step += " into the new one, with a Spark job that leaves out Hudi's meta fields and writes with the settings in conf"
	if computed := d.Partitioning.Computed(); len(computed) > 0 {
		step += ". It must compute " + design.Join(design.Partitioning{Levels: computed}.Columns())
	}
	return step + "."
}

func resume(d *design.Design) string {
	step := "Start " + writers(d) + " again."
	if d.W.Source.Delivers != q.Changes {
		return step
	}
	switch {
	case d.Writer.Streamer(), d.Source().Queried:
		step += " The place in the source stayed with the old table, so the writer reads from the start that its settings give."
	case d.Checkpointed():
		step += " With a new CHECKPOINT_PATH, the job reads from the start that its settings give."
	default:
		return step
	}
	switch {
	case !d.Mutable():
		step += " Whatever it reads again is added again: load an export without those rows instead."
	case len(d.Merge.Ordering) > 0:
		step += " A change that it reads again does not replace a newer one."
	default:
		step += " Old changes that it reads again replace newer rows until it has caught up."
	}
	return step
}
