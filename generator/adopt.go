package generator

import (
	"errors"
	"slices"

	"example.com/hudigen/generator/adopt"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Adoption is a table that exists, as its configuration shows it.
type Adoption struct{ *adopt.Table }

// Infer finds the table in a scan. given are the user's own answers, and
// schema reads the Avro schema that a table stores. The error is a questionnaire.Problems, or that of look.
func Infer(scan config.Scan, given q.Answers, schema adopt.ReadSchema, look adopt.Look) (*Adoption, error) {
	table, err := adopt.Read(scan, given, schema, look)
	if err != nil {
		return nil, err
	}
	return &Adoption{table}, nil
}

// Contradictions gives the answers that would move a one-way decision of the table.
func (a *Adoption) Contradictions(answers q.Answers) q.Problems {
	past := a.Past(answers)
	return q.Locate(answers, a.Table.Contradictions(design.DeriveUnder(answers, past), past))
}

// Advise implements questionnaire.Advisor.
func (a *Adoption) Advise(answers q.Answers) q.Advice {
	past := a.Past(answers)
	return a.amend(Advisor{past: past}.Advise(answers), design.DeriveUnder(answers, past), past)
}

func (a *Adoption) amend(advice q.Advice, d *design.Design, past *design.Past) q.Advice {
	a.Require(advice.Standings)
	advice.Conflicts = slices.Concat(a.Table.Contradictions(d, past), a.Obstacles(d, past), advice.Conflicts)
	return advice
}

// adoptionValidator is to an Adoption what validator is to Advisor.
type adoptionValidator struct{ *Adoption }

func (v adoptionValidator) Advise(answers q.Answers) q.Advice {
	past := v.Past(answers)
	d := design.DeriveUnder(answers, past)
	return v.amend(judge(d), d, past)
}

// Derive is the package's Derive, under the table's one-way decisions. It adds the settings that can be carried to the answers.
func (a *Adoption) Derive(answers q.Answers, parsed error) (*Result, error) {
	if answers.IsDatabase() {
		return nil, q.Locate(answers, []q.Conflict{{Key: q.KeyTables, Message: "only one table can be adopted at a time", Fix: "remove tables"}})
	}
	if len(a.Problems) > 0 {
		parsed = errors.Join(parsed, a.Problems)
	}
	if _, err := q.Validate(answers, adoptionValidator{a}, parsed); err != nil {
		return nil, err
	}
	answers, past := a.Settle(answers)
	return derive(answers, nil, past)
}

// Account is what became of an adopted configuration.
type Account struct {
	Carried, Replaced int
	// LeftOut names each setting that the pipeline lacks, with why.
	LeftOut []q.Figure
	// Cautions are what to do before the first run.
	Cautions []string
}

// Account is zero unless the table was adopted.
func (r *Result) Account() (account Account) {
	if r.database != nil || r.design.Adopted == nil {
		return account
	}
	account.Cautions = r.design.Adopted.Cautions
	for _, f := range r.design.Adopted.Settings {
		switch f.Outcome {
		case design.Carried:
			account.Carried++
		case design.Replaced:
			account.Replaced++
		default:
			account.LeftOut = append(account.LeftOut, q.Figure{Label: f.Key, Value: f.How})
		}
	}
	return account
}
