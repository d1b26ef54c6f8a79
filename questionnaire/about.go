package questionnaire

import (
	"cmp"
	"slices"

	"example.com/hudigen/questionnaire/internal/asking"
)

// Description is what can be said of an answer, whatever the workload.
type Description struct {
	Key   Key
	Label string
	// Prompt is empty if the interview never asks.
	Prompt, Help string
	// Choices are all the values, unless Example gives a right one: then they are the usual ones.
	Choices []Choice
	Example string
	// Many means that any number of the choices may be given.
	Many bool
	// RecordLabel replaces Label in the decision record's tables of answers.
	RecordLabel string
	// ShownElsewhere keeps the answer out of those tables, since the record has another place for it.
	ShownElsewhere bool
	// OutOfLock marks an answer that no decision reads, so that the lock need not remember it.
	OutOfLock bool

	// The rest is for the interview, and means what it does in a question.
	Shape           asking.Shape
	Round           asking.Round
	After, Concerns Key
	Skip, None      string
}

// Choice is a value with its plain description.
type Choice struct{ Value, Means string }

// About describes one of Keys.
func About(key Key) Description {
	q, _ := find(key)
	if q == nil {
		return Description{}
	}
	about := Description{
		Key: q.key, Label: q.label, Prompt: q.prompt, Help: q.help, Example: q.example, Many: q.shape == asking.Many,
		Shape: q.shape, Round: q.round, After: q.after, Concerns: q.about, Skip: q.skip, None: q.none,
		RecordLabel: q.recordLabel, ShownElsewhere: q.shownElsewhere, OutOfLock: q.outOfLock,
	}
	switch q.shape {
	case asking.One, asking.Many:
		about.Example = ""
	case asking.Scheme:
		about.Example = "auto, [] or [{column: order_date, grain: day}]"
	case asking.Map:
		about.Example = "{NAME: " + cmp.Or(q.example, "TEXT") + "}"
	}
	about.Choices = described(q.choices)
	return about
}

// Grains lists how much time a level of partitions may cover.
func Grains() []Choice { return described(oneOf(grains...).choices) }

// Actions lists what another writer may do.
func Actions() []Choice { return described(oneOf(actions...).choices) }

func described(choices []choice) (all []Choice) {
	for _, c := range choices {
		all = append(all, Choice{c.value, c.means})
	}
	return all
}

// Overridable reports whether the answers may override the decision.
func (name DecisionName) Overridable() bool { return slices.Contains(overridable, string(name)) }
