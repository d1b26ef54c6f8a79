package design

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// Database is the design of a pipeline that follows many tables of one database.
type Database struct {
	// Given holds the answers as the user stored them.
	Given q.Answers
	// Tables has an ordinary design for each, in the answers' order. They agree on every answer whose scope is q.Shared,
	// but for the source's name, which is each one's topic.
	Tables []*Design
	// Retired holds what the lock remembers of tables that the answers no longer list.
	Retired map[string]*Past
}

// Usual gives the first table of the most common kind.
func (db *Database) Usual() *Design {
	type kind struct {
		archetype Archetype
		tableType TableType
		index     Index
	}
	of := func(d *Design) kind { return kind{d.Archetype, d.TableType, d.Index} }
	counts := map[kind]int{}
	for _, d := range db.Tables {
		counts[of(d)]++
	}
	return slices.MaxFunc(db.Tables, func(a, b *Design) int { return counts[of(a)] - counts[of(b)] })
}

// Whole gives the usual table's design under the pipeline's name, with the topics' prefix as its source.
func (db *Database) Whole() *Design {
	whole := *db.Usual()
	w := &whole.Workload
	w.Table.Name, w.Table.Description, w.Table.Owner, w.Source.Name = w.Name, db.Given.Table.Description, db.Given.Table.Owner, db.Given.Source.Name
	return &whole
}

// Clashes reports each table whose name a catalog would also have for a view of a merge-on-read one.
func (db *Database) Clashes() (conflicts []q.Conflict) {
	views := map[string]string{}
	for _, d := range db.Tables {
		if name := d.Workload.Table.Name; d.TableType == MergeOnRead && d.SyncsTo(q.CatalogHive, q.CatalogGlue) {
			views[strings.ToLower(name)+"_ro"], views[strings.ToLower(name)+"_rt"] = name, name
		}
	}
	for _, d := range db.Tables {
		name := d.Workload.Table.Name
		if other := views[strings.ToLower(name)]; other != "" && d.SyncsTo(q.CatalogHive, q.CatalogGlue) {
			conflicts = append(conflicts, q.Conflict{
				Key: q.KeyTables.Entry(name), Message: "the catalog also lists the merge-on-read table " + other + " under this name",
				Fix: "list " + d.Workload.Source.Table + " under another name, as its source.table",
			})
		}
	}
	return conflicts
}

// Log reports whether the table keeps each change of a database's table as a row.
func (d *Design) Log() bool { return !d.Mutable() && d.Workload.Source.Envelope != q.NoEnvelope }

// checkInDatabase keeps a database's table to what one connector and one job can serve.
func (d *Design) checkInDatabase() {
	s := d.Workload.Source
	if !d.Workload.InDatabase() {
		if err := q.CheckPlainTable(s.Table); err != nil && d.Workload.Has(q.KeySourceTable) {
			d.conflict(q.KeySourceTable, err.Error(), "list a table with another name under tables")
		}
		return
	}
	for _, choice := range q.About(q.KeySourceKind).Choices {
		if kind := q.SourceKind(choice.Value); !SourceOf(kind).KafkaClient && !SourceOf(kind).Listed {
			ruleOut(d, q.KeySourceKind, "a whole database comes through Debezium and Kafka, or as the files of DMS", kind)
		}
	}
	for _, choice := range q.About(q.KeySourceEnvelope).Choices {
		if envelope := q.Envelope(choice.Value); d.Source().KafkaClient && !envelope.Wrapped() || d.Source().Listed && envelope != q.DMS {
			ruleOut(d, q.KeySourceEnvelope, "a whole database comes in Debezium's own envelope on Kafka, or as the files of DMS", envelope)
		}
	}
	d.Standings[q.KeySourceEnvelope] = q.Standing{Required: true, Impossible: d.Standings[q.KeySourceEnvelope].Impossible}
	ruleOut(d, q.KeySourceStart, "a table's first turn would skip its snapshot", q.Latest)
	ruleOut(d, q.KeyIngestLanguage, "the job of a whole database is in Python", q.Scala)
}
