package design

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Adopted is what the lock remembers of a table that was made without hudigen.
type Adopted struct {
	// Keys and Merging are nil once the table has been rewritten our way.
	Keys    *Keys    `yaml:"keys,omitempty"`
	Merging *Merging `yaml:"merging,omitempty"`
	// Stated holds other settings of the table that each writer must repeat.
	Stated map[string]string `yaml:"stated,omitempty"`

	// Doubts are what the table's files left open. The team has had to accept them.
	Doubts []Doubt `yaml:"doubts,omitempty"`

	// The rest is history, for the decision record. All its text is plain.
	Files    []string                  `yaml:"files"`
	Was      map[q.DecisionName]string `yaml:"was,omitempty"`
	Cautions []string                  `yaml:"cautions,omitempty"`
	Settings []Fate                    `yaml:"settings,omitempty"`
}

// Doubt is a guess about an adopted table that gives wrong rows, with no error, if it is wrong.
type Doubt struct {
	Harm string `yaml:"harm"`
	Fix  string `yaml:"fix"`
}

// Keys is how an adopted table spells its keys and paths.
type Keys struct {
	Generator KeyGenerator `yaml:"generator"`
	// Class is the generator's, if a writer has to name it.
	Class string `yaml:"class,omitempty"`
	// Fields is the partition setting where it differs from the columns, as in region:SIMPLE,at:TIMESTAMP.
	Fields    string `yaml:"fields,omitempty"`
	HiveStyle bool   `yaml:"hive_style"`
	Escaped   bool   `yaml:"escaped"`
	// Options are the generator's own settings.
	Options map[string]string `yaml:"options,omitempty"`
}

// Merging is how an adopted table merges, where no answer can say it.
type Merging struct {
	Payload string `yaml:"payload,omitempty"`
	// Precombine is an ordering that the table stores, though no stored row is compared by it.
	Precombine []string `yaml:"precombine,flow,omitempty"`
	// Custom means that the team's own class merges.
	Custom  bool              `yaml:"custom,omitempty"`
	Options map[string]string `yaml:"options,omitempty"`
}

// IgnoresMarker reports whether the payload class takes no notice of a delete field and marker.
// From table version 9 on, Hudi deletes by them itself.
func (m Merging) IgnoresMarker(version int) bool {
	return version < CurrentTableVersion && (m.Payload == hudi.LatestWinsPayload || m.Payload == hudi.NonDefaultsPayload)
}

// Outcome is what became of a setting.
type Outcome string

// The outcomes.
const (
	Carried  Outcome = "carried"
	Replaced Outcome = "replaced"
	LeftOut  Outcome = "left out"
)

// Fate is one setting of the adopted configuration. Value is empty where it might be a secret.
type Fate struct {
	Key     string  `yaml:"key"`
	Value   string  `yaml:"value,omitempty"`
	At      string  `yaml:"at"`
	Outcome Outcome `yaml:"outcome"`
	How     string  `yaml:"how"`
}

// The key generators that only an adopted table has.
const (
	TimestampKeys KeyGenerator = "timestamp"
	CustomKeys    KeyGenerator = "custom"
	OwnKeys       KeyGenerator = "the team's own"
)

// ByOwnClass is the merge mode of an adopted table with a payload or merger of the team's.
const ByOwnClass MergeMode = "custom"

// standardLayout is the one value of overrides.layout.
const standardLayout = "standard"

// keepAdoptedLayout takes over as much of the adopted layout as the answers leave standing:
// another key, partitioning or ordering means a new table, which is made our way.
func (d *Design) keepAdoptedLayout(levels []q.Level) {
	override, standard := d.Workload.Overrides[q.DecideLayout]
	key := q.KeyOverrides.Entry(string(q.DecideLayout))
	past := d.pins.past
	if past == nil || past.Adopted == nil {
		if standard {
			d.conflict(key, "only a table adopted by `hudigen new --from` has a layout of its own", "remove the override")
		}
		return
	}
	if standard && !strings.EqualFold(override.Value, standardLayout) {
		d.conflict(key, fmt.Sprintf("%q is no value for this decision", override.Value), "write "+standardLayout)
	}
	kept, o := *past.Adopted, past.OneWay
	if standard || !slices.Equal(o.Key, d.Merge.Key) || o.Partitioning.columns() != PinLevels(levels).columns() {
		kept.Keys = nil
	}
	if !slices.Equal(o.Key, d.Merge.Key) {
		kept.Stated = maps.Clone(kept.Stated)
		delete(kept.Stated, hudi.BucketHashFields)
	}
	if standard || !slices.Equal(o.Ordering, d.Merge.Ordering) || o.PartialUpdates != d.Merge.Partial {
		kept.Merging = nil
	}
	d.Adopted = &kept
}

// PlainName gives the table.name of a table that Hudi knows by any name, as orders for shop.orders.
func PlainName(stored string) string {
	return strings.ReplaceAll(stored[strings.LastIndex(stored, ".")+1:], "-", "_")
}

// StoredName gives the name that Hudi knows the table by. An adopted table keeps one that table.name cannot hold.
func (d *Design) StoredName() string {
	if past := d.pins.past; past != nil && past.Adopted != nil && PlainName(past.OneWay.TableName) == d.Workload.Table.Name {
		return past.OneWay.TableName
	}
	return d.Workload.Table.Name
}

// engineBoundKey names a key column that Flink and Spark spell differently, if updates go by one.
func (d *Design) engineBoundKey() string {
	for _, name := range d.Merge.Key {
		if d.Mutable() && slices.Contains([]column.Kind{column.Date, column.Timestamp, column.TimestampNTZ, column.Binary}, d.kindOf(name)) {
			return name
		}
	}
	return ""
}

// adopting reports whether the table exists, and has no pipeline yet.
func (d *Design) adopting() bool { return d.TableExists() && d.pins.past.Basis.Answers == nil }

// KeepsKeys reports whether keys and paths are spelt as an adopted table has them.
func (d *Design) KeepsKeys() bool { return d.Adopted != nil && d.Adopted.Keys != nil }

// KeptMerging gives what is kept of an adopted table's merging; it is zero for any other table.
func (d *Design) KeptMerging() Merging {
	if d.Adopted == nil || d.Adopted.Merging == nil {
		return Merging{}
	}
	return *d.Adopted.Merging
}

// StoredOrdering gives the ordering fields that Hudi is told.
func (d *Design) StoredOrdering() []string {
	if len(d.Merge.Ordering) > 0 {
		return d.Merge.Ordering
	}
	return d.KeptMerging().Precombine
}

// RewritesPaths reports whether the key generator turns a value into another text for its directory.
func (d *Design) RewritesPaths() bool {
	return d.KeepsKeys() && (d.Adopted.Keys.Special() || d.Adopted.Keys.Options[hudi.SlashDates] != "")
}

// Special reports whether the generator is one that Hudi never picks by itself.
func (k Keys) Special() bool {
	return k.Generator == TimestampKeys || k.Generator == CustomKeys || k.Generator == OwnKeys
}

// keySpelling gives the adopted table's spelling, or else ours.
func (d *Design) keySpelling() Keys {
	if d.KeepsKeys() {
		return *d.Adopted.Keys
	}
	return Keys{Generator: d.KeyGenerator(), HiveStyle: true, Escaped: d.Partitioning.ByCategory()}
}

// WithSpelling gives the decisions with those filled in that follow from the spelling and the merging.
func (o OneWay) WithSpelling(k Keys, m Merging) OneWay {
	o.KeyGenerator, o.KeyEncoding, o.PathStyle = k.Generator, "value", "hive"
	switch {
	case len(o.Key) == 0:
		o.KeyEncoding = "generated"
	case k.Generator == OwnKeys:
		o.KeyEncoding = "by " + k.Class
	case len(o.Key) > 1 || k.Generator == ComplexKeys && o.TableVersion >= CurrentTableVersion:
		o.KeyEncoding = "name:value"
	}
	if k.Options[hudi.LogicalTimestamps] != "" {
		o.KeyEncoding += ", timestamps as text"
	}
	if len(o.Partitioning) > 0 {
		o.PathStyle = k.pathStyle()
	}
	o.MergeMode = ByCommitTime
	switch {
	case m.Custom:
		o.MergeMode = ByOwnClass
	case len(o.Ordering) > 0:
		o.MergeMode = ByEventTime
	}
	// Debezium's classes come and go with the streamer, and merge as the ordering and the marker say.
	if m.Payload != hudi.PostgresDebeziumPayload && m.Payload != hudi.MySQLDebeziumPayload {
		o.Payload = m.Payload
	}
	return o
}

func (k Keys) pathStyle() string {
	style := "values alone"
	if k.HiveStyle {
		style = "hive"
	}
	if k.Escaped {
		style += ", escaped"
	}
	if format := k.Options[hudi.TimestampOutput]; format != "" {
		style += ", times as " + format
	}
	if k.Options[hudi.SlashDates] != "" {
		style += ", dates with slashes"
	}
	return style
}

// checkAdopted refuses the writers that would not spell a key or a path as the table has it, and deletes that it would not make.
func (d *Design) checkAdopted() {
	if past, name := d.pins.past, d.engineBoundKey(); past != nil && name != "" && slices.Equal(past.OneWay.Key, d.Merge.Key) {
		if engine := past.Decisions[DecideEngine]; engine != "" && engine != string(d.Writer.Engine) {
			d.conflict(q.KeyEngine, "Flink and Spark spell "+name+" differently in a key, so every update would add a row",
				"write "+engine+", or design a new table and copy the rows into it", q.KeyRecordsKey)
		}
	}
	if d.Merge.StoredMarker() != "" && d.KeptMerging().IgnoresMarker(d.TableVersion) {
		d.conflict(q.KeyRecordsDeletes, "the adopted table's payload class ignores a delete marker, so marked rows would stay",
			"write soft or none; to delete rows, have source.transform compute the boolean "+DeletedColumn, q.KeyRecordsDeleteWhen, q.KeySourceEnvelope)
	}
	if !d.KeepsKeys() {
		return
	}
	k, release := *d.Adopted.Keys, d.Workload.Runtime.Hudi
	if k.Generator == ComplexKeys && len(d.Merge.Key) == 1 && d.TableVersion < CurrentTableVersion && !d.HudiBefore(q.Hudi111) {
		d.conflict(q.KeyRuntimeHudi,
			fmt.Sprintf("the table has the complex key generator and one key column. Hudi %s refuses to write it, and with that check off stores every key a second time", release),
			fmt.Sprintf("write %s or %s; a newer release needs a new table", q.Hudi0150, q.Hudi102))
	}
	switch {
	case d.Writer.FlinkJob() && k.Generator != d.KeyGenerator():
		d.conflict(q.KeyEngine, fmt.Sprintf("the table's key generator is %s, and the Flink pipeline would use the %s one", k.Generator, d.KeyGenerator()), "write spark")
	case d.Writer.SparkSQLJob() && k.Fields != "":
		d.conflict(q.KeyIngestStyle, "CREATE TABLE cannot tell the custom key generator which partition columns are times", "write code")
	}
	for _, key := range slices.Sorted(maps.Keys(d.Workload.Properties)) {
		if strings.Contains(key, ".keygen.") || key == hudi.LogicalTimestamps {
			d.conflict(q.KeyProperties.Entry(key), "hudigen.lock holds the settings of the adopted key generator, and another would move rows or repeat keys", "remove it")
		}
	}
}
