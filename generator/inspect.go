package generator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/inspect"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/live"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

// Whereabouts is how the user names a pipeline: its directory, and the NAME of its env.NAME, if any.
type Whereabouts struct{ Dir, Env string }

// PathVariable names the variable that holds the table's place. A database's tables are in folders of their names below it.
func (r *Result) PathVariable() string {
	if r.database != nil {
		return r.Tables[0].PathVariable()
	}
	return r.design.TablePathVariable().Name
}

// Inspect holds a live table to its record and lock. r is a pipeline that Open has read, or one of its Tables.
func (r *Result) Inspect(table *live.Table, now time.Time, at Whereabouts) *inspect.Report {
	script := shell.Word(strings.TrimPrefix(at.Dir+"/", "./") + plan.JobScript(r.design.Workload.Ingest.Job))
	if r.design.Workload.InDatabase() {
		script += " --table " + shell.Word(r.Name())
	}
	if at.Env != "" {
		script += " --env " + shell.Word(at.Env)
	}
	past := r.design.Past() // of a table that has been added to a database's answers, and is not in the lock yet
	if r.lock != nil {
		past = &r.lock.Past
	}
	report := inspect.Table(table, now, &inspect.Pipeline{Design: r.design, Settings: r.Properties, Lock: past.OneWay, Script: script})
	report.Update = r.update(report.Workload, past, at.Dir)
	return report
}

// update tries each stale answer on top of those before it, and marks as held those that a regeneration would refuse.
func (r *Result) update(workload []inspect.Answer, past *design.Past, dir string) *inspect.Update {
	updated, sets := r, ""
	for i, a := range workload {
		if !a.Stale {
			continue
		}
		answers := updated.design.Given.Clone()
		parsed := answers.Set(a.Key, a.Measured)
		trial, err := derive(answers, parsed, past)
		if workload[i].Held = refusal(past, trial, err); workload[i].Held == "" {
			if r.design.Workload.InDatabase() {
				a.Key = q.TableAnswers{Name: r.Name()}.Key(a.Key)
			}
			updated, sets = trial, sets+" --set "+string(a.Key)+"="+shell.Word(a.Measured)
		}
	}
	if updated == r {
		return nil
	}
	update := &inspect.Update{Command: "hudigen regen " + shell.Word(dir) + sets, Changes: []string{}}
	for _, c := range change.Between(r.design.Past(), updated.design) {
		update.Changes = append(update.Changes, fmt.Sprintf("The %s goes from %s to %s, because %s.", c.Name, c.From, c.To, c.Because))
	}
	for _, f := range slices.Concat(updated.Open(), updated.Pinned()) {
		if !slices.ContainsFunc(r.Findings, func(had q.Finding) bool { return had.ID == f.ID }) {
			update.Changes = append(update.Changes, fmt.Sprintf("It raises the %s %s: %s", f.Severity, f.ID, f.Message))
		}
	}
	return update
}

// refusal says why a regeneration would not take a design, or is empty.
func refusal(past *design.Past, trial *Result, err error) string {
	switch {
	case err != nil:
		return q.AsProblems(err)[0].Message
	case len(trial.Unsupported) > 0:
		return trial.Unsupported[0].Message
	case trial.Blocked():
		return "it raises the error " + trial.Findings[0].ID
	case change.Moves(past, trial.design):
		moved := change.Between(past, trial.design)[0]
		return fmt.Sprintf("it moves the %s from %s to %s, which is a one-way decision", moved.Name, moved.From, moved.To)
	}
	return ""
}
