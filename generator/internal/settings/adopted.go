package settings

import (
	"maps"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
)

const asAdopted = "As the table had it when it was adopted."

// keepAdopted lays an adopted table's own spelling and merging over ours.
func (b *builder) keepAdopted() {
	if b.d.Adopted == nil {
		return
	}
	b.shared(func() { b.keepAdoptedFor(b.d.Writer.FlinkJob()) })
	if b.others != nil {
		spark := &builder{Bundle: *b.others, d: b.d, sharing: true}
		spark.keepAdoptedFor(false)
		b.others = &spark.Bundle
	}
}

func (b *builder) keepAdoptedFor(flink bool) {
	if b.d.KeepsKeys() {
		b.keepAdoptedKeys(*b.d.Adopted.Keys, flink)
	}
	ordering, payload := hudi.OrderingFields, hudi.PayloadClass
	if flink {
		ordering, payload = hudi.FlinkOrdering, hudi.FlinkPayload
	}
	m := b.d.KeptMerging()
	if len(m.Precombine) > 0 {
		b.restate(ordering, commas(m.Precombine), "The table stores it. It picks among the versions in one batch at most, and is never compared with a stored row.")
	}
	if m.Payload != "" {
		b.drop(hudi.MergeMode)
		b.restate(payload, m.Payload, asAdopted)
	}
	b.restateAll(m.Options)
	b.restateAll(b.d.Adopted.Stated)
}

func (b *builder) keepAdoptedKeys(k design.Keys, flink bool) {
	if k.Class == "" || flink {
		b.drop(hudi.KeyGenerator)
	} else {
		b.restate(hudi.KeyGenerator, k.Class, "It made the table's keys and paths; with another, no update would find its row.")
		if b.d.Writer.SparkSQLJob() {
			b.restate(hudi.TableOwnGenerator, k.Class, "The same again, as CREATE TABLE takes it.")
		}
	}
	if b.d.Partitioning.Partitioned() {
		if k.Fields != "" {
			b.restate(hudi.PartitionPath, k.Fields, asAdopted)
		}
		if !k.HiveStyle {
			b.restate(hudi.HiveStylePaths, false, "The table's directories are named by the value alone. With column=value every row would be stored again.")
		}
		b.restate(hudi.EscapePaths, k.Escaped, asAdopted)
	}
	b.restateAll(k.Options)
}

// restate sets a key of the durable group, in the place of our own line if there is one.
func (b *builder) restate(key string, value any, reason string) {
	i := slices.IndexFunc(b.Settings, func(s Setting) bool { return s.Key == key })
	b.set(Table, key, value, "%s", reason)
	if last := len(b.Settings) - 1; i >= 0 {
		b.Settings[i], b.Settings = b.Settings[last], b.Settings[:last]
	}
}

func (b *builder) restateAll(settings map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		b.restate(key, settings[key], asAdopted)
	}
}

func (b *builder) drop(key string) {
	b.Settings = slices.DeleteFunc(b.Settings, func(s Setting) bool { return s.Key == key })
}
