package jobplan

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Load says how existing data, which has the table's columns, becomes rows like the writer's.
type Load struct {
	// Columns has each declared column with its type, and Needed those that the data must have.
	Columns []Option
	Needed  []string
	// Renamed lets the data have the source's names.
	Renamed []shape.Renaming
	// StandIns has the SQL for a column that the data may lack, and Computed that for one it is always given.
	StandIns, Computed []Option
	DropsUndeclared    bool
	Checks             []string
	// Unique is the columns that no two rows may share, and Ordering tells the newest. Keyed is
	// the columns from which Hudi makes a row's directory and key. All three are SQL.
	Unique, Ordering, Keyed []string
	Partial                 bool
	// Marked is the condition of a row that deletes its key, and Deleted the list of such keys, if there is one.
	Marked  string
	Deleted *Deleted
	// Purge and Erasure are set if the program also has a task that needs them.
	Purge   *Purge
	Erasure *Erasure
	// Expiry is set if old rows are removed, and must stay out.
	Expiry *Expiry
	// KeyCheck is a query that a backfill's rows must pass, if there is one.
	KeyCheck string
	// Lacking is set if rows are appended, and so must be left out if the table has them.
	Lacking *Lacking
	// Blanks means that a backfill replaces whole rows, so a column that its data lacks would lose its values.
	Blanks bool
	// GuardsCheckpoint means that the writer stops at an empty checkpoint, so a rollback must not leave one.
	GuardsCheckpoint bool
	// Operation is a backfill's.
	Operation                  design.Operation
	OperationKey, RowWriterKey string
	// Options replace the bundle's, which are meant for the writer.
	Options []Option
}

// Lacking tells the rows that an append-only table has from those that it lacks.
type Lacking struct {
	// Key tells a row, as SQL. If there is none, the data's columns do, but for those in MadeUp.
	Key, MadeUp []string
	// AfterWriter means that a load may follow the writer's first run, and Waits that it must. InFolder lets it go first while SOURCE_PATH has no file.
	AfterWriter, Waits, InFolder bool
}

// Digest is SQL for what is compared of the struct _same.
func (Lacking) Digest() string { return sqltemplate.Text("digest", "_same") }

func lacking(d *design.Design) *Lacking {
	if !d.Appends() {
		return nil
	}
	l := &Lacking{
		MadeUp:      words.Distinct(d.SourcelessColumns(), design.Partitioning{Levels: d.Partitioning.Computed()}.Columns()),
		AfterWriter: d.LoadsAfterWriter(), Waits: !d.FromStream() || d.Workload.Source.Start != q.Latest, InFolder: d.Source().Listed,
	}
	if d.Workload.Source.Envelope == q.NoEnvelope && trustedKey(d) != nil { // a log of changes has many rows for a key
		key := slices.Clone(d.Merge.Key)
		for _, level := range d.Partitioning.Levels {
			if level.From != q.Arrival && !slices.Contains(d.SourcelessColumns(), level.Column) {
				key = append(key, level.Column)
			}
		}
		l.Key = shape.Paths(words.Distinct(key))
	}
	return l
}

// standIns has a value for each feed column that cannot be null, below any that a change carries.
var standIns = map[string]string{
	design.OperationColumn: "'r'", design.FlatDeletedColumn: "'false'", design.BinFileColumn: "''", "_event_seq": "'0.0'",
	design.OrderColumn: "0", design.LSNColumn: "0", design.BinPositionColumn: "0", design.OriginTimeColumn: "0", design.FlatTimeColumn: "0",
}

func standIn(c column.Column) Option {
	return Option{c.Name, "CAST(" + cmp.Or(standIns[c.Name], "NULL") + " AS " + c.Type.String() + ")"}
}

// ForLoad plans the first load and backfills of a Spark writer's table.
func ForLoad(d *design.Design) Load {
	m := d.Merge
	l := Load{
		DropsUndeclared: d.FixedSchema() && d.Rows.Written != nil, Ordering: shape.Paths(m.Ordering), Partial: m.Partial,
		Keyed: shape.Paths(words.Distinct(d.Partitioning.Columns(), m.Key)), Operation: d.Operation,
		OperationKey: hudi.Operation, RowWriterKey: hudi.RowWriter, Options: loadOptions(d), Renamed: shape.LoadRenamings(d),
		Lacking: lacking(d), Blanks: !d.Appends() && !m.Partial, GuardsCheckpoint: checkpointGuard(d) != nil,
		Purge: PurgeFor(d), Erasure: ErasureFor(d), Expiry: ExpiryFor(d),
	}
	switch {
	case d.Mutable():
		l.Unique = shape.Paths(m.Key)
	case len(m.Key) > 0 && d.Workload.Source.Envelope == q.NoEnvelope: // a log of changes has many rows for a key
		l.Unique = l.Keyed
	}
	if m.RemovesRows() {
		l.Marked = shape.Marked(m.Marker)
	}
	if l.Deleted = DeletedFor(d); l.Deleted != nil {
		l.Deleted.Filters, l.Deleted.Backfill = true, true
	}
	if d.ChecksKeys() {
		l.KeyCheck = shape.CheckKeys(d, Incoming)
	}
	l.planColumns(d)
	for _, name := range words.Distinct(m.Key, m.Ordering) {
		l.Checks = append(l.Checks, shape.Check(shape.Path(name)+" IS NOT NULL", "The column "+name+" is null"))
	}
	l.Checks = append(l.Checks, shape.CheckPartitions(d, shape.Check)...)
	return l
}

func (l *Load) planColumns(d *design.Design) {
	needed := words.Distinct(d.Merge.Key, d.Merge.Ordering, d.Partitioning.Columns())
	for _, c := range d.Rows.Written {
		l.Columns = append(l.Columns, Option{c.Name, c.Type.String()})
		if c.NotNull {
			needed = append(needed, c.Name)
		}
	}
	for _, c := range d.Rows.Feed {
		if _, kept := column.Find(d.Rows.Written, c.Name); kept || d.Rows.Written == nil && (d.Transform.Empty() || lineage.MayGive(d.Transform)(c.Name)) {
			l.StandIns = append(l.StandIns, standIn(c))
		}
	}
	for _, level := range d.Partitioning.Computed() {
		if level.From == q.Arrival { // which only the data can tell
			l.StandIns = append(l.StandIns, Option{level.Column, design.PartitionValue(level.Grain, "current_timestamp()")})
			continue
		}
		l.StandIns = append(l.StandIns, Option{level.Column, "NULL"})
		l.Computed = append(l.Computed, Option{level.Column, design.PartitionValue(level.Grain, sqltext.Name(level.From))})
		needed = append(needed, level.From)
	}
	if marker := d.Merge.Marker.Column; marker != "" && !l.standsIn(marker) && !slices.Contains(needed, marker) {
		if d.Rows.Written == nil { // its type cannot be told
			needed = append(needed, marker)
		} else {
			l.StandIns = append(l.StandIns, Option{marker, "NULL"})
		}
	}
	if d.Merge.ComputesDeleted {
		l.StandIns = append(l.StandIns, Option{design.DeletedColumn, "false"})
		l.Computed = append(l.Computed, Option{design.DeletedColumn, shape.Marked(d.Merge.Marker)})
	} else if d.DeletesLateRows() {
		l.StandIns = append(l.StandIns, Option{design.DeletedColumn, "false"})
	}
	for _, name := range needed {
		if top, _, _ := strings.Cut(name, "."); !l.standsIn(top) && !slices.Contains(l.Needed, top) {
			l.Needed = append(l.Needed, top)
		}
	}
}

func (l *Load) standsIn(name string) bool {
	return slices.ContainsFunc(l.StandIns, func(o Option) bool { return o.Name == name })
}

func loadOptions(d *design.Design) []Option {
	var options []Option
	if d.Workload.Operations.Metrics != q.NoMetrics { // they would pass for the writer's, and want its port
		options = append(options, Option{hudi.MetricsOn, "false"})
	}
	if d.Clustering == design.Async { // a plan would be left that nothing here runs
		options = append(options, Option{hudi.ClusterAsync, "false"})
	}
	if !d.Writer.Streamer() {
		return options
	}
	// The streamer is told these by flags.
	if d.TableType == design.MergeOnRead {
		options = append(options, Option{hudi.CompactInline, "false"})
	}
	if len(d.Catalogs) > 0 {
		options = append(options, Option{hudi.SyncEnable, "true"}, Option{hudi.SyncTools, settings.SyncTools(d)})
	}
	return options
}
