package design

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Past is what the lock remembers of a design.
type Past struct {
	OneWay   OneWay    `yaml:"one_way"`
	Rewrites []Rewrite `yaml:"rewrites,omitempty"`
	Adopted  *Adopted  `yaml:"adopted,omitempty"`
	// DeletesMissing means that the table has been kept equal to its source, so that it holds no history to lose.
	DeletesMissing bool `yaml:"deletes_missing_rows,omitempty"`
	// MayHoldEscapes means that partitions were written before the job stopped at values that a path escapes.
	MayHoldEscapes bool `yaml:"partitions_unchecked,omitempty"`
	// Decisions holds the value of each decision that is free to change.
	Decisions map[q.DecisionName]string `yaml:"decisions"`
	Basis     Basis                     `yaml:",inline"`
	// Columns are what a later change to them is judged against.
	Columns Declared `yaml:"columns,omitempty"`
	// Traced stands in for Columns behind a transform whose result is not declared.
	Traced Declared `yaml:"traced_columns,omitempty"`
}

// Rewrite is a change to a one-way decision that the team allowed. All its text is plain.
type Rewrite struct {
	Decision string   `yaml:"decision"`
	From     string   `yaml:"from"`
	To       string   `yaml:"to"`
	Reason   string   `yaml:"reason"`
	Steps    []string `yaml:"steps"`
}

// Basis is as much of the answers as a decision can rest on. Its size does not follow the number of columns.
type Basis struct {
	// Answers holds each answer as --set takes it; of an override its value, and of a long answer a digest.
	Answers map[q.Key]string `yaml:"answers"`
	// ColumnTypes holds the types of the columns that the partitioning looks at.
	ColumnTypes map[string]column.Kind `yaml:"column_types,omitempty"`
}

// digestedAnswers are the answers that have no bound.
var digestedAnswers = []q.Key{q.KeyColumns, q.KeyTableColumns, q.KeySourceTransform}

// IsLong reports whether a Basis has only a digest of the answer.
func IsLong(key q.Key) bool { return slices.Contains(digestedAnswers, key) }

// Past gives what the lock is to remember of this design.
func (d *Design) Past() *Past {
	p := &Past{OneWay: d.OneWay(), Rewrites: d.Rewrites, Adopted: d.Adopted, Decisions: map[q.DecisionName]string{}, Basis: d.Basis(), Columns: d.Declared()}
	p.Traced, p.DeletesMissing, p.MayHoldEscapes = d.TracedPins(), d.DeletesMissing() || d.LosesUnloggedRows(), d.MayHoldEscapes()
	for _, decision := range d.Decisions {
		if !slices.Contains(pinnedDecisions, decision.Name) {
			p.Decisions[decision.Name] = decision.Value
		}
	}
	return p
}

// Basis gives the answers that the design rests on.
func (d *Design) Basis() Basis {
	if d.basis != nil {
		return *d.basis
	}
	a := d.Given
	b := Basis{Answers: map[q.Key]string{}, ColumnTypes: map[string]column.Kind{}}
	for _, key := range q.Keys() {
		if a.Has(key) && key != q.KeyOverrides && !IsLong(key) && !q.About(key).OutOfLock {
			b.Answers[key] = a.Text(key)
		}
	}
	for key, text := range map[q.Key]string{
		q.KeyColumns: namesAndTypes(a.Columns), q.KeyTableColumns: namesAndTypes(a.Table.Columns), q.KeySourceTransform: a.Source.Transform,
	} {
		if a.Has(key) {
			b.Answers[key] = fmt.Sprintf("sha256:%.8x", sha256.Sum256([]byte(text)))
		}
	}
	for name, override := range a.Overrides {
		b.Answers[q.KeyOverrides.Entry(string(name))] = override.Value
	}
	names := slices.Clone(a.Reads.Filters[:min(1, len(a.Reads.Filters))])
	for _, level := range a.Partition.By.Levels {
		names = append(names, level.Column, level.From)
	}
	for _, name := range names {
		if kind := d.kindOf(name); kind != "" {
			b.ColumnTypes[name] = kind
		}
	}
	d.basis = &b
	return b
}

func namesAndTypes(columns []column.Column) string {
	var text strings.Builder
	for _, c := range columns {
		text.WriteString(c.Name + " " + c.Type.String() + "\n")
	}
	return text.String()
}

// Changed lists the answers that differ in a later basis, by name.
func (b Basis) Changed(later Basis) []q.Key {
	both := map[q.Key]string{}
	maps.Copy(both, b.Answers)
	maps.Copy(both, later.Answers)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(key q.Key) bool { return b.Answers[key] == later.Answers[key] })
}

// Restore gives a copy of the answers in which those named are as b has them. Long answers stay as they are.
func (b Basis) Restore(answers q.Answers, keys ...q.Key) q.Answers {
	answers = answers.Clone()
	for _, key := range slices.DeleteFunc(slices.Clone(keys), IsLong) {
		text, had := b.Answers[key]
		if strings.HasPrefix(string(key), string(q.KeyOverrides)) && had {
			if !answers.Has(key) {
				_ = answers.Set(key.Entry("reason"), "An earlier override.")
			}
			key = key.Entry("value")
		}
		// A value that this release no longer takes counts as not given.
		if !had || answers.Set(key, text) != nil {
			answers.Clear(key)
		}
	}
	return answers
}
