package interview

import (
	"slices"
	"strings"
	"sync"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
)

type question struct{ q.Description }

// questions lists every question in file order.
var questions = sync.OnceValue(func() (all []question) {
	for _, key := range q.Keys() {
		all = append(all, question{q.About(key)})
	}
	return all
})

// find returns the question that a key names, and the entry if it names one of a map answer.
func find(key q.Key) (asked *question, entry string) {
	all := questions()
	for i := range all {
		if all[i].Key == key {
			return &all[i], ""
		}
		if entry, ok := strings.CutPrefix(string(key), string(all[i].Key)+"."); ok && all[i].Shape == asking.Map {
			return &all[i], entry
		}
	}
	return nil, ""
}

// labelOf gives a short noun phrase for the answer, for tables.
func labelOf(key q.Key) string {
	switch asked, entry := find(key); {
	case asked == nil:
		return string(key)
	case entry != "":
		return asked.Label + ": " + entry
	default:
		return asked.Label
	}
}

// chosen lists the values of an answer that is a choice or a list of choices.
func (asked *question) chosen(a q.Answers) []string {
	if asked.Shape != asking.One && asked.Shape != asking.Banded && asked.Shape != asking.Many {
		return nil
	}
	return a.Values(asked.Key)
}

// impossible reports whether the answer holds a choice that is not on offer.
func (asked *question) impossible(a q.Answers, standing q.Standing) bool {
	return slices.ContainsFunc(asked.chosen(a), func(value string) bool { return standing.Impossible[value] != "" })
}

// columns gives the answer to a question that asks for column definitions.
func (asked *question) columns(a q.Answers) []column.Column {
	if asked.Key == q.KeyTableColumns {
		return a.Table.Columns
	}
	return a.Columns
}
