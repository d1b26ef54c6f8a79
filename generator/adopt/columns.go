package adopt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// readColumns takes the table's columns from its latest commit, from CREATE TABLE, or else from the schema that it stores.
func (t *Table) readColumns(schema ReadSchema) {
	if t.readLatestColumns(schema) {
		return
	}
	if i := slices.IndexFunc(t.jobs, func(j *config.Job) bool { return len(j.Columns) > 0 }); i >= 0 {
		columns, err := declared(t.jobs[i])
		if t.columns = columns; err == nil {
			return
		}
		t.caution("The columns of CREATE TABLE were not taken over: " + err.Error() + ".")
	}
	stored := t.own(hudi.TableOwnSchema)
	if !stored.known() {
		return
	}
	columns, notes, err := schema(stored.text)
	if err != nil {
		t.caution("The schema in hoodie.properties cannot be read, so its columns were not taken over.")
		return
	}
	t.columns = columns
	for _, note := range notes {
		t.caution("In the stored schema, " + strings.TrimSuffix(note, ".") + ".")
	}
}

// flinkTypes rewrites the types that Flink spells otherwise than Spark.
var flinkTypes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:(timestamp)(?:_ltz)?\s*(?:\(\d\))?|(varchar|char)\s*\(\d+\)|(bytes|varbinary)\b|(row)\s*<)`)
})

func declared(job *config.Job) ([]column.Column, error) {
	var columns []column.Column
	for _, c := range job.Columns {
		text := c.Type
		if job.Role == config.Flink {
			text = flinkTypes().ReplaceAllStringFunc(text, func(word string) string {
				parts := flinkTypes().FindStringSubmatch(word)[1:]
				return []string{"timestamp", "string", "binary", "struct<"}[slices.IndexFunc(parts, func(part string) bool { return part != "" })]
			})
		}
		kind, err := column.ParseType(text)
		if err != nil {
			return nil, fmt.Errorf("%s has the type %s", c.Name, c.Type)
		}
		columns = append(columns, column.Column{Name: c.Name, Type: kind, NotNull: c.NotNull})
	}
	return columns, nil
}

// fillColumns gives the table's columns, less those that the pipeline adds, as the source's or the transform's.
func (t *Table) fillColumns(a *q.Answers) {
	key := q.KeyColumns
	if a.Has(q.KeySourceTransform) {
		key = q.KeyTableColumns
	}
	if t.columns == nil || a.Has(key) || t.SchemaFollows && key == q.KeyColumns {
		return
	}
	added := column.Names(design.DeriveUnder(*a, t.Past(*a)).Rows.Feed)
	for _, level := range a.Partition.By.Levels {
		if level.From != "" {
			added = append(added, level.Column)
		}
	}
	var rows []string
	for _, c := range t.columns {
		if !slices.Contains(added, c.Name) && (!strings.HasPrefix(c.Name, "_hoodie_") || c.Name == design.DeletedColumn) {
			rows = append(rows, fmt.Sprintf("{name: %s, type: %s, nullable: %t}", quoted(c.Name), quoted(c.Type.String()), !c.NotNull))
		}
	}
	if a.Set(key, "["+strings.Join(rows, ", ")+"]") != nil {
		t.caution("Not every column of the table has a name that hudigen takes, so the columns were not taken over.")
		return
	}
	t.answered[hudi.TableOwnSchema] = key
	t.firstColumns = !t.latestColumns
}
