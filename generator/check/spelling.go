package check

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/hudi/found"
	"example.com/hudigen/generator/hudi/releases"
)

// unreadByFlink are the keys of Spark's that the connector does not take in place of its own.
var unreadByFlink = map[string]bool{
	hudi.WriteTableType: true, hudi.Operation: true, hudi.OrderingFields: true, hudi.HiveSyncEnable: true, hudi.SyncMode: true,
	hudi.SyncURIs: true, hudi.SyncDatabase: true, hudi.SyncTable: true, hudi.SyncExtractor: true, hudi.SyncPartitionFields: true,
}

// storedNames gives a writer's key for each name that hoodie.properties uses.
var storedNames = map[string]string{
	hudi.TableType: hudi.WriteTableType, hudi.TableOwnKey: hudi.RecordKey, hudi.TableOwnPartitions: hudi.PartitionPath,
	hudi.TableOwnGenerator: hudi.KeyGenerator, hudi.TableOwnGeneratorType: hudi.KeyGeneratorType, hudi.TableOwnPayload: hudi.PayloadClass,
	hudi.TableOwnLegacyPayload: hudi.PayloadClass, hudi.TableOwnMergeMode: hudi.MergeMode, hudi.TableOwnVersion: hudi.TableVersion,
}

// synonyms are separate keys and flags that Hudi reads in each other's place.
var synonyms = map[string]string{
	hudi.PrecombineField: hudi.OrderingFields, hudi.WriteTableName: hudi.TableName,
	hudi.FlagOrderings: hudi.FlagOrdering, hudi.FlagRecordMerge: hudi.FlagMergeMode,
}

// latestName gives the name that the newest release has for a key.
func latestName(key string) string {
	if e, ok := catalogue.Lookup(key); ok {
		return e.Name
	}
	return key
}

// meaning gives the name under which rules ask for a setting, or "" if this job does not read it.
func (j *job) meaning(s *setting) string {
	name := latestName(s.name)
	option := hudi.OfSQLOption(s.name)
	switch {
	case j.is(found.Table):
		if own := storedNames[name]; own != "" {
			return own
		}
	case j.is(found.SparkSQL) && s.route == found.TableOption && option != "":
		return option
	case j.is(found.SparkSQL) && s.route == found.TableOption && storedNames[name] != "":
		return storedNames[name]
	case j.is(found.Flink) && (unreadByFlink[name] || s.route == found.EngineConf && s.known):
		return ""
	case j.is(found.Flink) && name == hudi.TableType:
		return hudi.WriteTableType
	case j.is(found.Flink) && hudi.InSpark(name) != "":
		return hudi.InSpark(name)
	case !s.known && name != s.name || !s.known && strings.HasPrefix(name, hudi.Prefix):
		return "" // another release's
	}
	if same := synonyms[name]; same != "" {
		return same
	}
	return name
}

// spell gives the name that this job would use for a key.
func (j *job) spell(key string) string {
	switch {
	case j.is(found.Flink) && hudi.InFlink(key) != "":
		return hudi.InFlink(key)
	case j.release == releases.Latest:
	case key == hudi.OrderingFields && j.before(orderingRenamed):
		return hudi.PrecombineField
	default:
		if own := j.keys.Fate(key).Name; own != "" {
			return own
		}
	}
	return key
}
