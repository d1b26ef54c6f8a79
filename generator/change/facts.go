package change

import (
	"slices"
	"sync"
	"text/template"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/passage"
	q "example.com/hudigen/questionnaire"
)

var passages = sync.OnceValue(func() passage.Set { return passage.Parse("change/", template.FuncMap{"columns": list}) })

// facts is what a passage of blueprints/change can print or test.
type facts struct {
	// From has the table's one-way decisions, and To the new ones. A decision's own cost and steps get no more than these.
	From, To pins
	// Design is the new one.
	*design.Design

	Snapshots, DeliversChanges bool // each run brings the whole table; only what has changed
	StartsAtEnd                bool // a first run skips what the stream holds
	DeclaredRegistryAvro       bool // the source is Avro with a registry, and its columns are in the answers
	SourceTable                string
	ReordersMirror             bool // a feed's versions get another order, so the stored rows may be the wrong ones

	HasCompactor       bool
	OtherWriters       []q.OtherWriter
	SizeNow            q.Bytes
	ComputedPartitions []string // the partition columns that the job works out

	Readers, SyncedCatalogs, Lookback string
	ReadIncrementally                 bool

	// NewTableFor is the first decision whose change needs a new table, if any does.
	NewTableFor string
	// OwnSteps are those of the decision at hand, one a line.
	OwnSteps string
	// Breaking holds the changes to columns that break the table or its readers.
	Breaking []Group
	// Tables is for the steps of a whole database.
	Tables tableFacts
}

func factsOf(before *design.Past, d *design.Design) facts {
	from, source := before.OneWay, d.Workload.Source
	f := facts{
		From: from, To: d.OneWay(), Design: d,
		Snapshots: source.Delivers == q.Snapshot, DeliversChanges: source.Delivers == q.Changes, StartsAtEnd: source.Start == q.Latest,
		DeclaredRegistryAvro: source.Format == q.AvroRegistry && len(d.Workload.Columns) > 0, SourceTable: source.Table,
		ReordersMirror: (d.OrdersByFeed || d.Workload.InDatabase()) && !slices.Equal(from.Ordering, d.Merge.Ordering),
		HasCompactor:   d.Compaction == design.Standalone, OtherWriters: d.Workload.Operations.OtherWriters, SizeNow: d.Workload.Size.Now,
		ComputedPartitions: design.Partitioning{Levels: d.Partitioning.Computed()}.Columns(),
		Readers:            design.Join(d.Workload.Reads.Engines), SyncedCatalogs: design.Join(d.Catalogs),
		Lookback: q.FormatDuration(d.Retention.Lookback), ReadIncrementally: d.Reads(q.Incremental, q.ChangeFeed),
	}
	if changed := moved(f.From, f.To); len(changed) > 0 && !changed[0].inPlace {
		f.NewTableFor = changed[0].name
	}
	return f
}

func (f facts) text(name string) string    { return passages().Text(name, f) }
func (f facts) steps(name string) []string { return passage.Lines(f.text(name)) }

func (f facts) ToMergeOnRead() bool { return f.To.TableType == design.MergeOnRead }

// OrdersByOwnColumns reports whether the new ordering is by the team's columns, and not by one that the job adds.
func (f facts) OrdersByOwnColumns() bool {
	return len(f.To.Ordering) > 0 && f.To.Ordering[0] != design.OrderColumn
}

func (f facts) ColumnsNeedNewTable() bool {
	return slices.ContainsFunc(f.Breaking, func(g Group) bool { return slices.Contains(needNewTable, g.Name) })
}

// Names gives the Hudi keys, paths and phrases that other packages define.
func (facts) Names() names {
	return names{
		NullForMissing: hudi.NullForMissing, CSVByPosition: hudi.CSVByPosition, CloudOptions: hudi.CloudOptions,
		DebeziumPath: connector.DebeziumPath, SourceSQLPath: connector.SourceSQLPath, KeptSettings: connector.KeptSettings,
		DMSPath: connector.DMSPath, DMSRulesPath: connector.DMSRulesPath,
	}
}

type names struct {
	NullForMissing, CSVByPosition, CloudOptions                      string
	DebeziumPath, SourceSQLPath, KeptSettings, DMSPath, DMSRulesPath string
}
