package hudi

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tableRun(flags string, files map[string]string) (TableRun, error) {
	args := strings.Fields("--props file:///p/hudi.properties --target-table orders --table-type MERGE_ON_READ " + flags)
	return NewTableRun(args, func(name string) (string, error) {
		text, ok := files[strings.TrimPrefix(name, "file:///p/")]
		if !ok {
			return "", fmt.Errorf("no %s", name)
		}
		return text, nil
	})
}

func TestFlagsBecomeKeys(t *testing.T) {
	run, err := tableRun("--op BULK_INSERT --continuous --source-ordering-fields ts --payload-class P --hoodie-conf hoodie.a=flag", map[string]string{
		"hudi.properties": "hoodie.a=file\ninclude=more\ngroup.id=g\nhoodie.streamer.source.dfs.root=/in\n" + ClusterAsync + "=true",
		"more":            "hoodie.b=included",
	})
	require.NoError(t, err)
	assert.Equal(t, TableRun{OtherTransformers: []string{}, Options: Properties{
		"hoodie.a": "flag", "hoodie.b": "included", TableName: "orders", TableType: "MERGE_ON_READ", WriteTableType: "MERGE_ON_READ",
		Operation: "bulk_insert", OrderingFields: "ts", PayloadClass: "P", CompactInline: "true", ClusterInline: "true",
	}}, run)
}

func TestWhatTheStreamerIgnoresIsIgnored(t *testing.T) {
	run, err := tableRun("--disable-compaction", map[string]string{"hudi.properties": strings.Join([]string{
		OrderingFields + "=ts", PayloadClass + "=P", Operation + "=insert", ClusterAsync + "=true", TransformerSQL + "=SELECT 1",
	}, "\n")})
	require.NoError(t, err)
	assert.Empty(t, run.SQL)
	assert.Equal(t, Properties{
		TableName: "orders", TableType: "MERGE_ON_READ", WriteTableType: "MERGE_ON_READ", Operation: "upsert", CompactInline: "false",
	}, run.Options)
}

func TestTheSourceSchemaStandsForAMissingTargetSchema(t *testing.T) {
	run, err := tableRun(FlagSchemaProvider+" "+FileSchemas+" "+FlagTransformers+" "+SQLTransformer+",Theirs", map[string]string{
		"hudi.properties": SourceSchemaFile + "=file:///p/s.avsc\n" + TransformerSQL + "=SELECT 1", "s.avsc": "schema",
	})
	require.NoError(t, err)
	assert.Equal(t, "schema", run.TargetSchema)
	assert.Equal(t, "SELECT 1", run.SQL)
	assert.Equal(t, []string{"Theirs"}, run.OtherTransformers)
}

func TestWhatStopsTheStreamerIsAnError(t *testing.T) {
	for _, c := range []struct{ flags, text, want string }{
		{"", TableType + "=COPY_ON_WRITE", "its flags mean MERGE_ON_READ"},
		{"--continuous", CompactInline + "=true", "its flags mean false"},
		{"", "include=hudi.properties", "included twice"},
		{"", "include=gone", "no file:///p/gone"},
		{FlagTransformers + " " + SQLTransformer, "", TransformerSQL},
	} {
		_, err := tableRun(c.flags, map[string]string{"hudi.properties": c.text})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestLocaliseKeepsOnlyWhatStaysOnThisMachine(t *testing.T) {
	kept := Properties{
		TableName: "t", RecordKey: "id", PartitionPath: "day", OrderingFields: "ts", DeleteField: "op", DeleteMarker: "a/b", PayloadClass: PartialUpdatePayload,
		RecordIndexMovesRows: "true", ParquetCodec: "zstd", "hoodie.cleaner.commits.retained": "3", SQLOverwriteMode: "dynamic", RecordIndexMin: "1",
	}
	given := Properties{LockProvider: ZooKeeperLock, GlobalRecordIndexMin: "3815"}
	for _, key := range []string{
		"path", "include", "hoodie.base.path", "hoodie.no.such.key", "hoodie.memory.spillable.map.path", "hoodie.storage.class", "hoodie.client.init.callback.classes",
		ZooKeeperURL, SyncEnable, SyncURIs, MetricsOn, "hoodie.write.commit.callback.on", "hoodie.metaserver.enabled", "hoodie.errortable.enable",
		"hoodie.filesystem.view.type", "hoodie.embed.timeline.server.port", FilesRoot, BigQueryProject,
	} {
		given[key] = "true"
	}
	given[ClusterSortColumns] = "a\u2028path=/real" // Python would read two lines
	maps.Copy(given, kept)

	local, replaced := Localise(given)
	kept[LockProvider], kept[GlobalRecordIndexMin], kept[TimelineServer] = InProcessLock, "2", "false"
	assert.Equal(t, kept, local)
	for _, what := range []string{"lock", "catalog", "metrics", "callback", "2 file groups", "hoodie.base.path"} {
		assert.Contains(t, strings.Join(replaced, "\n"), what)
	}
}

func TestFlinksOptionsBecomeTheDataSources(t *testing.T) {
	assert.Equal(t, Properties{
		TableName: "t", TableType: "MERGE_ON_READ", WriteTableType: "MERGE_ON_READ", Operation: "upsert", DeleteField: "op",
		IndexType: "GLOBAL_RECORD_LEVEL_INDEX", GlobalRecordIndex: "true", RecordIndexMovesRows: "true", CompactInline: "true", ClusterInline: "false",
	}, FlinkTableRun("t", Properties{
		FlinkTableType: "MERGE_ON_READ", FlinkIndexType: "GLOBAL_RECORD_LEVEL_INDEX", DeleteField: "op", OrderingFields: "ignored", "write.tasks": "4",
	}))
}
