package inspect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
)

// differences holds hoodie.properties to the lock. It passes over what a table of this version or writer does not store.
func (s *subject) differences() (found []string) {
	if s.pipeline == nil {
		return nil
	}
	lock, d, stored := s.pipeline.Lock, s.pipeline.Design, s.Properties
	compare := func(what, table, pinned string) {
		if !strings.EqualFold(table, pinned) {
			found = append(found, fmt.Sprintf("its %s is %s, not %s", what, cmp.Or(table, "none"), cmp.Or(pinned, "none")))
		}
	}
	onOff := func(on bool) string { return map[bool]string{true: "on", false: "off"}[on] }
	flag := func(what, key string, usual, pinned bool) {
		compare(what, onOff(strings.EqualFold(cmp.Or(stored[key], strconv.FormatBool(usual)), "true")), onOff(pinned))
	}

	compare("name", s.Name, lock.TableName)
	compare("type", s.Type, string(lock.TableType))
	if d.Adopted == nil || s.Version >= lock.TableVersion { // the first run upgrades an adopted table of version 5
		compare("version", strconv.Itoa(s.Version), strconv.Itoa(lock.TableVersion))
	}
	if key := config.List(stored[hudi.TableOwnKey]); len(lock.Key) > 0 && (len(key) > 0 || d.Mutable()) {
		compare("key", design.Join(key), design.Join(lock.Key))
	}
	var levels []string
	for _, level := range lock.Partitioning {
		levels = append(levels, level.Column)
	}
	compare("partitioning", design.Join(config.PartitionColumns(stored[hudi.TableOwnPartitions])), design.Join(levels))
	if len(levels) > 0 && stored[hudi.HiveStylePaths] != "" {
		flag("Hive style of paths", hudi.HiveStylePaths, false, strings.HasPrefix(lock.PathStyle, "hive"))
	}
	if d.Mutable() && !d.Merge.ByDebeziumPayload && lock.Payload == "" { // Hudi stores its own columns and mode for a payload class
		if len(lock.Ordering) > 0 {
			compare("ordering", design.Join(config.List(cmp.Or(stored[hudi.OrderingFields], stored[hudi.TableOwnPrecombine]))), design.Join(lock.Ordering))
		}
		if mode, ok := mergeModes[stored[hudi.TableOwnMergeMode]]; ok {
			compare("merge mode", string(mode), string(lock.MergeMode))
		}
		if column := stored[hudi.TableOwnMergePrefix+hudi.DeleteField]; column != "" && lock.DeleteMarker != "" {
			compare("delete marker", column+" = "+stored[hudi.TableOwnMergePrefix+hudi.DeleteMarker], lock.DeleteMarker)
		}
	}
	compare("file format", strings.ToLower(cmp.Or(stored[hudi.BaseFileFormat], string(design.Parquet))), string(lock.FileFormat))
	flag("use of meta fields", hudi.PopulateMetadata, true, lock.MetaFields == design.KeepMetaFields)
	flag("change capture", hudi.ChangeCapture, false, lock.ChangeCapture)
	if groups := len(s.Metadata.RecordIndex()); lock.Index == design.GlobalRecordIndex && lock.IndexFileGroups > 0 && groups > 0 && d.Adopted == nil {
		compare("number of record index file groups", strconv.Itoa(groups), fmt.Sprint(lock.IndexFileGroups))
	}
	return found
}

var mergeModes = map[string]design.MergeMode{hudi.CommitTimeOrdering: design.ByCommitTime, hudi.EventTimeOrdering: design.ByEventTime}
