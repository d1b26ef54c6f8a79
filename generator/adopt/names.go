package adopt

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/hudi/found"
)

// synonyms gives one name to a setting that the table and the streamer each spell their own way.
var synonyms = map[string]string{
	hudi.WriteTableName: hudi.TableName, hudi.WriteTableType: hudi.TableType, hudi.PrecombineField: hudi.OrderingFields,
	hudi.HiveSyncEnable: hudi.SyncEnable, hudi.SQLOperation: hudi.Operation,

	hudi.TableOwnVersion: hudi.TableVersion, hudi.TableOwnKey: hudi.RecordKey, hudi.TableOwnPartitions: hudi.PartitionPath,
	hudi.TableOwnGenerator: hudi.KeyGenerator, hudi.TableOwnGeneratorType: hudi.KeyGeneratorType,
	hudi.TableOwnPayload: hudi.PayloadClass, hudi.TableOwnLegacyPayload: hudi.PayloadClass,
	hudi.TableOwnMergeMode: hudi.MergeMode, hudi.TableOwnStrategy: hudi.MergeStrategy,

	hudi.FlagTable: hudi.TableName, hudi.FlagTableType: hudi.TableType, hudi.FlagOperation: hudi.Operation,
	hudi.FlagOrdering: hudi.OrderingFields, hudi.FlagOrderings: hudi.OrderingFields, hudi.FlagPayload: hudi.PayloadClass,
	hudi.FlagMergeMode: hudi.MergeMode, hudi.FlagRecordMerge: hudi.MergeMode, hudi.FlagFileFormat: hudi.BaseFileFormat,
	hudi.FlagSync: hudi.SyncEnable, hudi.FlagHiveSync: hudi.SyncEnable, hudi.FlagSyncTools: hudi.SyncTools,
}

// readFromFlink are the settings that tell an answer under Flink's name too. Flink's other keys are carried as they are written.
var readFromFlink = []string{
	hudi.WriteTableType, hudi.OrderingFields, hudi.PayloadClass, hudi.ChangeCapture, hudi.Operation, hudi.IndexType, hudi.Metadata,
	hudi.CleanPolicy, hudi.CleanHours, hudi.CleanCommits, hudi.HiveSyncEnable, hudi.SyncMode, hudi.SyncDatabase, hudi.SyncTable, hudi.SyncURIs,
}

// bare takes off the prefix under which Spark hands a key to Hudi.
func bare(key string) string {
	if rest, ok := strings.CutPrefix(key, "spark."); ok && strings.HasPrefix(rest, hudi.Prefix) {
		return rest
	}
	return key
}

// canonical gives the one name of a key or flag, as a job of that role means it.
func canonical(key string, role found.Role) string {
	key = strings.TrimPrefix(bare(key), hudi.TableOwnMergePrefix)
	if name := hudi.OfSQLOption(key); name != "" && role == found.SparkSQL {
		return cmp.Or(synonyms[name], name)
	}
	if role == found.Flink && key == hudi.OrderingFields {
		return key + ", which Flink ignores"
	}
	if entry, ok := catalogue.Lookup(key); ok {
		if entry.Scope == catalogue.Flink && role != found.Flink && role != found.Unknown {
			return key + ", which only Flink reads"
		}
		key = entry.Name
	}
	if spark := hudi.InSpark(key); slices.Contains(readFromFlink, spark) {
		key = spark
	}
	return cmp.Or(synonyms[key], key)
}

// tidy spells alike the values that mean the same.
func tidy(name, value string) string {
	value = strings.TrimSpace(value)
	switch name {
	case hudi.TableType:
		if long, ok := map[string]string{"cow": "COPY_ON_WRITE", "mor": "MERGE_ON_READ"}[strings.ToLower(value)]; ok {
			return long
		}
		return strings.ToUpper(value)
	case hudi.IndexType, hudi.MergeMode, hudi.BaseFileFormat, hudi.KeyGeneratorType, hudi.ConcurrencyMode, hudi.CleanPolicy:
		return strings.ToUpper(value)
	case hudi.Operation:
		return strings.ToLower(value)
	case hudi.RecordKey, hudi.PartitionPath, hudi.OrderingFields, hudi.BucketHashFields:
		return strings.Join(found.List(value), ",")
	}
	return value
}

// partitionColumns takes the custom key generator's :SIMPLE and :TIMESTAMP off a partition setting.
func partitionColumns(fields string) []string {
	names := found.List(fields)
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, ":")
	}
	return names
}
