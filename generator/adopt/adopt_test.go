package adopt_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/workloadtest"
)

const (
	keyed    = "h.table.name=t w.recordkey.field=id w.precombine.field=at "
	latest   = keyed + "jar=1.2.0 "
	stored   = "h.table.name=t h.table.type=COPY_ON_WRITE h.table.recordkey.fields=id "
	stored9  = stored + "h.table.version=9 h.table.ordering.fields=at h.record.merge.mode=EVENT_TIME_ORDERING "
	keygen   = "org.apache.hudi.keygen."
	model    = "org.apache.hudi.common.model."
	timed    = "h.keygen.timebased.timestamp.type=DATE_STRING h.keygen.timebased.output.dateformat=yyyy/MM "
	flink6   = "h.table.name=t w.recordkey.field=id h.write.table.version=6 "
	bySpark  = "engine=spark; runtime.hudi=1.2.0"
	mutable  = "records.mutable=true"
	byRegion = "partition.by=[{column: region, values: 5}]; partition.stable=true"
)

func spark(settings string) config.Job { return job(config.DataSource, settings) }

func table(settings string) config.Job { return job(config.Table, settings) }

func of(jobs ...config.Job) []config.Job { return jobs }

func TestWhatIsKept(t *testing.T) {
	for name, c := range map[string]struct {
		jobs []config.Job
		// want holds settings of the bundle; one with no value must be absent.
		edits, want string
	}{
		"plain paths": {of(spark(latest + "w.partitionpath.field=region")), byRegion, "w.hive_style_partitioning=false w.partitionpath.urlencode=false"},
		"SQL's paths": {
			of(job(config.SparkSQL, "h.table.name=t primaryKey=id type=mor jar=1.2.0 w.partitionpath.field=region")), byRegion + "; ingest.style=code; " + mutable,
			"w.hive_style_partitioning=true w.table.type=MERGE_ON_READ w.recordkey.field=id",
		},
		"the table beats the job": {
			of(spark(latest+"w.table.type=MERGE_ON_READ h.table.cdc.enabled=true"), table(stored9+"h.table.version=8")), "",
			"w.table.type=COPY_ON_WRITE h.write.table.version=8 h.write.auto.upgrade=false h.table.cdc.enabled=",
		},
		"the timestamp generator, on a timestamp": {
			of(table(stored9 + timed + "h.table.keygenerator.type=TIMESTAMP h.table.partition.fields=seen")), mutable + "; partition.stable=true; columns=id int, at int, seen timestamp",
			"w.partitionpath.field=seen w.keygenerator.class=" + keygen + "TimestampBasedKeyGenerator " + timed,
		},
		"the custom generator's kinds, from the job": {
			of(spark(keyed+timed+"jar=0.15.0 w.partitionpath.field=seen:TIMESTAMP"), table(stored+"h.table.version=6 h.table.partition.fields=seen h.table.keygenerator.class="+keygen+"CustomKeyGenerator")),
			"partition.stable=true", "w.partitionpath.field=seen:TIMESTAMP",
		},
		"Flink's generator": {of(table(stored9 + "h.table.keygenerator.type=NON_PARTITION_AVRO")), mutable, "w.keygenerator.class="},
		"the old default payload": {
			of(spark(keyed + "jar=0.15.0")), "", "w.precombine.field=at w.payload.class=" + model + "OverwriteWithLatestAvroPayload",
		},
		"a payload of the team's":    {of(spark(latest + "w.payload.class=com.acme.Sum")), "", "w.payload.class=com.acme.Sum h.table.ordering.fields=at"},
		"the ordering of an append":  {of(spark(latest + "w.operation=insert")), "", "h.table.ordering.fields=at"},
		"the default bucket count":   {of(spark(latest + "h.index.type=bucket h.bucket.index.hash.field=shop")), "", "h.bucket.index.num.buckets=256 h.bucket.index.hash.field=shop"},
		"no buckets where none were": {of(spark(latest + "w.table.type=MERGE_ON_READ")), "records.key_set=bounded", "h.index.type=SIMPLE"},
		"a stored record index":      {of(table(stored9 + "h.table.metadata.partitions=files,record_index")), mutable, "h.index.type=GLOBAL_RECORD_LEVEL_INDEX"},
		"buckets that the user names": {
			of(table(stored9)), mutable + "; !index=BUCKET; !buckets=7", "h.bucket.index.num.buckets=7",
		},
		"a stored marker": {
			of(table(stored9 + "h.record.merge.property.hoodie.payload.delete.field=op h.record.merge.property.hoodie.payload.delete.marker=D")), mutable,
			"h.payload.delete.field=op h.payload.delete.marker=D",
		},
		"a key that the user gives": {of(spark("h.table.name=t w.recordkey.field=$KEY jar=1.2.0")), "records.key=[a, b]", "w.recordkey.field=a,b"},
		"version 5, agreed":         {of(table(stored + "h.table.version=5")), mutable + "; !table_version=6", "h.table.name=t h.write.table.version="},
		"a chosen table":            {of(spark(latest), spark("h.table.name=u jar=1.2.0")), "table.name=u", "h.table.name=u w.recordkey.field="},
		"a name with a dot":         {of(table(strings.Replace(stored9, "name=t", "name=shop.order-lines", 1))), mutable, "h.table.name=shop.order-lines"},
		"a chosen name with a dot":  {of(spark(latest), spark("h.table.name=shop.u jar=1.2.0")), "table.name=u", "h.table.name=shop.u"},
		"Flink's table, by Spark":   {of(job(config.Flink, flink6)), bySpark, "h.index.type=SIMPLE"},
		"Flink's logs, by Spark":    {of(job(config.Flink, flink6+"table.type=MERGE_ON_READ")), bySpark + "; reads.oldest_hudi=1.1", "h.index.type=GLOBAL_RECORD_LEVEL_INDEX"},
		"tuning, history and the lock": {
			of(spark(latest + "h.parquet.compression.codec=snappy h.cleaner.commits.retained=100 h.write.lock.provider=org.apache.hudi.client.transaction.lock.ZookeeperBasedLockProvider")),
			"storage=s3; operations.other_writers=[{name: b, does: upsert}]",
			"h.parquet.compression.codec=snappy h.clean.commits.retained=100 h.write.lock.provider=org.apache.hudi.client.transaction.lock.ZookeeperBasedImplicitBasePathLockProvider",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := adoptWith(t, c.edits, c.jobs...)
			require.NoError(t, err)
			for _, s := range spark(c.want).Settings {
				assert.Equal(t, s.Text, p.Properties[s.Key], s.Key)
			}
		})
	}
}

func TestADebeziumStreamerKeepsItsWriterAndOrdering(t *testing.T) {
	const feed = "source.kind=kafka; source.format=avro-registry"
	for _, c := range []struct{ source, payload, ordering, added string }{
		{"Postgres", "Postgres", "_event_lsn", "_event_tx_id"},
		{"Mysql", "MySql", "_event_seq", "_event_row"},
	} {
		payload := model + "debezium." + c.payload + "DebeziumAvroPayload"
		p, err := adoptWith(t, feed,
			job(config.Streamer, "jar=1.2.0 --target-table=t w.recordkey.field=id --op=UPSERT --source-ordering-field="+c.ordering+" --payload-class="+payload+
				" --source-class=org.apache.hudi.utilities.sources.debezium."+c.source+"DebeziumSource"),
			table(stored+"h.table.version=9 h.table.ordering.fields="+c.ordering+" h.table.create.schema=id,note,_change_operation_type,db_shard_source_partition,"+c.ordering+","+c.added))
		require.NoError(t, err)
		assert.True(t, p.Design.Writer.Streamer())
		assert.Equal(t, []string{c.ordering}, p.lock.Past.OneWay.Ordering)
		assert.Contains(t, p.files["bin/submit.sh"], "--source-ordering-field "+c.ordering)
		assert.Contains(t, p.files["hudigen.yaml"], "name: note")
		assert.NotRegexp(t, "name: (_|db_shard)", p.files["hudigen.yaml"], "the database has no such columns")
		assert.Contains(t, text(t, p.Open()), "mirror-ordering")
		assert.Contains(t, strings.Join(p.Account().Cautions, " "), "conf/debezium.properties")
	}
}

func TestRefusals(t *testing.T) {
	const lone = keyed + "w.keygenerator.class=" + keygen + "ComplexKeyGenerator "
	for want, c := range map[string]struct {
		jobs  []config.Job
		edits string
	}{
		"no job that writes":                          {of(job(config.Reader, "h.table.name=t")), ""},
		"2 tables: t, u":                              {of(spark(latest), spark("h.table.name=u")), ""},
		"two tables of one name":                      {of(table(stored9), table(stored9)), ""},
		"only a part of a job's settings":             {of(job(config.Unknown, "w.recordkey.field=id")), ""},
		"table version cannot be known":               {of(spark(keyed)), ""},
		"table version 5 cannot be kept":              {of(table(stored + "h.table.version=5")), mutable},
		"does not write table version 5":              {of(table(stored + "h.table.version=5")), mutable + "; !table_version=6; runtime.hudi=1.0.2"},
		"cannot write table version 4":                {of(table(stored + "h.table.version=4")), mutable},
		"runtime.hudi: this answer is required":       {of(table(stored + "h.table.version=6")), mutable},
		"records.key: this answer is required":        {of(spark("h.table.name=t w.recordkey.field=$KEY jar=1.2.0")), ""},
		"run time, and the path style":                {of(spark(latest + "w.partitionpath.field=region w.hive_style_partitioning=$H")), byRegion},
		"differs from the one at":                     {of(spark(latest+"w.table.type=MERGE_ON_READ"), spark(latest+"w.table.type=COPY_ON_WRITE")), ""},
		"consistent hashing":                          {of(spark(latest + "h.index.type=BUCKET h.index.bucket.engine=CONSISTENT_HASHING")), ""},
		`file format "HFILE"`:                         {of(table(stored9 + "h.table.base.file.format=HFILE")), mutable},
		"whether that is global":                      {of(table(stored9 + "h.table.partition.fields=region h.table.metadata.partitions=record_index")), mutable + "; " + byRegion},
		"kind of each partition column":               {of(table(stored9 + "h.table.partition.fields=region h.table.keygenerator.type=CUSTOM")), mutable + "; " + byRegion},
		"Hudi 1.2.0 refuses to write it":              {of(spark(lone + "jar=0.15.0")), "runtime.hudi=1.2.0"},
		"keys are stored like id:7":                   {of(spark(lone + "jar=0.14.0")), ""},
		"payload class ignores a delete marker":       {of(spark(keyed + "jar=0.15.0")), "records.deletes=hard; records.delete_when={column: op, equals: D}"},
		"record key is id, and this answer would":     {of(spark(latest)), "records.key=[other]"},
		"ordering is none (it names at":               {of(spark(keyed + "jar=0.15.0")), "records.ordering=[at]"},
		"partitioning is none, and this answer would": {of(spark(latest)), byRegion},
		"partitioning is region, and this answer":     {of(spark(latest + "w.partitionpath.field=region")), "partition.by=[]"},
		"table's type is COPY_ON_WRITE":               {of(spark(latest)), "!table_type=MERGE_ON_READ"},
		"bucket index is none":                        {of(spark(latest)), "!index=BUCKET"},
		"change capture is on":                        {of(spark(latest + "h.table.cdc.enabled=true")), "reads.patterns=[scan]"},
		"spell id differently":                        {of(job(config.Flink, flink6)), bySpark + "; columns=id date"},
		"table's name is t":                           {of(spark(latest)), "table.name=u"},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := adoptWith(t, c.edits, c.jobs...)
			assert.ErrorContains(t, err, want)
		})
	}
}

func TestEverySettingIsAccountedFor(t *testing.T) {
	want := map[string]string{
		"h.parquet.max.file.size=1000000":                         "carried: in the answer properties",
		"h.metadata.enable=true":                                  "carried: the design sets the same",
		"h.index.type=BLOOM":                                      "replaced: the design sets SIMPLE",
		"h.compact.inline=true":                                   "replaced: by the design",
		"w.table.type=MERGE_ON_READ":                              "left out: the table's hoodie.properties wins",
		"h.parquet.max.filesize=1":                                "left out: Hudi has no such key",
		"h.parquet.block.size=big":                                "left out: ",
		"h.upsert.shuffle.parallelism=$N":                         "left out: hoodie.upsert.shuffle.parallelism is known only at run time",
		"h.write.complex.keygen.validation.enable=false":          "left out: with the check off",
		"h.datasource.hive_sync.password=hunter22":                "left out: a secret",
		"h.datasource.hive_sync.jdbcurl=jdbc:h://u:hunter22@host": "left out: a secret",
		"fs.azure.account.key.acme=hunter22":                      "left out: not Hudi's own",
	}
	all := latest
	for setting := range want {
		all += setting + " "
	}
	p, err := adoptWith(t, "", spark(all), table(stored9))
	require.NoError(t, err)
	got := map[string]string{}
	for _, f := range p.lock.Past.Adopted.Settings {
		got[f.Key] = string(f.Outcome) + ": " + f.How
	}
	for _, s := range append(spark(all).Settings, table(stored9).Settings...) {
		assert.Contains(t, p.files[p.RecordPath()], "| `"+s.Key+"` |")
	}
	for setting, fate := range want {
		assert.Contains(t, got[spark(setting).Settings[0].Key], fate, setting)
	}
	for path, text := range p.files {
		assert.False(t, strings.Contains(text, "hunter22"), path)
	}
}

func TestAStoredTableKeepsTheEngineThatSpeltItsKeys(t *testing.T) {
	const stream = workloadtest.Dimension + workloadtest.Stream + "; records.key=[id, day]"
	past := workloadtest.Design(t, stream+"; engine=flink").Past()
	conflicts := design.DeriveUnder(workloadtest.Answers(t, stream+"; engine=spark"), past).Conflicts
	require.Len(t, conflicts, 1)
	assert.Contains(t, conflicts[0].Message, "spell day differently")
	assert.Empty(t, design.DeriveUnder(workloadtest.Answers(t, stream+"; engine=spark; records.key=[id]"), past).Conflicts, "another key is a new table")
}

func TestLeavingTheAdoptedLayout(t *testing.T) {
	const hiveStyle, standard = "hoodie.datasource.write.hive_style_partitioning", "overrides.layout={value: standard, reason: why}"
	p, err := adoptWith(t, byRegion, spark(latest+"w.partitionpath.field=region"))
	require.NoError(t, err)

	same := p.reopen(t, "operations.experience=experienced", "partition.by=[{column: region, values: 50}]")
	assert.False(t, same.MovesPins(), "workload facts move nothing")
	assert.Equal(t, "false", same.Properties[hiveStyle])

	for _, set := range []string{standard, "records.key=[other]", "partition.by=[{column: shop, values: 5}]"} {
		moved := p.reopen(t, set)
		assert.True(t, moved.MovesPins(), set)
		assert.Equal(t, "true", moved.Properties[hiveStyle], "a new table is made our way")
		moved.AllowRewrite("why")
		after := pipeline{files: rendered(t, moved)}
		assert.False(t, after.reopen(t).MovesPins(), set)
		assert.Equal(t, after.files, rendered(t, after.reopen(t)), set)
	}
}
