package config

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
)

// Options are the ways in which one reading of a job may differ from another.
type Options struct {
	// Keys are those of the job's release, which ignores the keys that only other releases have. Without them, the latest's serve.
	Keys *catalogue.Catalogue
	// AsMeant takes a setting for what its author meant, even where the job does not heed that spelling or that route.
	AsMeant bool
	// JoinTwins gives one name to the separate keys and flags that decide one thing, such as --table-type and hoodie.table.type.
	JoinTwins bool
	// FromFlink, if set, lists the only keys of Spark's whose Flink spellings are translated.
	FromFlink []string
}

// Reading is a setting or a flag, with what it means to its job.
type Reading struct {
	Setting
	// Name is the key as Hudi gets it, and Means the one name for all its spellings: the latest on Spark.
	Name, Means string
	// Entry is what the release declares of Name, if it is Known.
	Entry       catalogue.Entry
	Known, Flag bool
	// Ignored marks a key that this job does not read.
	Ignored bool
}

// Read gives the job's settings and then its flags. Of those that mean the same, the last wins.
func (j *Job) Read(o Options) (all []Reading) {
	for i, s := range slices.Concat(j.Settings, j.Flags) {
		r := Reading{Setting: s, Name: s.Key, Flag: i >= len(j.Settings)}
		if o.AsMeant {
			r.Name = strings.TrimPrefix(Bare(s.Key), hudi.TableOwnMergePrefix)
		} else if s.Route != PropertiesFile {
			r.Name = Bare(s.Key)
		}
		r.Entry, r.Known = cmp.Or(o.Keys, catalogue.For("")).Lookup(r.Name)
		r.Means, r.Ignored = o.meaning(j, r)
		all = append(all, r)
	}
	return all
}

// Means gives the one name of a key that belongs to no job.
func (o Options) Means(key string) string {
	return (&Job{Role: Unknown, Settings: []Setting{{Key: key}}}).Read(o)[0].Means
}

func (o Options) meaning(j *Job, r Reading) (name string, ignored bool) {
	name = LatestName(r.Name)
	definesTable := j.Is(SparkSQL) && (r.Route == TableOption || o.AsMeant)
	switch option, spark := hudi.OfSQLOption(r.Name), hudi.InSpark(name); {
	case definesTable && option != "":
		name = option
	case o.isAnotherEngines(j, r, name):
		return name, true
	case storedNames[name] != "" && (o.AsMeant || definesTable || j.Is(Table) || j.Is(Flink) && name == hudi.TableType):
		name = storedNames[name]
	case spark != "" && (o.AsMeant || j.Is(Flink)) && (o.FromFlink == nil || slices.Contains(o.FromFlink, spark)):
		name = spark
	case o.Keys != nil && !r.Known && !j.Is(Table) && (name != r.Name || strings.HasPrefix(name, hudi.Prefix)):
		return name, true
	}
	if name = cmp.Or(synonyms[name], name); o.JoinTwins {
		name = cmp.Or(twins[name], name)
	}
	return name, false
}

func (o Options) isAnotherEngines(j *Job, r Reading, name string) bool {
	if o.AsMeant {
		return j.Is(Flink) && r.Name == hudi.OrderingFields || r.Entry.Scope == catalogue.Flink && !j.Is(Flink, Unknown)
	}
	return j.Is(Flink) && (hudi.UnreadByFlink(name) || r.Route == EngineConf && r.Known)
}

// Bare takes off the prefix under which Spark hands a key to Hudi.
func Bare(key string) string {
	if rest, ok := strings.CutPrefix(key, "spark."); ok && strings.HasPrefix(rest, hudi.Prefix) {
		return rest
	}
	return key
}

// LatestName gives the name that the newest release has for a key.
func LatestName(key string) string {
	entry, _ := catalogue.Lookup(key)
	return cmp.Or(entry.Name, key)
}

// storedNames gives a writer's key for each name that hoodie.properties uses.
var storedNames = map[string]string{
	hudi.TableType: hudi.WriteTableType, hudi.TableOwnKey: hudi.RecordKey, hudi.TableOwnPartitions: hudi.PartitionPath,
	hudi.TableOwnGenerator: hudi.KeyGenerator, hudi.TableOwnGeneratorType: hudi.KeyGeneratorType, hudi.TableOwnPayload: hudi.PayloadClass,
	hudi.TableOwnLegacyPayload: hudi.PayloadClass, hudi.TableOwnMergeMode: hudi.MergeMode, hudi.TableOwnStrategy: hudi.MergeStrategy,
	hudi.TableOwnVersion: hudi.TableVersion,
}

// synonyms are separate keys and flags that Hudi reads in each other's place.
var synonyms = map[string]string{
	hudi.PrecombineField: hudi.OrderingFields, hudi.WriteTableName: hudi.TableName,
	hudi.FlagOrderings: hudi.FlagOrdering, hudi.FlagRecordMerge: hudi.FlagMergeMode,
}

// twins decide the same thing as another key, each for its own kind of writer.
var twins = map[string]string{
	hudi.WriteTableType: hudi.TableType, hudi.HiveSyncEnable: hudi.SyncEnable, hudi.SQLOperation: hudi.Operation,
	hudi.FlagTable: hudi.TableName, hudi.FlagTableType: hudi.TableType, hudi.FlagOperation: hudi.Operation,
	hudi.FlagOrdering: hudi.OrderingFields, hudi.FlagPayload: hudi.PayloadClass, hudi.FlagMergeMode: hudi.MergeMode,
	hudi.FlagFileFormat: hudi.BaseFileFormat, hudi.FlagSync: hudi.SyncEnable, hudi.FlagHiveSync: hudi.SyncEnable, hudi.FlagSyncTools: hudi.SyncTools,
}
