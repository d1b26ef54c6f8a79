package generator

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// Edit is a change that someone made to a generated file.
type Edit struct {
	Path string
	// Was is the file as it was generated or, where that cannot be told, as it would be now. Is has the edit.
	Was, Is string
	// Advice says where the edit belongs, and Sets holds the KEY=VALUE answers that would keep it.
	Advice, Sets []string
}

// edits explains the hand edits among the steps. earlier holds the files as they were generated, where that can be told.
func (r *Result) edits(steps []Step, earlier []File) []Edit {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.Drift != Edited })
	edits := make([]Edit, len(steps))
	for i, step := range steps {
		e := Edit{Path: step.Path}
		e.Is, e.Was = step.Texts()
		if at := slices.IndexFunc(earlier, func(f File) bool { return f.Path == step.Path }); at >= 0 {
			e.Was = string(lock.KeepTicks(step.Path, lock.Unix(earlier[at].Data), step.Found.Data))
		}
		switch _, known := r.lock.Files[step.Path]; {
		case step.Remove:
			e.Advice = []string{"This file is no longer generated. To keep it, give it another name."}
		case !known:
			e.Advice = []string{"hudigen did not write this file, and now needs its name. To keep it, give it another."}
		case step.Path == plan.BundlePath || step.Path == plan.AllWritersPath:
			r.members()[0].adviseOnSettings(&e)
		default:
			for _, t := range r.Tables {
				if step.Path == plan.TableSettingsDir+t.Name()+".properties" {
					t.adviseOnSettings(&e)
					for i, set := range e.Sets {
						e.Sets[i] = string(q.KeyTables.Entry(t.Name())) + "." + set
					}
				}
			}
		}
		if e.Advice == nil && e.Sets == nil {
			e.Advice = []string{home(step.Path)}
		}
		edits[i] = e
	}
	return edits
}

func (r *Result) adviseOnSettings(e *Edit) {
	was, is := hudi.ParseProperties(e.Was), hudi.ParseProperties(e.Is)
	both := maps.Clone(was)
	maps.Copy(both, is)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		old, had := was[key]
		value, has := is[key]
		entry := q.KeyProperties.Entry(key)
		owner, owned := settings.Owner(key)
		switch {
		case had && has && old == value:
		case owned:
			e.Advice = append(e.Advice, fmt.Sprintf("%s follows from the design: change the answer %s.", key, owner))
		case !has && r.design.Given.Has(entry):
			e.Advice = append(e.Advice, fmt.Sprintf("To do without %s, take it out of properties in %s.", key, AnswersPath))
		case !has:
			e.Advice = append(e.Advice, fmt.Sprintf("No answer removes %s. Give it another value under properties.", key))
		default:
			if refusal := r.refuses(entry, value); refusal != "" {
				e.Advice = append(e.Advice, fmt.Sprintf("No answer keeps %s: %s.", key, refusal))
			} else {
				e.Sets = append(e.Sets, string(entry)+"="+value)
			}
		}
	}
}

// refuses says why properties would not take a value, or "" if it would.
func (r *Result) refuses(entry q.Key, value string) string {
	var past *design.Past // nil for a database's new table
	if r.lock != nil {
		past = &r.lock.Past
	}
	answers := r.design.Given.Clone()
	if answers.Set(entry, value) != nil {
		return "it is not a well-formed setting"
	}
	for _, c := range settings.For(design.DeriveUnder(answers, past)).Conflicts {
		if c.Key == entry {
			return c.Message + "; " + c.Fix
		}
	}
	return ""
}

// homes says where an edit belongs, by the first pattern that matches the file's path.
var homes = []struct{ pattern, advice string }{
	{"docs/adr/*", "The team's own text goes in the answer notes, which ends the record. The answers status, table.owner and table.description fill in its head."},
	{"docs/*", "Only ticks are kept here. The team's own text goes in the answer notes, or in a file beside this one."},
	{"README.md", "The team's own text goes in the answer notes or table.description, or in a file beside this one."},
	{"conf/schemas/*", "The schema comes from the answer columns or, after a transform, table.columns."},
	{"conf/readers/*", "The answer reads.engines chooses these files. Keep a reader's further settings in its own configuration."},
	{plan.BundlePath, "The answer properties keeps further settings, but no comments or layout."},
	{"bin/*", "Memory, executors and jars go in the file env; see env.example. Hudi's settings go in the answer properties."},
	{"env.example", "Values go in a copy called env, which hudigen never touches."},
	{"conf/tables/*", "The answer properties of that table keeps further settings, but no comments or layout."},
	{"job/tables/*", "It comes from that table's answers, such as source.transform and columns."},
	{"job/*.sql", "The SQL comes from the answers source.transform and columns."},
	{"job/*", "Logic goes in the answer source.transform, or in the file of this directory that README.md marks as yours."},
	{".git*", "No answer keeps this. Put the lines in the file of the same name at the repository's root."},
}

func home(file string) string {
	for _, h := range homes {
		if matched, _ := path.Match(h.pattern, file); matched {
			return h.advice
		}
	}
	return "No answer keeps this. Put it in a file of your own beside " + path.Base(file) + ", which hudigen never touches."
}
