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
	q "example.com/hudigen/questionnaire"
)

// AnswersPath is the answers file's place in a pipeline directory.
const AnswersPath = render.AnswersPath

// File is one file of a pipeline directory.
type File = render.File

// Result is a derived design. As JSON it is the document that --json prints.
type Result struct {
	Design     Summary           `json:"design"`
	Properties map[string]string `json:"properties"`
	Findings   []q.Finding       `json:"findings"`

	// Ignored lists the answers that have no effect.
	Ignored q.Problems `json:"-"`
	// Unsupported lists the answers for which Render has no pipeline.
	Unsupported q.Problems `json:"-"`

	design *design.Design
	bundle settings.Bundle
	plan   *plan.Pipeline
	lock   *lock.Lock // nil for a new table
}

// Derive designs a table. parsed is the error that reading the answers gave,
// if any; it is reported with all else that is wrong with them, as questionnaire.Problems.
func Derive(answers q.Answers, parsed error) (*Result, error) {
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
		Design: summarise(d), Properties: bundle.Properties(), Findings: findings(d, bundle),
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
	return slices.Insert(files, at, File{Path: AnswersPath, Data: r.design.Given.Marshal(), Users: true}), nil
}

// fromAnswers gives every file but the answers themselves.
func (r *Result) fromAnswers() ([]File, error) {
	switch {
	case len(r.Unsupported) > 0:
		return nil, r.Unsupported
	case r.Blocked():
		return nil, errors.New("a design with an error finding has no pipeline")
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

// Table gives the table's name as database.table.
func (r *Result) Table() string { return r.design.FullName() }

// RecordPath gives the decision record's place in the pipeline directory.
func (r *Result) RecordPath() string { return record.Path(r.design) }

// Headline gives the design in a few lines.
func (r *Result) Headline() []q.Figure { return record.Headline(r.design) }

// Reasons gives each decision that bears on this table, with why.
func (r *Result) Reasons() []record.Reason { return record.Reasons(r.design) }

// SignOff lists what a reviewer must sign, in plain text.
func (r *Result) SignOff() []string { return record.SignOff(r.design) }

// Sketch tells the workload as a Hudi table, one paragraph an entry.
func (r *Result) Sketch() []string { return record.Sketch(r.design) }
