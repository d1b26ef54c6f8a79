package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/found"
)

// optionsBlank begins the gap that a blank in a list of options leaves, which a script may fill.
const optionsBlank = "the options in "

// create reads what follows CREATE. The job has no role unless the table is Hudi's.
func (s *sqlSession) create(t sqlTokens, at found.Place) {
	for t.take("OR", "REPLACE") || t.take("GLOBAL") || t.take("TEMPORARY") || t.take("TEMP") || t.take("EXTERNAL") {
		continue
	}
	view := t.take("VIEW")
	if !view && !t.take("TABLE") {
		return
	}
	t.take("IF", "NOT", "EXISTS")
	table := newSQLTable(t.name(), at)
	job := &table.job
	for _, item := range t.list(true) {
		declare(job, item)
	}
	var selects, with bool
	for len(t) > 0 && !selects {
		switch here := t[0].at; {
		case t.take("USING"):
			if isHudiFormat(t.word()) {
				job.Role = found.SparkSQL
			}
		case t.take("PARTITIONED", "BY"):
			for _, item := range t.list(true) {
				if job.PartitionedBy = append(job.PartitionedBy, item[0].text); len(item) > 1 {
					declare(job, item)
				}
			}
		case t.take("LOCATION"):
			job.Path = valueOf(t.word(), here)
		case t.take("TBLPROPERTIES"), t.take("OPTIONS"):
			tableOptions(job, t.list(false))
		case t.take("WITH"):
			with = true
			tableOptions(job, t.list(false))
		case t.take("LIKE"):
			job.Gaps = append(job.Gaps, found.Gap{What: "what the table takes from " + strings.Join(t.name(), "."), At: here})
		case t.take("AS"), t.starts("SELECT"):
			selects = true
		default:
			t = t[1:]
		}
	}
	connector, connected := job.Get(hudi.FlinkConnector)
	switch {
	case with && isHudiFormat(connector.Text):
		job.Role = found.Flink
	case job.Role == "" && !connected && slices.ContainsFunc(job.Settings, isHudiSetting):
		job.Role = found.Unknown // a catalog, or Hive's DDL, makes it Hudi's
	case view && job.Role != "":
		job.Role = found.Reader
	}
	if path, ok := job.Get(hudi.FlinkPath); ok && job.Path.Text == "" {
		job.Path = path.Value
	}
	s.define(table)
	if s.noteReads(t); selects && !view {
		s.write(table, found.Value{Text: "CREATE TABLE AS", At: at}, nil)
	}
}

// columnEnds are the words that follow a column's type.
var columnEnds = []string{"NOT", "NULL", "COMMENT", "PRIMARY", "CONSTRAINT", "METADATA", "DEFAULT", "GENERATED"}

// declare reads an item of a table's list of columns.
func declare(job *found.Job, t sqlTokens) {
	if t.take("CONSTRAINT") {
		t.name()
	}
	switch {
	case t.take("PRIMARY", "KEY"):
		for _, item := range t.list(false) {
			job.PrimaryKey = append(job.PrimaryKey, item[0].text)
		}
		return
	case len(t) < 2 || t.starts("WATERMARK", "FOR") || isOpen(t[0].text):
		return
	}
	column, end, angles := found.Column{Name: t[0].text, At: t[0].at}, len(t), 0
	for i := 1; i < len(t); i++ {
		switch rest := t[i:]; {
		case rest.starts("<"):
			angles++
		case rest.starts(">"):
			angles--
		case angles > 0:
		case slices.ContainsFunc(columnEnds, func(word string) bool { return rest.starts(word) }):
			end = min(end, i)
			column.NotNull = column.NotNull || rest.starts("NOT", "NULL")
			if rest.starts("PRIMARY", "KEY") {
				job.PrimaryKey = append(job.PrimaryKey, column.Name)
			}
		}
	}
	if !t[1:].starts("AS") { // a computed column has no type, and is not stored
		column.Type = t[1:end].spelled()
		job.Columns = append(job.Columns, column)
	}
}

// tableOptions reads the items of WITH, OPTIONS or TBLPROPERTIES. It goes on past a forgotten comma.
func tableOptions(job *found.Job, items []sqlTokens) {
	for _, t := range items {
		for len(t) > 0 {
			first, before := t[0], len(t)
			key := t.word()
			switch equals := t.take("="); {
			case first.kind == sqlWord && isOpen(key) && !equals:
				job.Gaps = append(job.Gaps, found.Gap{What: optionsBlank + key, At: first.at})
			case len(t) == before:
				t = t[1:]
			case key != "" && len(t) > 0:
				set(job, key, valueOf(t.word(), first.at), found.TableOption)
			}
		}
	}
}
