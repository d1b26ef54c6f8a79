package jobplan

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/sqltext"
)

// identity names the columns by which the table's index finds a row.
func identity(d *design.Design) []string {
	if d.Index.Global() {
		return d.Merge.Key
	}
	return words.Distinct(d.Merge.Key, d.Partitioning.Columns())
}

// each lists a piece of SQL for each column, which stands in for %s.
func each(names []string, format string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf(format, shape.Path(name))
	}
	return strings.Join(parts, ", ")
}

// fromBlueprint gives the query of that name in sql/jobs.
func fromBlueprint(file, purpose string, data any) *Query {
	return &Query{File: file, Purpose: purpose, Text: sqltemplate.Text("jobs/"+file, data)}
}

func comparison(d *design.Design) *Query {
	data := struct {
		// Identity, Ordering and Marker are columns, as SQL. A row that Equals the marker is a delete.
		Identity, Ordering []string
		Marker, Equals     string
		DeletesMissing     bool
	}{Identity: shape.Paths(identity(d)), Ordering: shape.Paths(d.Merge.Ordering), DeletesMissing: d.DeletesMissing()}
	if m := d.Merge; m.RemovesRows() {
		data.Marker, data.Equals = shape.Path(m.Marker.Column), m.Marker.Equals
	}
	return fromBlueprint("compare.sql", "Gives each row that the table must lose, as old, and each that it must get, as new.", data)
}

// deleting compacts a table with logs and an ordering. Otherwise Hudi forgets the delete when the key comes
// back with a lower ordering value, and readers get the deleted row of the base file.
func deleting(d *design.Design) []Option {
	options := []Option{{hudi.Operation, "delete"}}
	if d.TableType == design.MergeOnRead && len(d.Merge.Ordering) > 0 {
		options = append(options, Option{hudi.CompactInline, "true"}, Option{hudi.CompactScheduleInline, "false"}, Option{hudi.CompactAfterCommits, "1"})
	}
	return options
}

func unseen(d *design.Design) *Query {
	return fromBlueprint("unseen.sql", "Gives the pulled rows that the table lacks.", struct {
		Cursor string
		Key    []string
	}{sqltext.Name(d.Workload.Source.Cursor), shape.Paths(trustedKey(d))})
}

// trustedKey gives the key, unless the pipeline makes a part of it up.
func trustedKey(d *design.Design) []string {
	if len(d.Merge.Key) == 0 || slices.ContainsFunc(d.SourcelessColumns(), func(name string) bool { return slices.Contains(d.Merge.Key, name) }) {
		return nil
	}
	return d.Merge.Key
}
