package adopt

import (
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

// reading gives one name to all that tells one answer or one decision. Flink's other keys are carried as they are written.
var reading = config.Options{AsMeant: true, JoinTwins: true, FromFlink: []string{
	hudi.WriteTableType, hudi.OrderingFields, hudi.PayloadClass, hudi.ChangeCapture, hudi.Operation, hudi.IndexType, hudi.Metadata,
	hudi.CleanPolicy, hudi.CleanHours, hudi.CleanCommits, hudi.HiveSyncEnable, hudi.SyncMode, hudi.SyncDatabase, hudi.SyncTable, hudi.SyncURIs,
}}

// ignoredMark starts the name of a setting that its job does not read, so that it tells nothing.
const ignoredMark = "ignored "

// tidy spells alike the values that mean the same.
func tidy(name, value string) string {
	value = strings.TrimSpace(value)
	switch name {
	case hudi.TableType:
		return strings.ToUpper(config.TableType(value))
	case hudi.IndexType, hudi.MergeMode, hudi.BaseFileFormat, hudi.KeyGeneratorType, hudi.ConcurrencyMode, hudi.CleanPolicy:
		return strings.ToUpper(value)
	case hudi.Operation:
		return strings.ToLower(value)
	case hudi.RecordKey, hudi.PartitionPath, hudi.OrderingFields, hudi.BucketHashFields:
		return strings.Join(config.List(value), ",")
	}
	return value
}
