package design

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// pinnedDecisions are the decisions that OneWay holds.
var pinnedDecisions = []q.DecisionName{
	DecidePartitioning, DecideMerging, q.DecideTableVersion, q.DecideTableType, q.DecideIndex,
	q.DecideBuckets, q.DecideIndexFileGroups, q.DecideMetaFields, q.DecideFileFormat,
}

// KeyGenerator is how Hudi builds a row's key and partition path.
type KeyGenerator string

// The key generators.
const (
	NonpartitionedKeys KeyGenerator = "nonpartitioned"
	SimpleKeys         KeyGenerator = "simple"
	ComplexKeys        KeyGenerator = "complex"
)

// MergeMode is how Hudi picks between two versions of a row.
type MergeMode string

// The merge modes. Partial updates and Debezium's payload also merge by event time.
const (
	ByCommitTime MergeMode = "commit-time"
	ByEventTime  MergeMode = "event-time"
)

// OneWay holds the decisions that the table's stored files depend on. The lock file pins them.
type OneWay struct {
	TableName      string       `yaml:"table_name"`
	TableType      TableType    `yaml:"table_type"`
	TableVersion   int          `yaml:"table_version"`
	Key            []string     `yaml:"key,flow"`
	KeyGenerator   KeyGenerator `yaml:"key_generator"`
	KeyEncoding    string       `yaml:"key_encoding"`
	Ordering       []string     `yaml:"ordering,flow"`
	MergeMode      MergeMode    `yaml:"merge_mode"`
	Payload        string       `yaml:"payload,omitempty"` // only of an adopted table
	PartialUpdates bool         `yaml:"partial_updates"`
	DeleteMarker   string       `yaml:"delete_marker"`
	Partitioning   Levels       `yaml:"partitioning"`
	PathStyle      string       `yaml:"path_style"`
	// Index is one-way only if it is a bucket or a record index.
	Index           Index      `yaml:"index"`
	Buckets         int64      `yaml:"buckets"`
	IndexFileGroups int64      `yaml:"index_file_groups"`
	MetaFields      MetaFields `yaml:"meta_fields"`
	FileFormat      FileFormat `yaml:"file_format"`
	ChangeCapture   bool       `yaml:"change_capture"`
}

// KeyGenerator gives the generator that fits the key and the partitioning.
func (d *Design) KeyGenerator() KeyGenerator {
	return GeneratorFor(d.Merge.Key, len(d.Partitioning.Levels))
}

// GeneratorFor gives the generator that Hudi picks when none is named.
func GeneratorFor(key []string, levels int) KeyGenerator {
	switch {
	case levels == 0:
		return NonpartitionedKeys
	case levels == 1 && len(key) <= 1:
		return SimpleKeys
	}
	return ComplexKeys
}

// OneWay gives the design's one-way decisions.
func (d *Design) OneWay() OneWay {
	return OneWay{
		TableName: d.StoredName(), TableType: d.TableType, TableVersion: d.TableVersion,
		Key: d.Merge.Key, Ordering: d.Merge.Ordering, PartialUpdates: d.Merge.Partial, DeleteMarker: d.Merge.StoredMarker(),
		Partitioning: PinLevels(d.Partitioning.Levels), Index: d.Index, Buckets: d.Buckets, IndexFileGroups: d.IndexFileGroups,
		MetaFields: d.MetaFields, FileFormat: d.FileFormat, ChangeCapture: d.Merge.ChangeCapture,
	}.WithSpelling(d.keySpelling(), d.KeptMerging())
}

// Check refuses values that no design has.
func (o OneWay) Check() error {
	var wrong []string
	for name, right := range map[string]bool{
		"table_name":        o.TableName != "",
		"table_type":        slices.Contains(TableTypes, o.TableType),
		"table_version":     slices.Contains(TableVersions, fmt.Sprint(o.TableVersion)),
		"partitioning":      !slices.ContainsFunc(o.Partitioning, Level.invalid),
		"index":             slices.Contains(Indexes, o.Index),
		"buckets":           (o.Buckets > 0) == (o.Index == Bucket) && o.Buckets >= 0 && o.Buckets <= MaxFileGroups,
		"index_file_groups": o.IndexFileGroups >= 0 && o.IndexFileGroups <= MaxFileGroups,
		"meta_fields":       slices.Contains(MetaFieldUses, o.MetaFields),
		"file_format":       slices.Contains(FileFormats, o.FileFormat),
	} {
		if !right {
			wrong = append(wrong, name)
		}
	}
	if wrong == nil {
		return nil
	}
	return errors.New("one_way has no right value for " + slices.Min(wrong))
}

// Level is a partition level as the lock has it.
type Level struct {
	Column string  `yaml:"column"`
	Values q.Count `yaml:"values,omitempty"`
	Grain  q.Grain `yaml:"grain,omitempty"`
	From   string  `yaml:"from,omitempty"`
}

func (l Level) invalid() bool {
	_, timed := grainSpan[l.Grain]
	return column.CheckName(l.Column) != nil || l.From != "" && column.CheckName(l.From) != nil || !timed && (l.Grain != "" || l.From != "")
}

// Levels is a partition scheme.
type Levels []Level

// PinLevels gives levels as the lock has them.
func PinLevels(levels []q.Level) Levels {
	pinned := make(Levels, len(levels))
	for i, level := range levels {
		pinned[i] = Level(level)
	}
	return pinned
}

func (ls Levels) answer() []q.Level {
	levels := make([]q.Level, len(ls))
	for i, level := range ls {
		levels[i] = q.Level(level)
	}
	return levels
}

// String gives what decides a file's path. How many values a column has does not.
func (ls Levels) String() string {
	texts := make([]string, len(ls))
	for i, level := range ls {
		texts[i] = level.Column
		if level.From != "" {
			texts[i] = fmt.Sprintf("%s = %s of %s", level.Column, level.Grain, level.From)
		}
	}
	return Join(texts)
}

func (ls Levels) columns() string {
	return cmp.Or(Join(Partitioning{Levels: ls.answer()}.Columns()), "none")
}
