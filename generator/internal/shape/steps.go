package shape

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/sqltext"
)

// Steps are SELECTs, each of which reads the one before.
type Steps []step

type step struct {
	name    string
	does    []string
	query   sqltext.Query // the team's transform, in place of columns and checks
	columns []string
	checks  []string
	// from is the FROM clause, with %s for the step before, if it is more than that.
	from string
	// feed fills in the blueprint of the step's name, in place of columns and checks.
	feed *feed
}

// Purpose says in a sentence what the steps do.
func (s Steps) Purpose() string {
	var does []string
	for _, st := range s {
		does = append(does, st.does...)
	}
	return words.Capital(words.And(does)) + "."
}

const commentWidth = 97

// SQL joins the steps into one query over the relation from, laid out for reading.
func (s Steps) SQL(from string) string {
	return s.join(from, step.commented)
}

func (st step) commented(from string) string {
	comment, sql := st.text(from)
	if comment == "" {
		return sql
	}
	return "-- " + strings.ReplaceAll(wordwrap.WrapString(comment, commentWidth), "\n", "\n-- ") + "\n" + sql
}

// OneLine is SQL for a properties file.
func (s Steps) OneLine(from string) string {
	sql := s.join(from, func(st step, from string) string {
		if !st.query.Empty() {
			return st.query.OneLine(from)
		}
		_, sql := st.text(from)
		return sql
	})
	return strings.Join(strings.Fields(strings.NewReplacer("(\n", "(", "\n)", ")").Replace(sql)), " ")
}

func (s Steps) join(from string, text func(step, string) string) string {
	var named []string
	for _, st := range s[:len(s)-1] {
		named = append(named, st.name+" AS (\n"+text(st, from)+"\n)")
		from = st.name
	}
	last := s[len(s)-1]
	switch {
	case len(named) == 0:
		return text(last, from)
	case !last.query.Empty():
		// The transform may open with a WITH of its own.
		named = append(named, last.name+" AS (\n"+text(last, from)+"\n)")
		return "WITH " + strings.Join(named, ", ") + "\nSELECT * FROM " + last.name
	}
	return "WITH " + strings.Join(named, ", ") + "\n" + text(last, from)
}

func (st step) text(from string) (comment, sql string) {
	if !st.query.Empty() {
		return "", st.query.Text(from)
	}
	if st.feed != nil {
		f := *st.feed
		f.From = from
		return sqltemplate.Commented("spark/"+st.name+".sql", f)
	}
	if st.from != "" {
		from = strings.Replace(st.from, "%s", from, 1)
	}
	sql = "SELECT " + strings.ReplaceAll(strings.Join(st.columns, ",\n"), "\n", "\n       ") + "\nFROM " + from
	if len(st.checks) > 0 {
		sql += "\nWHERE " + strings.Join(st.checks, "\n  AND ")
	}
	return "", sql
}
