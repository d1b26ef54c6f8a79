package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// generators are Hudi's own, by their Spark classes.
var generators = map[string]design.KeyGenerator{
	hudi.SimpleKeys: design.SimpleKeys, hudi.ComplexKeys: design.ComplexKeys, hudi.TimestampKeys: design.TimestampKeys,
	hudi.CustomKeys: design.CustomKeys, hudi.NonpartitionedKeyGenerator: design.NonpartitionedKeys,
}

// readColumnList reads a list of columns that the user can give if the job hides it.
func (t *Table) readColumnList(decision, name string, key q.Key) fact {
	t.kept[name] = decision
	f := t.get(name)
	if f.doubt != "" {
		t.asked[key] = fmt.Sprintf("give it as the table has it, since at %s %s; or %s", f.at, f.doubt, addStored)
	}
	return f
}

func (t *Table) readKeys() {
	key := t.readColumnList("record key", hudi.RecordKey, q.KeyRecordsKey)
	if t.pins.Key = config.List(key.text); len(t.pins.Key) > 0 && !t.answer(q.KeyRecordsKey, list(t.pins.Key)) {
		t.cannotKeep(key.at, fmt.Sprintf("the key %q", key.text))
	}
	fields := t.readColumnList("partitioning", hudi.PartitionPath, q.KeyPartitionBy)
	t.partitions = config.PartitionColumns(fields.text)

	t.keys = design.Keys{Options: map[string]string{}}
	t.readGenerator(fields)
	if t.keys.Generator == design.NonpartitionedKeys {
		t.partitions = nil
		delete(t.asked, q.KeyPartitionBy)
	}
	t.kept[hudi.HiveStylePaths], t.kept[hudi.EscapePaths] = "path style", "path style"
	if len(t.partitions) > 0 || t.asked[q.KeyPartitionBy] != "" {
		t.keys.HiveStyle = t.keep("path style", hudi.HiveStylePaths, t.pathSetting(hudi.HiveStylePaths)).on()
		t.keys.Escaped = t.keep("path style", hudi.EscapePaths, t.get(hudi.EscapePaths)).on()
		t.restate(t.keys.Options, "path style", hudi.SlashDates, "false")
	}
	t.restate(t.keys.Options, "key encoding", hudi.LogicalTimestamps, "false")
	if t.keys.Special() {
		t.readGeneratorOptions(fields)
	}
}

// pathSetting knows that Spark SQL alone writes hive-style paths unasked.
func (t *Table) pathSetting(name string) fact {
	f := t.get(name)
	if !f.set && t.stored == nil && t.role() == config.SparkSQL {
		f.text = "true"
	}
	return f
}

func (t *Table) readGenerator(fields fact) {
	class, kind := t.own(hudi.KeyGenerator), t.own(hudi.KeyGeneratorType)
	if !class.set && !kind.set {
		class, kind = t.ofJobs(hudi.KeyGenerator), t.ofJobs(hudi.KeyGeneratorType)
	}
	t.keep("key generator", hudi.KeyGenerator, class)
	t.keep("key generator", hudi.KeyGeneratorType, kind)
	if class.text == "" && kind.text == "" {
		if strings.Contains(fields.text, ":") {
			t.keys.Generator, t.keys.Class = design.CustomKeys, hudi.CustomKeys
		}
		return // otherwise Hudi picks by the number of columns, as Past does
	}
	if spark, twin := hudi.SparkGenerator(class.text, kind.text); generators[spark] != "" {
		// Flink stores a twin of Spark's class. Spark then takes it from the table, and refuses to be told its own.
		if t.keys.Generator = generators[spark]; !twin {
			t.keys.Class = spark
		}
		return
	}
	if class.text == "" || strings.HasPrefix(class.text, "org.apache.") {
		t.cannotKeep(cmp.Or(class.at, kind.at), "the key generator "+cmp.Or(class.text, kind.text))
		return
	}
	t.keys.Generator, t.keys.Class = design.OwnKeys, class.text
	t.caution("The key generator " + class.text + " is the team's own. Put its jar in EXTRA_JARS, and any settings of its own in EXTRA_PROPERTIES_FILE.")
}

func (t *Table) readGeneratorOptions(fields fact) {
	for _, e := range t.entries {
		if strings.HasPrefix(e.name, hudi.TimestampPrefix) && t.kept[e.name] == "" {
			t.restate(t.keys.Options, "key generator", e.name, "")
		}
		// Before version 8 a table stores its partition columns without their kinds.
		if e.name == hudi.PartitionPath && t.keys.Fields == "" && !e.Open && strings.Contains(e.value, ":") && slices.Equal(config.PartitionColumns(e.value), t.partitions) {
			t.keys.Fields = e.value
		}
	}
	const fix = "add the job that writes it with another --from"
	timed := t.keys.Generator == design.TimestampKeys || strings.Contains(strings.ToUpper(t.keys.Fields), ":TIMESTAMP")
	switch {
	case t.keys.Generator == design.CustomKeys && t.keys.Fields == "" && (len(t.partitions) > 0 || fields.doubt != ""):
		t.problem(fields.at, "the custom key generator needs the kind of each partition column, as in region:SIMPLE, and that does not show", fix)
	case timed && (!t.get(hudi.TimestampKind).set || !t.get(hudi.TimestampOutput).set):
		t.problem(fields.at, "the key generator turns a time into a path, and its "+hudi.TimestampKind+" or output format does not show", fix)
	}
}

// Releases from firstBareKeys to lastBareKeys write a lone key of the complex generator as 7, and all others as id:7.
var firstBareKeys, lastBareKeys = releases.Number{0, 14, 1}, releases.Number{1, 0, 2}

// loneKey says why a table with the complex generator and one key column cannot be written, or else what is in doubt.
func (t *Table) loneKey(o design.OneWay) (refusal string, doubt design.Doubt) {
	if o.KeyGenerator != design.ComplexKeys || len(o.Key) != 1 {
		return "", doubt
	}
	named := o.Key[0] + ":7"
	if o.TableVersion == design.CurrentTableVersion {
		if first := t.own(hudi.TableOwnFirstVersion); first.set && first.text != fmt.Sprint(design.CurrentTableVersion) {
			doubt.Harm = "The table began at an older version, and a row whose key is a bare 7 is stored again by its next update."
			doubt.Fix = "Check that every _hoodie_record_key is like " + named + "."
		}
		return "", doubt
	}
	bare := !t.release.Before(firstBareKeys) && !lastBareKeys.Before(t.release)
	told := t.ofJobs(hudi.KeyEncodingNew)
	if !told.on() && (t.upgraded() || t.release.Known() && !bare || told.set || t.ofJobs(hudi.KeyEncodingCheck).set) {
		return "its keys are stored like " + named + ". Hudi 0.15.0 and 1.0.2 would write a bare 7 beside each, and later releases refuse the table", doubt
	}
	return "", design.Doubt{
		Harm: "The table has the complex key generator and one key column. Releases up to 0.14.0 wrote keys like " + named + ", and such a row is stored again by its next update.",
		Fix:  "Check that every _hoodie_record_key is the bare value.",
	}
}

// readLevels answers partition.by where the grain of every level shows, and else asks for it.
func (t *Table) readLevels() {
	if t.asked[q.KeyPartitionBy] != "" {
		return
	}
	levels, all := make([]string, len(t.partitions)), true
	for i, name := range t.partitions {
		values := t.seenValues(i)
		switch grain := cmp.Or(t.grain(i), grainOf(values)); {
		case grain != "":
			levels[i] = fmt.Sprintf("{column: %s, grain: %s}", name, grain)
		case len(values) > 0:
			levels[i] = fmt.Sprintf("{column: %s, values: %d}", name, len(values))
		default:
			levels[i], all = fmt.Sprintf("{column: %s, values: N}", name), false
		}
		if column.CheckName(name) != nil {
			t.cannotKeep(t.get(hudi.PartitionPath).at, fmt.Sprintf("the partition column %q", name))
		}
	}
	scheme := "[" + strings.Join(levels, ", ") + "]"
	if !all || !t.answer(q.KeyPartitionBy, scheme) {
		t.asked[q.KeyPartitionBy] = "the table is partitioned by " + strings.Join(t.partitions, ", ") + ", so give " + scheme +
			" with the number of values for N, or with a grain such as day for a column of dates"
	}
}

// grain gives the span of time in one partition of a level, or "" if that does not show.
func (t *Table) grain(level int) q.Grain {
	fields := config.List(t.keys.Fields)
	if t.keys.Generator == design.TimestampKeys || level < len(fields) && strings.HasSuffix(strings.ToUpper(fields[level]), ":TIMESTAMP") {
		var pattern strings.Builder
		for i, piece := range strings.Split(t.keys.Options[hudi.TimestampOutput], "'") {
			if i%2 == 0 { // the others are quoted words
				pattern.WriteString(piece)
			}
		}
		for _, unit := range []struct {
			letters string
			grain   q.Grain
		}{{"HhKk", q.Hourly}, {"dD", q.Daily}, {"M", q.Monthly}, {"yY", q.Yearly}} {
			if strings.ContainsAny(pattern.String(), unit.letters) {
				return unit.grain
			}
		}
	}
	if c, _ := column.Find(t.columns, t.partitions[level]); c.Type.Kind == column.Date {
		return q.Daily
	}
	return ""
}
