package jobplan

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/sqltext"
)

// digest gives SQL that tells two structs apart. Unlike =, it takes maps; unlike Spark's hashes, it tells which field is null.
func digest(row string) string {
	return "sha2(to_json(" + row + ", map(\n    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256)"
}

// identity names the columns by which the table's index finds a row.
func identity(d *design.Design) []string {
	if d.Index.Global() {
		return d.Merge.Key
	}
	return words.Distinct(d.Merge.Key, d.Partitioning.Columns())
}

// each writes a piece of SQL for each column, which stands in for %[1]s.
func each(names []string, format, between string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf(format, shape.Path(name))
	}
	return strings.Join(parts, between)
}

// comparison finds what it takes to make the table equal to its source. It reads the structs row, and _held says that one is the table's.
func comparison(d *design.Design) *Query {
	m := d.Merge
	perKey := "PARTITION BY " + each(identity(d), "row.%s", ", ")
	newest, sure, lowered := "digest", "", "false"
	if len(m.Ordering) > 0 {
		newest = each(m.Ordering, "row.%s DESC, ", "") + "digest"
		lowered = "struct(" + each(m.Ordering, "w.row.%s", ", ") + ") < struct(" + each(m.Ordering, "h.row.%s", ", ") + ")"
	} else {
		sure = " OR age > 1 AND digest != first AND raise_error(" + sqltext.Literal(design.Stop(design.TwoRowsOfAKey)) + ") IS NULL"
	}
	gone := "w.row IS NULL"
	if m.RemovesRows() {
		gone += " OR CAST(w.row." + shape.Path(m.Marker.Column) + " AS STRING) <=> " + sqltext.Literal(m.Marker.Equals)
	}
	old, join, differs := gone, "LEFT", "NOT w.digest <=> h.digest"
	switch {
	case d.DeletesMissing() && len(m.Ordering) > 0:
		old, join = gone+"\n         OR "+lowered, "FULL"
	case d.DeletesMissing():
		join = "FULL"
	case len(m.Ordering) > 0:
		differs += " AND (" + lowered + ") IS NOT TRUE"
	}
	return &Query{
		File:    "compare.sql",
		Purpose: "Gives each row that the table must lose, as old, and each that it must get, as new.",
		Text: "WITH versions AS (\n  SELECT *, " + digest("row") + " AS digest\n  FROM " + incoming + "\n), ranked AS (\n" +
			"  SELECT *, row_number() OVER by_age AS age" + words.Either(sure != "", ", first(digest) OVER by_age AS first", "") + "\n" +
			"  FROM versions WHERE NOT _held\n  WINDOW by_age AS (" + perKey + " ORDER BY " + newest + ")\n)\n" +
			"SELECT IF(" + old + ", h.row, NULL) AS old,\n       IF(" + gone + ", NULL, w.row) AS new\n" +
			"FROM (SELECT * FROM ranked WHERE age = 1" + sure + ") w\n" + join + " JOIN (SELECT * FROM versions WHERE _held) h\n" +
			"  ON " + each(identity(d), "w.row.%[1]s <=> h.row.%[1]s", " AND ") + "\nWHERE " + differs,
	}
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

// unseen leaves out the pulled rows that an append-only table has; _same is what tells a row. Behind the cursor, a row that matches
// none may be a stored one that has come out differently, so without a key it counts only if every stored row of its cursor value is matched.
func unseen(d *design.Design) *Query {
	cursor := "row." + sqltext.Name(d.W.Source.Cursor)
	text := "WITH versions AS (\n  SELECT *, " + digest("_same") + " AS digest\n  FROM " + incoming + "\n), matched AS (\n" +
		"  SELECT *, row_number() OVER (PARTITION BY " + cursor + ", digest, _held ORDER BY row._ahead)\n" +
		"    <= least(count_if(_held) OVER alike, count_if(NOT _held) OVER alike) AS matched\n" +
		"  FROM versions\n  WINDOW alike AS (PARTITION BY " + cursor + ", digest)\n)"
	if key := trustedKey(d); key != nil {
		text = strings.Replace(text, "_same", "struct("+each(key, "row.%s", ", ")+")", 1) + "\nSELECT row.* FROM matched WHERE NOT matched AND NOT _held"
	} else {
		text += ", counted AS (\n  SELECT *, count_if(_held) OVER tied AS stored, count_if(NOT _held) OVER tied AS pulled\n" +
			"  FROM matched WHERE NOT matched\n  WINDOW tied AS (PARTITION BY " + cursor + ")\n)\nSELECT row.* FROM counted\n" +
			"WHERE CASE WHEN _held THEN false\n  WHEN row._ahead OR stored = 0 THEN true\n" +
			"  WHEN pulled > stored THEN raise_error(" + sqltext.Literal(design.Stop(design.WhichAreNew)) + " || nvl(string(" + cursor + "), 'null'))\n  ELSE false END"
	}
	return &Query{File: "unseen.sql", Purpose: "Gives the pulled rows that the table lacks.", Text: text}
}

// trustedKey gives the key, unless the pipeline makes a part of it up.
func trustedKey(d *design.Design) []string {
	if len(d.Merge.Key) == 0 || slices.ContainsFunc(d.MadeUp(), func(name string) bool { return slices.Contains(d.Merge.Key, name) }) {
		return nil
	}
	return d.Merge.Key
}
