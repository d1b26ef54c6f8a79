package adopt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// feeds are the payload classes that show what kind of change feed fills the table.
var feeds = map[string]q.Envelope{
	hudi.PostgresDebeziumPayload: q.DebeziumPostgres, hudi.MySQLDebeziumPayload: q.DebeziumMySQL, hudi.AWSDMSPayload: q.DMS,
}

func (t *Table) readMerging() {
	ordering := config.List(t.readOrdering().text)
	mode, payload := t.own(hudi.MergeMode), t.own(hudi.PayloadClass)
	if !mode.set && !payload.set {
		mode, payload = t.ofJobs(hudi.MergeMode), t.ofJobs(hudi.PayloadClass)
	}
	t.keep("merge mode", hudi.MergeMode, mode)
	class := t.keep("payload class", hudi.PayloadClass, payload).text
	if class == "" && (mode.text == hudi.CommitTimeOrdering || !mode.set && t.oldDefaults() && t.role() != config.Flink) {
		class = hudi.LatestWinsPayload
	}
	if envelope, ok := feeds[class]; ok {
		t.answer(q.KeySourceEnvelope, string(envelope))
	}

	m := design.Merging{Payload: class, Options: map[string]string{}}
	switch class {
	case "", hudi.NewestWinsPayload:
		m.Payload = ""
		if m.Custom = mode.text == hudi.CustomMerging; m.Custom {
			t.readMerger(mode, m.Options)
		}
	case hudi.LatestWinsPayload, hudi.NonDefaultsPayload, hudi.AWSDMSPayload:
		m.Precombine, ordering = ordering, nil
		if f := t.get(hudi.OrderingFields); f.doubt != "" { // no answer can hold an ordering that decides nothing
			t.keep("ordering", hudi.OrderingFields, f)
		}
		if class == hudi.LatestWinsPayload && m.Precombine == nil {
			m.Payload = ""
		}
	case hudi.PartialUpdatePayload:
		m.Payload, t.pins.PartialUpdates = "", true
		t.kept[hudi.TableOwnPartialMode] = "payload class"
		t.answer(q.KeyRecordsPartial, "true")
	case hudi.FlinkNewestWinsPayload, hudi.PostgresDebeziumPayload, hudi.MySQLDebeziumPayload:
	default:
		m.Custom = true
		t.caution("The payload class " + class + " merges rows in a way that hudigen does not know, so what this record says of ordering and deletes may not hold. " +
			"Put its jar in EXTRA_JARS if Hudi does not ship it.")
	}
	if !m.Custom && len(ordering) == 1 && len(t.pins.Key) > 0 && ordering[0] == t.pins.Key[0] {
		m.Precombine, ordering = ordering, nil // all versions of a row agree in their key
	}
	t.merging, t.pins.Ordering = m, ordering
	if t.asked[q.KeyRecordsOrdering] == "" && !t.answer(q.KeyRecordsOrdering, list(ordering)) {
		t.cannotKeep(t.get(hudi.OrderingFields).at, fmt.Sprintf("the ordering %q", strings.Join(ordering, ",")))
	}
	t.readMarker()
}

func (t *Table) readOrdering() fact {
	t.kept[hudi.PayloadOrdering] = "ordering"
	f := t.readColumnList("ordering", hudi.OrderingFields, q.KeyRecordsOrdering)
	if t.stored != nil {
		return f
	}
	flagged := t.among(hudi.OrderingFields, func(e entry) bool { return strings.HasPrefix(e.Key, "--") })
	switch {
	case t.role() == config.Streamer && t.writers()[0].Launched && f.known() && !flagged.set:
		t.problem(f.at, "the streamer takes its ordering from "+hudi.FlagOrdering+" alone, so the table's cannot be known", addStored)
	case !f.set && len(t.pins.Key) > 0 && t.pins.TableVersion < design.CurrentTableVersion && !t.ofJobs(hudi.AutoUpgrade).set:
		t.caution("The job names no ordering column, and releases before 1.1 may then store ts as the table's. If hoodie.properties has one, adopt the table again with that file.")
	}
	return f
}

func (t *Table) readMerger(mode fact, options map[string]string) {
	options[hudi.MergeMode] = hudi.CustomMerging
	t.restate(options, "merge mode", hudi.MergeStrategy, "")
	t.restate(options, "merge mode", hudi.Mergers, "")
	if !t.get(hudi.Mergers).set {
		t.problem(mode.at, "the table merges by a class of the team's, and "+hudi.Mergers+" does not show", "add the job that writes it with another --from")
	}
	t.caution("The team's own merger decides which version of a row wins, so what this record says of ordering and deletes may not hold. Put its jar in EXTRA_JARS.")
}

func (t *Table) readMarker() {
	field, marker := t.keep("delete marker", hudi.DeleteField, t.get(hudi.DeleteField)), t.keep("delete marker", hudi.DeleteMarker, t.get(hudi.DeleteMarker))
	ignored := t.merging.IgnoresMarker(t.pins.TableVersion)
	if ignored && field.text != "" {
		t.caution("The job names a delete marker, but the table's payload class does not delete by one. Marked rows stay, as they did.")
	}
	if field.text == "" || marker.text == "" || ignored {
		delete(t.kept, hudi.DeleteField)
		delete(t.kept, hudi.DeleteMarker)
		return
	}
	t.pins.DeleteMarker = field.text + " = " + marker.text
	t.answer(q.KeyRecordsDeletes, string(q.HardDeletes))
	t.answer(q.KeyRecordsDeleteWhen, fmt.Sprintf("{column: %s, equals: %s}", quoted(field.text), quoted(marker.text)))
}

func (t *Table) readIndex() {
	kind := t.ofJobs(hudi.IndexType)
	if !kind.set {
		kind = t.own(hudi.IndexType)
	}
	index := design.Index(kind.text)
	if kind.text == hudi.OlderRecordIndex {
		index = design.GlobalRecordIndex
	}
	t.indexKnown = kind.known() || !kind.set && t.wholeJob()
	built := slices.Contains(config.List(t.own(hudi.TableOwnIndexes).text), hudi.RecordIndexPartition)
	switch {
	case index == design.Bucket || index.Record():
	case t.ofJobs(hudi.RecordIndex).on():
		index = design.RecordIndex
	case t.ofJobs(hudi.GlobalRecordIndex).on(), built && (t.pins.TableVersion < design.CurrentTableVersion || len(t.partitions) == 0 || t.indexSeenGlobal()):
		index = design.GlobalRecordIndex
	case built:
		t.indexKnown, index = false, design.Simple
		if !t.given.Has(q.KeyOverrides.Entry(string(q.DecideIndex))) {
			t.problem(t.own(hudi.TableOwnIndexes).at, "the table has a record index, and whether that is global does not show",
				"add the job that writes it with another --from, or name the index, as in --set 'overrides.index={value: "+string(design.GlobalRecordIndex)+", reason: The table has it}'")
		}
	case !slices.Contains(design.Indexes, index):
		index = design.Simple
	}
	t.pins.Index = index
	if index.Global() && len(t.partitions) > 0 {
		t.answer(q.KeyPartitionStable, "false")
	}
	switch {
	case index == design.Bucket:
		t.readBuckets()
	case index.Record():
		t.indexKnown = true
		t.readIndexSize()
	case !t.indexKnown && !built && !t.given.Has(q.KeyOverrides.Entry(string(q.DecideIndex))):
		t.indexUnseen = !t.seenWithoutBuckets()
	}
}

func (t *Table) readBuckets() {
	t.kept[hudi.IndexType] = "bucket index"
	t.pins.Buckets = t.role().DefaultBuckets()
	if f := t.keep("bucket index", hudi.Buckets, t.get(hudi.Buckets)); f.known() {
		count, err := strconv.ParseInt(f.text, 10, 32)
		if t.pins.Buckets = count; err != nil || count < 1 || count > design.MaxFileGroups {
			t.cannotKeep(f.at, fmt.Sprintf("%q buckets", f.text))
			t.pins.Buckets = 1
		}
	}
	if f := t.keep("bucket index", hudi.BucketEngine, t.get(hudi.BucketEngine)); f.known() && !strings.EqualFold(f.text, "SIMPLE") {
		t.cannotKeep(f.at, "buckets by consistent hashing")
	}
	if f := t.get(hudi.BucketRules); f.set {
		t.cannotKeep(f.at, "a bucket count for each partition")
	}
	t.restate(t.stated, "bucket index", hudi.BucketHashFields, strings.Join(t.pins.Key, ","))
}

func (t *Table) readIndexSize() {
	enable, least, most := hudi.GlobalRecordIndex, hudi.GlobalRecordIndexMin, hudi.GlobalRecordIndexMax
	if t.pins.Index == design.RecordIndex {
		enable, least, most = hudi.RecordIndex, hudi.RecordIndexMin, hudi.RecordIndexMax
	}
	t.kept[enable] = "record index"
	count, err := strconv.ParseInt(t.get(least).text, 10, 32)
	if err == nil && count > 0 && count <= design.MaxFileGroups && t.get(most).text == t.get(least).text {
		t.pins.IndexFileGroups, t.kept[least], t.kept[most] = count, "record index", "record index"
	}
}
