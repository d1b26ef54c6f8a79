package record

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

type readerFacts struct {
	Engines []engine
	Names   string // of the engines, as a list in words

	Incremental bool // some read only what has changed
	Filter      bool // the team has said which columns queries filter on

	// The catalogs that the writer syncs to.
	Hive, Glue, BigQuery, DataHub bool
	Metastore                     bool // Hive's or Glue
	WantPolaris                   bool // which it cannot sync to
}

type engine struct {
	Name        string
	NeedsFormat string // the table format that it opens in place of Hudi, if any
	FindsTable  bool   // by its path, or in a catalog that the writer syncs to
}

var convertedTo = map[q.Reader]string{q.Snowflake: "Iceberg", q.Iceberg: "Iceberg", q.Delta: "Delta"}

func readersOf(d *design.Design) readerFacts {
	r := d.W.Reads
	return readerFacts{
		Engines:     each(r.Engines, func(id q.Reader) engine { return engineOf(d, id) }),
		Names:       words.And(each(r.Engines, func(id q.Reader) string { return words.Readers[id] })),
		Incremental: d.Reads(q.Incremental, q.ChangeFeed), Filter: len(r.Filters) > 0,
		Hive: d.SyncsTo(q.CatalogHive), Glue: d.SyncsTo(q.CatalogGlue), BigQuery: d.SyncsTo(q.CatalogBigQuery), DataHub: d.SyncsTo(q.DataHub),
		Metastore: d.SyncsTo(q.CatalogHive, q.CatalogGlue), WantPolaris: slices.Contains(r.Catalogs, q.Polaris),
	}
}

func engineOf(d *design.Design, id q.Reader) engine {
	return engine{Name: words.Readers[id], NeedsFormat: convertedTo[id], FindsTable: findsTable(d, id)}
}
