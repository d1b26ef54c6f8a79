package generator

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/internal/rules"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// deriveDatabase designs each table as it would a pipeline of that table alone. held is nil for a new pipeline.
func deriveDatabase(answers q.Answers, parsed error, held *lock.Lock) (*Result, error) {
	if parsed != nil { // what follows from an answer that could not be read would be said for every table
		return nil, q.AsProblems(parsed)
	}
	if problems := answers.CheckTables(); len(problems) > 0 {
		return nil, problems
	}
	r := &Result{database: &design.Database{Given: answers}, lock: held}
	faults, ignored, unsupported := gathering{answers: answers}, gathering{answers: answers}, gathering{answers: answers}
	var locks []*lock.Lock
	locks, r.database.Retired = held.Split(answers.Tables)
	for i, t := range answers.Tables {
		var past *design.Past
		if locks[i] != nil {
			past = &locks[i].Past
		}
		table, err := derive(answers.Expand(t), nil, past)
		if err != nil {
			faults.add(t, q.AsProblems(err))
			continue
		}
		table.lock = locks[i]
		r.Tables, r.database.Tables = append(r.Tables, table), append(r.database.Tables, table.design)
		ignored.add(t, table.Ignored)
		unsupported.add(t, table.Unsupported)
	}
	if problems := faults.ofAny(); len(problems) > 0 {
		return nil, problems
	}
	if problems := q.Locate(answers, r.database.Clashes()); len(problems) > 0 {
		return nil, problems
	}
	r.Resources = sizing.OfDatabase(r.database)
	r.Ignored, r.Unsupported, r.Findings = ignored.ofAllThatShare(), unsupported.ofAny(), mergedFindings(r.Tables)
	r.Findings = finding.BySeverity(append(r.Findings, rules.CheckRound(r.database, r.Resources, r.Findings)...))
	if held != nil && answers.Name == "" {
		return nil, q.Locate(answers, []q.Conflict{{Key: q.KeyName, Message: "a database's connector and job are named by it", Fix: "put it back"}})
	}
	return r, nil
}

// gathering collects the tables' problems, so that one with a shared answer is said once.
type gathering struct {
	answers  q.Answers
	problems q.Problems
	tables   map[q.Problem][]string // of each problem with a shared answer
}

func (g *gathering) add(t q.TableAnswers, problems q.Problems) {
	for _, p := range problems {
		if q.ScopeOf(p.Key) == q.OfOneTable || t.Own.Has(p.Key) {
			if origin, _ := g.answers.Origin(t.Key("")); p.Line == 0 && !t.Own.Has(p.Key) {
				p.Line = origin.Line
			}
			p.Key = t.Key(p.Key)
			g.problems = append(g.problems, p)
			continue
		}
		if g.tables == nil {
			g.tables = map[q.Problem][]string{}
		}
		if g.tables[p] == nil {
			g.problems = append(g.problems, p)
		}
		g.tables[p] = append(g.tables[p], t.Name)
	}
}

// mostProblems is where a list of them stops. Nobody reads on.
const mostProblems = 20

// ofAny gives every problem. One with a shared answer names its tables, unless all have it.
func (g *gathering) ofAny() q.Problems {
	problems := slices.Clone(g.problems[:min(len(g.problems), mostProblems)])
	for i, p := range problems {
		if names := g.tables[p]; names != nil && len(names) < len(g.answers.Tables) {
			problems[i].Message = "for " + words.Some(names) + ", " + p.Message
			if q.ScopeOf(p.Key) == q.Either {
				problems[i].Fix += "; a table can have its own, as " + string(q.TableAnswers{Name: names[0]}.Key(p.Key))
			}
		}
	}
	if more := len(g.problems) - len(problems); more > 0 {
		problems = append(problems, q.Problem{File: problems[0].File, Key: q.KeyTables, Message: "other tables have " + words.Counted(more, "more problem"), Fix: "correct those above first"})
	}
	return problems
}

// ofAllThatShare leaves out each problem with a shared answer that some table which takes that answer does not have.
func (g *gathering) ofAllThatShare() (problems q.Problems) {
	counts := map[q.Key]int{}
	for p, names := range g.tables {
		counts[p.Key] += len(names)
	}
	for _, p := range g.problems {
		takers := 0
		for _, t := range g.answers.Tables {
			if g.tables[p] == nil {
				break
			} else if !t.Own.Has(p.Key) {
				takers++
			}
		}
		if g.tables[p] == nil || counts[p.Key] == takers {
			problems = append(problems, p)
			delete(counts, p.Key)
		}
	}
	return problems
}

// mergedFindings says each finding once, with the tables that have it. Where their messages differ, the first stands for all.
func mergedFindings(tables []*Result) []q.Finding {
	type kind struct {
		id       string
		severity q.Severity
		accepted bool
	}
	merged, places, differs := []q.Finding{}, map[kind]int{}, map[int]bool{}
	for _, table := range tables {
		for _, f := range table.Findings {
			i, seen := places[kind{f.ID, f.Severity, f.Accepted}]
			if !seen {
				i, merged = len(merged), append(merged, f)
				places[kind{f.ID, f.Severity, f.Accepted}] = i
			}
			switch m := &merged[i]; {
			case !seen || m.Tables[len(m.Tables)-1] != table.Name():
				m.Tables, differs[i] = append(m.Tables, table.Name()), differs[i] || m.Message != f.Message
			case len(m.Tables) == 1:
				m.Message += " " + f.Message
			}
		}
	}
	for i, f := range merged {
		switch {
		case differs[i]:
			merged[i].Message = f.Tables[0] + ": " + f.Message + " Likewise " + words.Some(f.Tables[1:]) + "."
		case len(f.Tables) < len(tables):
			merged[i].Message = words.Some(f.Tables) + ": " + f.Message
		}
	}
	return append([]q.Finding{}, finding.BySeverity(merged)...)
}

// adviseOnShared goes by the table for which most is asked: one with a key, whose size nobody has given.
func (a Advisor) adviseOnShared(answers q.Answers) q.Advice {
	needs := func(t q.TableAnswers) (weight int) {
		if !t.Own.IsMeasured() && !t.Own.Has(q.KeySizeProjected) {
			weight++
		}
		if len(t.Own.Records.Key) > 0 {
			weight += 2
		}
		return weight
	}
	t := slices.MaxFunc(answers.Tables, func(a, b q.TableAnswers) int { return needs(a) - needs(b) })
	advice := a.Advise(answers.Expand(t))
	for _, key := range q.Keys() {
		if q.ScopeOf(key) == q.OfOneTable {
			advice.Standings[key] = q.Standing{Idle: "each table has its own"}
		} else if standing := advice.Standings[key]; key == q.KeyRecordsMutable || t.Own.Has(key) {
			standing.Required, standing.Moot = false, true
			advice.Standings[key] = standing
		}
	}
	if slices.ContainsFunc(answers.Tables, func(t q.TableAnswers) bool { return needs(t)%2 == 1 }) && answers.Stage.AtLeast(q.Production) {
		advice.Standings[q.KeySizeProjected] = q.Standing{Required: true}
	}
	advice.Conflicts = slices.DeleteFunc(advice.Conflicts, func(c q.Conflict) bool { return q.ScopeOf(c.Key) == q.OfOneTable || t.Own.Has(c.Key) })
	advice.Columns = nil
	return advice
}

// wholePlan is pipeline for a database.
func (r *Result) wholePlan() *plan.Database {
	plans := make([]*plan.Pipeline, len(r.Tables))
	for i, table := range r.Tables {
		plans[i] = table.pipeline()
	}
	return plan.BuildDatabase(r.database, plans)
}

// Rows gives a database's tables in plain text, with a row of headings first.
func (r *Result) Rows() [][]string { return record.DatabaseRows(r.database) }

// MarshalJSON gives a database as its findings and its tables, each with what a pipeline of that table alone has.
func (r *Result) MarshalJSON() ([]byte, error) {
	type one Result
	type table struct {
		Name   string `json:"name"`
		Source string `json:"source"`
		Job    string `json:"job,omitempty"`
		*one
	}
	var document any = (*one)(r)
	if r.database != nil {
		tables := make([]table, len(r.Tables))
		for i, t := range r.Tables {
			tables[i] = table{t.Name(), t.design.Workload.Source.Table, t.design.Workload.Ingest.Job, (*one)(t)}
		}
		document = map[string]any{"tables": tables, "resources": r.Resources, "findings": r.Findings}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document)
	return []byte(text.String()), err
}
