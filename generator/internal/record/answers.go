package record

import (
	"cmp"
	"slices"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Answer is one answer with what it means. All three parts are Markdown.
type Answer struct{ About, Value, Key string }

// answers keeps apart what the team said, the defaults that it agreed to, and those that it never saw.
func answers(d *design.Design) (facts, agreed, assumed []Answer) {
	decisions := bearing(d)
	for _, key := range q.Keys() {
		question := q.About(key)
		about := cmp.Or(question.RecordLabel, question.Label)
		origin, given := d.W.Origin(key)
		switch {
		case question.ShownElsewhere:
		case given && origin.Agreed:
			agreed = append(agreed, Answer{about, Code(d.W.Text(key)), Code(key)})
		case given:
			facts = append(facts, Answer{about, Code(d.W.Text(key)), Code(key)})
		case isAssumed(d, key) && matters(d, key, decisions):
			assumed = append(assumed, Answer{about, Code(d.Standings[key].Default), Code(key)})
		}
	}
	return facts, agreed, assumed
}

// isAssumed reports whether a default stands in for an answer that could have changed something.
func isAssumed(d *design.Design, key q.Key) bool {
	standing := d.Standings[key]
	switch {
	case d.W.Has(key) || standing.Default == "" || standing.Moot:
		return false
	case key == q.KeyRecordsOrdering, key == q.KeyReadsCatalogs, key == q.KeyEngine:
		return false // worked out from other answers, and shown as decisions
	}
	return true
}

func matters(d *design.Design, key q.Key, decisions []design.Decision) bool {
	switch key {
	case q.KeyStorage, q.KeySourceTable, q.KeySourceStart, q.KeySourceDelivers, q.KeyIngestLanguage, q.KeyReadsPatterns, q.KeySizeProjected:
		return true
	case q.KeySizeHistory:
		return d.Partitioning.ByTime()
	}
	return slices.ContainsFunc(decisions, func(decision design.Decision) bool { return slices.Contains(grounds(d, decision), key) })
}

// unchecked lists the checks that lacked an answer to work on.
func unchecked(d *design.Design) []Point {
	w := d.W
	var list points
	list.add(!w.Has(q.KeySizeProjected), Code(q.KeySizeProjected),
		"whether the partitioning%s and the file sizes suit the real size.", either(d.Mutable(), ", the index", ""))
	list.add(len(w.Reads.Filters) == 0 && d.Partitioning.Partitioned(), Code(q.KeyReadsFilters), "whether queries can skip partitions.")
	list.add(!w.Has(q.KeyReadsEngines), Code(q.KeyReadsEngines), "whether every reader can find and open the table.")
	list.add(d.Mutable() && w.Records.LateBy == 0, Code(q.KeyRecordsLateBy), "whether late updates fall within the history that is kept.")
	named := len(d.Merge.Key) > 0 || d.Partitioning.Partitioned() || len(w.Reads.Filters) > 0
	list.add(d.Rows.Written == nil && named, Code(either(w.Source.Transform == "", string(q.KeyColumns), string(q.KeyTableColumns))),
		"whether the columns that this record names exist and have fitting types.")
	return list
}
