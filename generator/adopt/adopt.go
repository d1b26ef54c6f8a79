// Package adopt infers answers and one-way decisions from the configuration of
// a table that exists, and accounts for every setting of that configuration.
package adopt

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// ReadSchema gives the columns of an Avro schema, and notes on those that did not come through unchanged.
type ReadSchema func(text string) ([]column.Column, []string, error)

// Table is what a configuration shows of its table.
type Table struct {
	// SchemaFollows says that a schema file will give the answer columns, so the stored ones are not needed.
	SchemaFollows bool

	// Problems are the one-way decisions that cannot be known or cannot be kept.
	Problems q.Problems

	*evidence
	seen     *live.Table // nil unless the table itself is at hand
	given    q.Answers
	inferred q.Answers
	release  releases.Number

	// pins lacks what depends on the answers; see Past.
	pins       design.OneWay
	partitions []string
	keys       design.Keys
	merging    design.Merging
	stated     map[string]string
	indexKnown bool
	columns    []column.Column
	// latestColumns means that they are those of the latest commit.
	latestColumns bool

	// asked maps an answer that the configuration should have shown to the hint for giving it.
	asked map[q.Key]string
	// kept and answered say, by a setting's canonical name, where it went.
	kept     map[string]string
	answered map[string]q.Key
	cautions []string
	// What the files leave open, for doubts.
	indexUnseen, firstColumns bool
	transformers              []string
}

// Read finds the table in a scan. given are the user's own answers, which
// choose among several tables and fill in what the configuration leaves open.
func Read(scan config.Scan, given q.Answers, schema ReadSchema, look Look) (*Table, error) {
	jobs, err := choose(scan, given.Table.Name)
	if err != nil {
		return nil, err
	}
	t := &Table{
		evidence: newEvidence(jobs), given: given,
		stated: map[string]string{}, asked: map[q.Key]string{}, kept: map[string]string{}, answered: map[string]q.Key{},
	}
	if t.stored == nil && !t.wholeJob() {
		return nil, t.fragment()
	}
	if t.stored != nil && t.stored.Path.Text != "" && look != nil {
		if t.seen, err = look(t.stored.Path.Text); err != nil {
			return nil, err
		}
	}
	for _, step := range []func(){
		t.readRelease, t.readName, t.readVersion, t.readStorageFormat, t.readKeys, t.readMerging, t.readIndex,
		t.readWriter, t.readSource, t.readOperation, t.readCatalogs, t.readOperations, t.readHistory,
	} {
		step()
	}
	t.readColumns(schema)
	t.readLevels()
	return t, nil
}

const addStored = "add the table's .hoodie/hoodie.properties with another --from"

func (t *Table) fragment() error {
	problem := q.Problem{File: t.jobs[0].At.File, Message: "this is only a part of a job's settings, so the table's key, paths and type cannot be known", Fix: addStored}
	for _, job := range t.jobs {
		if len(job.Gaps) > 0 {
			problem.File, problem.Line = job.Gaps[0].At.File, job.Gaps[0].At.Line
			problem.Message = "some of the job's settings cannot be read here, so the table's key, paths and type cannot be known"
			break
		}
	}
	return q.Problems{problem}
}

// Answers gives the user's answers, with the inferred ones in their gaps.
func (t *Table) Answers() q.Answers {
	a := t.given.Clone()
	otherSource := a.Has(q.KeySourceKind) && t.inferred.Has(q.KeySourceKind) && a.Source.Kind != t.inferred.Source.Kind
	for _, key := range q.Keys() {
		if t.inferred.Has(key) && !a.Has(key) && (!otherSource || !strings.HasPrefix(string(key), "source.")) {
			_ = a.Set(key, t.inferred.Text(key)) // it was taken once already
		}
	}
	t.fillColumns(&a)
	if a.Has(q.KeySourceTransform) && !t.given.Has(q.KeySourceTransform) {
		plain := a.Clone()
		plain.Clear(q.KeySourceTransform)
		if settings.For(design.DeriveUnder(plain, t.Past(plain))).Properties()[hudi.TransformerSQL] == a.Source.Transform {
			return plain // the pipeline computes as much by itself
		}
	}
	return a
}

// answer infers one answer from some settings. A value that the answer cannot take is left to the user.
func (t *Table) answer(key q.Key, value string, from ...string) bool {
	if t.inferred.Set(key, value) != nil {
		return false
	}
	for _, name := range from {
		t.answered[name] = key
	}
	return true
}

// keep reads a setting that a one-way decision rests on. A doubt about it is a problem.
func (t *Table) keep(decision, name string, f fact) fact {
	t.kept[name] = decision
	if f.doubt != "" {
		t.problem(f.at, f.doubt+", and the "+decision+" depends on it", addStored+", or put the value in a copy of the file")
	}
	return f
}

func (t *Table) problem(at config.Place, message, fix string) {
	// A problem with no key would keep the missing answers from being named beside it.
	t.Problems = append(t.Problems, q.Problem{File: at.File, Line: at.Line, Key: "--from", Message: message, Fix: fix})
}

func (t *Table) cannotKeep(at config.Place, what string) {
	t.problem(at, "hudigen cannot write a table with "+what, "design a new table without --from, and copy the rows into it")
}

func (t *Table) caution(text string) {
	if !slices.Contains(t.cautions, text) {
		t.cautions = append(t.cautions, text)
	}
}

// quoted writes a text as one YAML value.
func quoted(text string) string {
	data, _ := json.Marshal(text) // any text can be written
	return string(data)
}

func list(names []string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = quoted(name)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
