// Package generator turns answers into a design, its findings and the files of
// a pipeline directory. It touches no terminal, clock, disk or network.
//
// The package serves the hudigen command and is not a stable API.
package generator

import (
	"errors"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/internal/render"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
)

// AnswersPath is the answers file's place in a pipeline directory.
const AnswersPath = render.AnswersPath

// File is one file of a pipeline directory.
type File = render.File

// Result is a derived design. As JSON it is the document that --json prints.
type Result struct {
	Design     Summary           `json:"design"`
	Resources  *sizing.Resources `json:"resources,omitempty"` // nil for Flink
	Properties map[string]string `json:"properties"`
	Findings   []q.Finding       `json:"findings"`

	// Ignored lists the answers that have no effect.
	Ignored q.Problems `json:"-"`
	// Unsupported lists the answers for which Render has no pipeline.
	Unsupported q.Problems `json:"-"`

	// Tables is nil unless the pipeline follows a whole database. It then has an ordinary result for each table, in the answers'
	// order. Design and Properties are empty, and each of Findings names the tables that have it.
	Tables []*Result `json:"-"`

	database *design.Database // nil for one table
	design   *design.Design   // nil for a database
	bundle   settings.Bundle
	plan     *plan.Pipeline
	lock     *lock.Lock // nil for a new table
}

// Derive designs a table. parsed is the error that reading the answers gave,
// if any; it is reported with all else that is wrong with them, as questionnaire.Problems.
func Derive(answers q.Answers, parsed error) (*Result, error) {
	if answers.IsDatabase() {
		return deriveDatabase(answers, parsed, nil)
	}
	return derive(answers, parsed, nil)
}

func derive(answers q.Answers, parsed error, past *design.Past) (*Result, error) {
	d := design.DeriveUnder(answers, past)
	bundle := settings.For(d)
	var adv q.Advisor = validator{past}
	if parsed == nil { // then Validate asks about no other answers than these
		adv = judged{d, bundle}
	}
	ignored, err := q.Validate(answers, adv, parsed)
	if err != nil {
		return nil, err
	}
	return &Result{
		Design: summarise(d), Resources: sizing.Of(d), Properties: bundle.Properties(), Findings: findings(d, bundle),
		Ignored: ignored, Unsupported: q.Locate(answers, d.Unsupported), design: d, bundle: bundle,
	}, nil
}

// Blocked reports whether an error finding stops generation.
func (r *Result) Blocked() bool {
	return slices.ContainsFunc(r.Findings, func(f q.Finding) bool { return f.Severity == q.Error })
}

// Open gives the warnings that nobody has accepted.
func (r *Result) Open() []q.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f q.Finding) bool { return f.Severity != q.Warning || f.Accepted })
}

// Render gives every file of the pipeline directory, sorted by path.
func (r *Result) Render() ([]File, error) {
	files, err := r.fromAnswers()
	if err != nil {
		return nil, err
	}
	at, _ := slices.BinarySearchFunc(files, AnswersPath, func(f File, path string) int { return strings.Compare(f.Path, path) })
	return slices.Insert(files, at, File{Path: AnswersPath, Data: r.given().Marshal(), Users: true}), nil
}

// fromAnswers gives every file but the answers themselves.
func (r *Result) fromAnswers() ([]File, error) {
	switch {
	case len(r.Unsupported) > 0:
		return nil, r.Unsupported
	case r.Blocked():
		return nil, errors.New("a design with an error finding has no pipeline")
	case r.database != nil:
		return render.DatabaseFiles(r.wholePlan(), r.Findings)
	}
	return render.Files(r.pipeline())
}

// pipeline gives the plan, which is built when it is first needed.
func (r *Result) pipeline() *plan.Pipeline {
	if r.plan == nil {
		r.plan = plan.Build(r.design, r.bundle, r.Findings)
	}
	return r.plan
}

// given gives the answers as the user stored them.
func (r *Result) given() q.Answers {
	if r.database != nil {
		return r.database.Given
	}
	return r.design.Given
}

// members gives a database's tables, or else the one table.
func (r *Result) members() []*Result {
	if r.database != nil {
		return r.Tables
	}
	return []*Result{r}
}

// Table gives the table's name as database.table, or a database's as database.*.
func (r *Result) Table() string {
	if r.database != nil {
		return r.Tables[0].design.Workload.Table.Database + ".*"
	}
	return r.design.FullName()
}

// Name gives the table's own name.
func (r *Result) Name() string { return r.design.Workload.Table.Name }

// RecordPath gives the decision record's place in the pipeline directory.
func (r *Result) RecordPath() string {
	if r.database != nil {
		return record.DatabasePath(r.database)
	}
	return record.Path(r.design)
}

// Headline gives the design in a few lines.
func (r *Result) Headline() []q.Figure {
	if r.database != nil {
		return record.DatabaseHeadline(r.database)
	}
	return record.Headline(r.design)
}

// Reasons gives each decision that bears on this table, with why.
func (r *Result) Reasons() []record.Reason {
	if r.database != nil {
		return record.DatabaseReasons(r.database)
	}
	return record.Reasons(r.design)
}

// SignOff lists what a reviewer must sign, in plain text.
func (r *Result) SignOff() []string {
	if r.database != nil {
		return record.DatabaseSignOff(r.database)
	}
	return record.SignOff(r.design)
}

// Sketch tells the workload as a Hudi table, one paragraph an entry. Of a database it tells the most usual table.
func (r *Result) Sketch() []string {
	if r.database != nil {
		return record.Sketch(r.database.Usual())
	}
	return record.Sketch(r.design)
}
