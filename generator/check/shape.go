package check

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// orderingRenamed is the release that brought table version 9, and with it the present name for the ordering.
const orderingRenamed = q.Hudi111

// Hudi's choices, as the design spells them.
const (
	copyOnWrite       = string(design.CopyOnWrite)
	mergeOnRead       = string(design.MergeOnRead)
	upsert            = string(design.Upsert)
	insert            = string(design.Insert)
	bulkInsert        = string(design.BulkInsert)
	bucket            = string(design.Bucket)
	recordIndex       = string(design.RecordIndex)
	globalRecordIndex = string(design.GlobalRecordIndex)
	singleWriter      = string(design.SingleWriter)
	nonBlocking       = string(design.NonBlocking)

	stateIndex = "FLINK_STATE"
)

// kept gives a setting that a table stores, and that a writer which lacks it takes from there.
func (j *job) kept(key string) value {
	stored := j.table.stored
	switch {
	case j.names(key) || j.Is(config.Table):
	case stored != nil && !j.ReplacesTable():
		return stored.peek(key)
	case j.Fragment():
		j.cannotSee("the rest of the job's settings")
	case !j.ReplacesTable() && len(j.Columns) == 0:
		j.assume("that the job creates the table, as an existing one may have its own " + j.spell(key))
	}
	return j.get(key)
}

// byFlag gives the key or flag that decides a thing in this job.
func (j *job) byFlag(flag, key string) string {
	if j.Is(config.Streamer) {
		return flag
	}
	return key
}

func (j *job) tableType() value {
	if j.Is(config.Streamer) && j.Launched {
		return j.get(hudi.FlagTableType)
	}
	v := j.kept(hudi.WriteTableType).or(copyOnWrite)
	v.text = config.TableType(v.text)
	return v
}

// declared gives the columns that SQL or partitionBy names, or else the key's.
func (j *job) declared(columns []string, key string) value {
	if len(columns) == 0 || j.names(key) && j.Is(config.DataSource, config.StreamingSink) {
		return j.kept(key)
	}
	text := strings.Join(columns, ",")
	if strings.ContainsAny(text, "${}()") {
		j.cannotSee("the columns that are named at run time")
	}
	return value{text: text, at: j.At, set: true}
}

func (j *job) recordKey() value { return j.declared(j.PrimaryKey, hudi.RecordKey) }

// partitions gives the partition columns, without the types that the custom key generator takes.
func (j *job) partitions() value {
	v := j.declared(j.PartitionedBy, hudi.PartitionPath)
	v.text = strings.Join(config.PartitionColumns(v.text), ",")
	return v
}

// outsideKey names the partition columns that are not part of the record key.
func (j *job) outsideKey() []string {
	key := j.recordKey().list()
	return slices.DeleteFunc(j.partitions().list(), func(c string) bool {
		level, _ := j.level(c)
		return slices.Contains(key, c) || slices.Contains(key, level.From)
	})
}

// flagOrKept gives a stored setting that the streamer takes from a flag.
func (j *job) flagOrKept(flag, key string) value {
	if j.Is(config.Streamer) && (j.names(flag) || j.Launched && j.table.stored == nil) {
		return j.get(flag)
	}
	return j.kept(key)
}

func (j *job) ordering() value { return j.flagOrKept(hudi.FlagOrdering, hudi.OrderingFields) }
func (j *job) payload() value  { return j.flagOrKept(hudi.FlagPayload, hudi.PayloadClass) }

// keyGenerator gives the class that the job names. Flink's twin of a class counts as that class.
func (j *job) keyGenerator() value {
	if j.names(hudi.KeyGenerator) || !j.names(hudi.KeyGeneratorType) {
		v := j.get(hudi.KeyGenerator)
		v.text, _ = hudi.SparkGenerator(v.text, "")
		return v
	}
	v := j.get(hudi.KeyGeneratorType)
	v.text, _ = hudi.SparkGenerator("", v.text)
	return v
}

// formatsTime reports whether the key generator turns a partition column into a formatted time.
func (j *job) formatsTime() bool {
	return j.keyGenerator().is(hudi.TimestampKeys) || strings.Contains(strings.ToUpper(j.peek(hudi.PartitionPath).text), ":TIMESTAMP")
}

func (j *job) statement(verbs ...string) value {
	s := j.Statement(verbs...)
	return value{text: s.Text, at: s.At, set: s.Text != ""}
}

func (j *job) operation() value {
	switch {
	case j.Is(config.Streamer):
		return j.get(hudi.FlagOperation).or(upsert)
	case j.names(hudi.Operation):
		return j.get(hudi.Operation)
	case j.Is(config.SparkSQL) && j.statement("MERGE", "UPDATE").set:
		return value{text: upsert}
	case j.Is(config.SparkSQL) && j.names(hudi.SQLOperation):
		return j.get(hudi.SQLOperation)
	case j.Is(config.SparkSQL) && j.statement("INSERT INTO").set && (!j.before(orderingRenamed) || !j.names(hudi.OrderingFields)):
		return j.get(hudi.SQLOperation).or(insert)
	case j.Is(config.DataSource, config.StreamingSink) && j.recordKey().text == "":
		return j.get(hudi.Operation).or(bulkInsert)
	}
	return j.get(hudi.Operation).or(upsert)
}

func (j *job) index() value {
	if j.names(hudi.IndexClass) {
		j.cannotSee("what the class in " + hudi.IndexClass + " does")
	}
	if j.Is(config.Flink) {
		return j.get(hudi.IndexType).or(stateIndex)
	}
	return j.get(hudi.IndexType).or("SIMPLE")
}

// findsAnywhere reports whether the index looks for a key in every partition.
func (j *job) findsAnywhere() bool {
	index := j.index()
	return config.HasAnyPrefix(strings.ToUpper(index.text), "GLOBAL_", hudi.OlderRecordIndex, "HBASE", "INMEMORY") ||
		index.is(stateIndex) && !j.peek(hudi.FlinkIndexGlobal).off()
}

func (j *job) concurrency() value { return j.get(hudi.ConcurrencyMode).or(singleWriter) }

// staysUp reports whether the job is known to write all the time.
func (j *job) staysUp() bool {
	return j.peek(hudi.FlagContinuous).on() || j.Is(config.StreamingSink) || j.InBatches
}

// storage gives the kind of file system that holds the table, or "".
func (j *job) storage() q.Storage { return cmp.Or(j.Storage(), j.said().Storage) }

func (j *job) onObjectStore() bool {
	return slices.Contains([]q.Storage{q.S3, q.GCS, q.Azure}, j.storage())
}

// isMetadataTable reports whether this is the hoodie.properties of the table that Hudi keeps inside each table.
func (j *job) isMetadataTable() bool {
	return j.Is(config.Table) && (strings.Contains(strings.ReplaceAll(j.At.File, `\`, "/"), ".hoodie/metadata/") ||
		strings.HasSuffix(j.Name.Text, "_metadata") && j.peek(hudi.BaseFileFormat).is("HFILE"))
}
