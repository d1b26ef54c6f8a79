package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// Finding is something wrong with a table. Its message has the figure and the likely cause.
type Finding struct {
	ID       string     `json:"id"`
	Severity q.Severity `json:"severity"`
	Message  string     `json:"message"`
	Fix      string     `json:"fix"`
	// Command is what Fix says to run, if anything: a line of shell, or a CALL in Spark SQL.
	Command string `json:"command,omitempty"`
}

type rule struct {
	finding.Kind
	// test gives nil for a sound table.
	test func(*subject) *hit
}

type hit struct {
	message, fix, command string
	mild                  bool
}

func says(format string, values ...any) *hit { return &hit{message: fmt.Sprintf(format, values...)} }

func (h *hit) mend(format string, values ...any) *hit {
	h.fix = fmt.Sprintf(format, values...)
	return h
}

func (h *hit) by(command string) *hit {
	h.command = command
	return h
}

// mildIf gives the kind's milder severity.
func (h *hit) mildIf(mild bool) *hit {
	h.mild = mild
	return h
}

var tableUnreadable = finding.Error("table-unreadable", "The table's hoodie.properties is damaged, or names a table version that hudigen does not read. Nothing else is measured.")

func rules() []rule { return slices.Concat(damageRules, writerRules, upkeepRules, layoutRules) }

// Kinds lists every kind of finding about a live table.
func Kinds() []finding.Kind {
	kinds := []finding.Kind{tableUnreadable}
	for _, r := range rules() {
		kinds = append(kinds, r.Kind)
	}
	return kinds
}

func (s *subject) findings() []Finding {
	found := []Finding{}
	for _, r := range rules() {
		h := r.test(s)
		if h == nil {
			continue
		}
		f := Finding{r.ID, r.Severity, h.message, h.fix, h.command}
		if h.mild {
			f.Severity = r.Milder
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(gradeOf(b.Severity), gradeOf(a.Severity)) })
	return found
}

// inSparkSQL ends a fix whose command is a call.
const inSparkSQL = "in Spark SQL, with the writer's settings."

// call gives a call of one of Hudi's procedures on the table, with further arguments.
func (s *subject) call(procedure, more string) string {
	path := s.Path
	if strings.HasPrefix(path, "/") { // or a cluster would look on its default file system
		path = "file://" + path
	}
	return fmt.Sprintf("CALL %s(path => %s%s)", procedure, sqltext.Literal(path), more)
}

// script gives the command that starts the writer, if that is known.
func (s *subject) script() string { return cmp.Or(s.pipeline, &Pipeline{}).Script }
