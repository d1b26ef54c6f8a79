package record

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

type readerFacts struct {
	Engines  []engine
	Names    string   // of the engines, as a list in words
	Stated   bool     // the team has said which they are, or that there are none
	Patterns []string // the kinds of read, in words
	Trino    int      // its version, or 0

	Incremental bool // some read only what has changed
	Filter      bool // the team has said which columns queries filter on

	Synced    []syncedTable
	SyncEvery span // beside a writer that stays up
	Purged    bool // an erasure or expiry removes the other formats of one of them

	// The catalogs that the writer syncs to.
	Catalogs                      []catalog
	CatalogsDecided               text // the decision's value
	Hive, Glue, BigQuery, DataHub bool
	Metastore                     bool // Hive's or Glue
	WantPolaris                   bool // which it cannot sync to
}

type catalog struct {
	ID   q.Catalog
	Name string
}

type engine struct {
	ID         q.Reader
	Name       string
	ByXTable   bool // it opens another format than Hudi
	Table      name // the one under which it reads best
	SkipsLogs  bool // so it lags until the next compaction
	Tested     bool // hudigen's tests read tables with it
	FindsTable bool // by its path, or in a catalog that the writer syncs to
}

// syncedTable is one that XTable gives another format.
type syncedTable struct {
	Database, Name name
	Folder         string // under TABLE_PATH, in a database
}

// InSnowflake gives the name under which it is found without quotes.
func (t syncedTable) InSnowflake() string {
	return strings.ToUpper(`"` + t.Database.Plain() + `"."` + t.Name.Plain() + `"`)
}

// sync lists those of the tables that XTable gives another format.
func (r *readerFacts) sync(inFolders bool, tables ...*design.Design) {
	r.Synced = nil
	for _, d := range tables {
		if t := d.Workload.Table; d.NeedsXTable() {
			r.Synced, r.Purged = append(r.Synced, syncedTable{name(t.Database), name(t.Name), words.Either(inFolders, t.Name, "")}), r.Purged || d.Purges()
		}
	}
}

func readersOf(d *design.Design) readerFacts {
	r := d.Workload.Reads
	catalogs, _ := d.Decision(design.DecideCatalogs)
	facts := readerFacts{
		Engines:  each(r.Engines, func(id q.Reader) engine { return engineOf(d, id) }),
		Names:    words.And(each(r.Engines, func(id q.Reader) string { return words.Readers[id] })),
		Patterns: each(r.Patterns, func(p q.Pattern) string { return patternNames[p] }),
		Catalogs: each(d.Catalogs, func(id q.Catalog) catalog { return catalog{id, catalogNames[id]} }), CatalogsDecided: text(catalogs.Value),
		Trino:  r.Trino,
		Stated: d.Workload.Has(q.KeyReadsEngines), Incremental: d.Reads(q.Incremental, q.ChangeFeed), Filter: len(r.Filters) > 0,
		Hive: d.SyncsTo(q.CatalogHive), Glue: d.SyncsTo(q.CatalogGlue), BigQuery: d.SyncsTo(q.CatalogBigQuery), DataHub: d.SyncsTo(q.DataHub),
		Metastore: d.SyncsTo(q.CatalogHive, q.CatalogGlue), WantPolaris: slices.Contains(r.Catalogs, q.Polaris),
	}
	facts.SyncEvery = span(d.SyncEvery())
	facts.sync(false, d)
	return facts
}

// viewSuffixes names the view of a merge-on-read table that an engine should query, if it needs one.
var viewSuffixes = map[q.Reader]string{q.ReaderHive: "_rt", q.Presto: "_rt", q.Athena: "_rt", q.Trino: "_ro", q.Redshift: "_ro"}

func engineOf(d *design.Design, id q.Reader) engine {
	e := engine{ID: id, Name: words.Readers[id], Table: name(d.Workload.Table.Name)}
	if d.TableType == design.MergeOnRead {
		e.Table += name(viewSuffixes[id])
		e.SkipsLogs = viewSuffixes[id] == "_ro" || id == q.ReaderBigQuery
	}
	e.Tested = id == q.Trino && d.TableType != design.MergeOnRead
	switch id {
	case q.ReaderSpark, q.ReaderFlink:
		e.FindsTable, e.Tested = true, true
	case q.Snowflake, q.Iceberg, q.Delta:
		e.FindsTable, e.ByXTable, e.Tested = true, true, id != q.Snowflake
	case q.Athena, q.Redshift:
		e.FindsTable = d.SyncsTo(q.CatalogGlue)
	case q.ReaderBigQuery:
		e.FindsTable = d.SyncsTo(q.CatalogBigQuery)
	default:
		e.FindsTable = d.SyncsTo(q.CatalogHive, q.CatalogGlue)
	}
	return e
}

// ReaderFiles gives the settings and queries of each engine that reads the table. Their comments are not wrapped yet.
func (f *Facts) ReaderFiles() (files []plan.File) {
	for _, f.Reader = range f.Readers.Engines {
		stem := "readers/" + string(f.Reader.ID)
		for _, own := range []string{stem + ".conf", stem + ".properties", stem + ".sql"} {
			if sharedPassages().Lookup(own) != nil {
				files = append(files, plan.File{Path: "conf/" + own, Text: f.Passage(own) + "\n"})
			}
		}
	}
	return files
}
