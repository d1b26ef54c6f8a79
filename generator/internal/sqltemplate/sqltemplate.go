// Package sqltemplate fills in the SQL that is kept in blueprints/sql, and what a job says when that SQL stops it.
package sqltemplate

import (
	"strings"
	"sync"
	"text/template"

	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/generator/sqltext"
)

// StopPrefix opens the message with which a job refuses a batch.
const StopPrefix = "Nothing was written: "

var (
	passages passage.Set
	parsed   sync.Once
)

// parse reads every blueprint of the folder. Its README.md describes the functions.
func parse() {
	passages = passage.Parse("sql/", template.FuncMap{
		"include": Text, "says": says, "stop": Stop, "stopPrefix": func() string { return StopPrefix },
		"sql": sqltext.Literal, "flinkSQL": sqltext.FlinkLiteral, "sqlName": sqltext.Name, "lower": strings.ToLower,
		"hang": func(by int, lines string) string {
			return strings.ReplaceAll(lines, "\n", "\n"+strings.Repeat(" ", by))
		},
	})
}

// Set gives the blueprints, parsed.
func Set() passage.Set {
	parsed.Do(parse)
	return passages
}

// Text fills in a blueprint, by its path within the folder, or a part that one defines.
func Text(name string, data any) string { return Set().Text(name, data) }

func says(cause string) string { return Text(cause, nil) }

// Stop gives the whole message for one of the causes in stops.tmpl.
func Stop(cause string) string { return StopPrefix + says(cause) }

// Commented is Text for a SELECT whose first line may be a comment. It gives that apart, for the caller to wrap or leave out.
func Commented(name string, data any) (comment, sql string) {
	sql = Text(name, data)
	if rest, commented := strings.CutPrefix(sql, "-- "); commented {
		comment, sql, _ = strings.Cut(rest, "\n")
	}
	return comment, sql
}
