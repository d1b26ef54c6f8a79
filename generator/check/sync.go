package check

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
)

func (j *job) syncTools() value { return j.peek(j.byFlag(hudi.FlagSyncTools, hudi.SyncTools)) }

func (j *job) syncSwitches() []string {
	switch {
	case j.Is(config.Streamer):
		return []string{hudi.FlagSync, hudi.FlagHiveSync}
	case j.Is(config.Flink):
		return []string{hudi.HiveSyncEnable}
	}
	return []string{hudi.SyncEnable, hudi.HiveSyncEnable}
}

// syncs reports whether the job syncs to a catalog. A fragment that holds keys for it is taken to.
func (j *job) syncs() bool {
	if j.Fragment() && !slices.ContainsFunc(j.syncSwitches(), j.names) {
		return true
	}
	return j.anyOn(j.syncSwitches()...).set
}

var syncRules = []Rule{
	{
		Kind: finding.Warning("sync-not-enabled",
			"The job names a sync tool or a catalog's table, but nothing switches sync on."),
		cases: []check{func(j *job) *hit {
			meant := firstSet(j.syncTools(), j.peek(hudi.SyncTable), j.peek(hudi.SyncDatabase))
			if !meant.set || j.Is(config.SparkSQL) || j.names(hudi.SyncEnable) || j.names(hudi.HiveSyncEnable) || !j.lacks(j.syncSwitches()...) {
				return nil
			}
			return meant.says("%s is given, but sync is off, so the catalog never hears of the table.", meant.key).mend("Switch it on with %s.", j.spell(j.syncSwitches()[0]))
		}},
	},
	{
		Kind: finding.ErrorOrWarning("sync-extractor-mismatch",
			"The partition extractor must give one value for each partition field. If it does not, the sync fails the job after the commit, or registers no partitions, so that the table looks empty. "+
				"It is a warning on Flink, which goes on."),
		cases: []check{func(j *job) *hit {
			extractor := j.get(hudi.SyncExtractor)
			if !extractor.set || !j.syncs() || j.peek(hudi.KeyGenerator).is(hudi.NonpartitionedKeyGenerator) {
				return nil
			}
			fields := len(j.partitions().list())
			if fields == 0 {
				return nil
			}
			depth := fields
			if format := j.peek(hudi.TimestampOutput); format.set && j.formatsTime() {
				depth += strings.Count(format.text, "/")
			} else if j.peek(hudi.SlashDates).on() {
				depth += 2
			}
			if j.names(hudi.SyncPartitionFields) && !extractor.is(hudi.NoPartsExtractor) {
				fields = len(j.get(hudi.SyncPartitionFields).list())
			}
			var h *hit
			switch {
			case extractor.is(hudi.NoPartsExtractor):
				h = extractor.says("The table is partitioned, but this extractor finds no partitions, so the synced table is empty.").mend("Remove it, and Hudi picks the right one.")
			case extractor.is(hudi.MultiPartExtractor) && depth > fields && fields > 0:
				h = extractor.says("Partition paths have %d parts and the catalog %d partition field, so the sync fails.", depth, fields).mend("Write %s.", hudi.SinglePartExtractor)
			case extractor.is(hudi.SinglePartExtractor, hudi.HiveStyleExtractor, hudi.SlashDayExtractor) && fields > 1:
				h = extractor.says("This extractor gives one value for %d partition fields, so the sync fails.", fields).mend("Write %s.", hudi.MultiPartExtractor)
			case extractor.is(hudi.HiveStyleExtractor) && !j.Is(config.SparkSQL) && !j.kept(hudi.HiveStylePaths).on():
				h = extractor.says("This extractor needs paths like column=value, and the table's are plain, so the sync fails.").mend("Write %s.", hudi.SinglePartExtractor)
			default:
				return nil
			}
			return h.mildIf(j.Is(config.Flink))
		}},
	},
	{
		Kind: finding.Warning("plain-name-stale",
			"On merge-on-read, skip_ro_suffix gives the table's plain name to the view that reads compacted files alone, at least until the next sync."),
		cases: []check{func(j *job) *hit {
			if skip := j.get(hudi.SyncSkipROSuffix); skip.on() && j.syncs() && !j.peek(hudi.SyncTableStrategy).is("RT") && j.tableType().is(mergeOnRead) {
				return skip.says("The sync registers the plain name as the view of compacted files, which lacks every change since the last compaction. A later sync may switch it, so readers cannot rely on it.").mend("Query the name that ends in _rt, or remove %s.", skip.key)
			}
			return nil
		}},
	},
	{
		Kind: finding.WarningOrNote("sync-timestamps",
			"By default Hive sync from Spark registers a timestamp column as bigint. It is a note when the columns are not known."),
		cases: []check{func(j *job) *hit {
			if j.Is(config.Flink, config.SparkSQL) || j.syncTools().set && !strings.Contains(j.syncTools().text, hudi.HiveSync) && !strings.Contains(j.syncTools().text, hudi.GlueSync) {
				return nil
			}
			on, columns := j.anyOn(j.syncSwitches()...), j.columns()
			stamped := slices.ContainsFunc(columns, func(c config.Column) bool { return config.HasAnyPrefix(strings.ToLower(c.Type), "timestamp") })
			if !on.set || len(columns) > 0 && !stamped || !j.lacks(hudi.SyncTimestamps) {
				return nil
			}
			return on.says("The catalog will list each timestamp column as bigint.").mend("Set %s to true.", hudi.SyncTimestamps).mildIf(!stamped)
		}},
	},
}
