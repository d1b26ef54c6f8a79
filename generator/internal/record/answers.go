package record

import (
	"cmp"
	"slices"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Answer is one answer with what it means. All three parts are Markdown.
type Answer struct{ About, Value, Key string }

// elsewhere holds the answers that the record shows in another place.
var elsewhere = []q.Key{
	q.KeyVersion, q.KeyName, q.KeyDecided, q.KeyStatus, q.KeyNotes, q.KeyStage,
	q.KeyTableName, q.KeyTableDatabase, q.KeyTableDescription, q.KeyTableOwner, q.KeyTableTags, q.KeyTableColumns,
	q.KeyRuntimePlatform, q.KeyRuntimeScheduler, q.KeySourceTransform, q.KeyColumns, q.KeyOverrides, q.KeyAccept, q.KeyProperties,
}

// meanings say what each of the others is about. One that has none goes by its question's label.
var meanings = map[q.Key]string{
	q.KeyEngine:                 "Engine",
	q.KeyRuntimeHudi:            "The writer's Hudi release",
	q.KeyStorage:                "Storage",
	q.KeySourceKind:             "Source",
	q.KeySourceFormat:           "Its encoding",
	q.KeySourceEnvelope:         "How a change is wrapped",
	q.KeySourceName:             "The source's name",
	q.KeySourceTable:            "The database's table",
	q.KeySourceConnector:        "Whose connector feeds it",
	q.KeySourceDelivers:         "What a run brings",
	q.KeySourceStart:            "Where the first run starts",
	q.KeySourceCursor:           "The column that a pull advances on",
	q.KeySourceClass:            "The source's class",
	q.KeyIngestMode:             "How the writer runs",
	q.KeyIngestEvery:            "Time between commits",
	q.KeyIngestStyle:            "How the pipeline is written",
	q.KeyIngestLanguage:         "The job's language",
	q.KeyRecordsMutable:         "Rows change",
	q.KeyRecordsKey:             "What identifies a row",
	q.KeyRecordsOrdering:        "What tells the newer version",
	q.KeyRecordsUpdates:         "Where updates land",
	q.KeyRecordsLateBy:          "How late an update can be",
	q.KeyRecordsKeyOrder:        "The order of new keys",
	q.KeyRecordsKeySet:          "The set of keys",
	q.KeyRecordsKeyBytes:        "Bytes in a key",
	q.KeyRecordsDeletes:         "Deletes",
	q.KeyRecordsDeleteWhen:      "What marks a delete",
	q.KeyRecordsPartial:         "Updates carry only some columns",
	q.KeyRecordsBytes:           "Size of a row",
	q.KeySizeNow:                "Size today",
	q.KeySizeProjected:          "Size in three years",
	q.KeySizeRecordsNow:         "Rows today",
	q.KeySizeRecordsProjected:   "Rows in three years",
	q.KeySizeHistory:            "How far back the first load reaches",
	q.KeyReadsPatterns:          "Kinds of read",
	q.KeyReadsFilters:           "What queries filter on",
	q.KeyReadsLookback:          "How far back readers reach",
	q.KeyReadsEngines:           "Readers",
	q.KeyReadsOldestHudi:        "The oldest Hudi that must read it",
	q.KeyReadsCatalogs:          "Catalogs",
	q.KeyPartitionBy:            "Partitioning",
	q.KeyPartitionStable:        "A row stays in its partition",
	q.KeyPartitionBalanced:      "Partitions are of like size",
	q.KeyPartitionChangeLater:   "Another scheme is planned",
	q.KeyOperationsExperience:   "Experience with Hudi",
	q.KeyOperationsSmallFiles:   "What to do about small files",
	q.KeyOperationsOtherWriters: "Other writers",
	q.KeyOperationsLocks:        "Lock services that run already",
	q.KeyOperationsMetrics:      "Where metrics go",
}

// answers keeps apart what the team said, the defaults that it agreed to, and those that it never saw.
func answers(d *design.Design) (facts, agreed, assumed []Answer) {
	decisions := bearing(d)
	for _, key := range q.Keys() {
		about := cmp.Or(meanings[key], q.About(key).Label)
		origin, given := d.W.Origin(key)
		switch {
		case slices.Contains(elsewhere, key):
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
