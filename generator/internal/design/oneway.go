package design

import "fmt"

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
	TableName       string       `yaml:"table_name"`
	TableType       TableType    `yaml:"table_type"`
	TableVersion    int          `yaml:"table_version"`
	Key             []string     `yaml:"key,flow"`
	KeyGenerator    KeyGenerator `yaml:"key_generator"`
	KeyEncoding     string       `yaml:"key_encoding"`
	Ordering        []string     `yaml:"ordering,flow"`
	MergeMode       MergeMode    `yaml:"merge_mode"`
	PartialUpdates  bool         `yaml:"partial_updates"`
	Partitioning    []string     `yaml:"partitioning"`
	PathStyle       string       `yaml:"path_style"`
	Buckets         int64        `yaml:"buckets"`
	IndexFileGroups int64        `yaml:"index_file_groups"`
	MetaFields      MetaFields   `yaml:"meta_fields"`
	FileFormat      FileFormat   `yaml:"file_format"`
	ChangeCapture   bool         `yaml:"change_capture"`
}

// KeyGenerator gives the generator that fits the key and the partitioning.
func (d *Design) KeyGenerator() KeyGenerator {
	switch levels := len(d.Partitioning.Levels); {
	case levels == 0:
		return NonpartitionedKeys
	case levels == 1 && len(d.Merge.Key) <= 1:
		return SimpleKeys
	}
	return ComplexKeys
}

// OneWay gives the design's one-way decisions.
func (d *Design) OneWay() OneWay {
	o := OneWay{
		TableName: d.W.Table.Name, TableType: d.TableType, TableVersion: d.TableVersion,
		Key: d.Merge.Key, KeyGenerator: d.KeyGenerator(), KeyEncoding: "value",
		Ordering: d.Merge.Ordering, MergeMode: ByCommitTime, PartialUpdates: d.Merge.Partial,
		PathStyle: "hive", Buckets: d.Buckets, IndexFileGroups: d.IndexFileGroups,
		MetaFields: d.MetaFields, FileFormat: d.FileFormat, ChangeCapture: d.Merge.ChangeCapture,
	}
	if d.Partitioning.ByCategory() {
		o.PathStyle = "hive, escaped"
	}
	switch {
	case len(o.Key) == 0:
		o.KeyEncoding = "generated"
	case len(o.Key) > 1 || o.KeyGenerator == ComplexKeys:
		o.KeyEncoding = "name:value"
	}
	if len(o.Ordering) > 0 {
		o.MergeMode = ByEventTime
	}
	for _, level := range d.Partitioning.Levels {
		text := level.Column
		if level.From != "" {
			text = fmt.Sprintf("%s = %s of %s", level.Column, level.Grain, level.From)
		}
		o.Partitioning = append(o.Partitioning, text)
	}
	return o
}
