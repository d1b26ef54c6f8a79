package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	checker "example.com/hudigen/generator/check"
)

func long(given files) files {
	for name, text := range given {
		given[name] = longNames.Replace(text)
	}
	return given
}

func TestWhatIsNoFault(t *testing.T) {
	load := python.write(parseWords("@mode=overwrite W.operation=bulk_insert H.index.type=BLOOM"))["job.py"]
	for name, given := range map[string]files{
		"merge-on-read with no compaction keys": python.write(parseWords(mor)),
		"a first load beside a later append":    {"load.py": load, "update.py": python.write(nil)["job.py"]},
		"old names that still work":             properties.write(parseWords("-H.streamer.source.dfs.root H.deltastreamer.source.dfs.root=/in H.cleaner.commits.retained=5")),
		"Kafka's own keys":                      properties.write(parseWords("max.poll.records=5 security.protocol=SSL key.deserializer=a.B")),
		"a time format that no generator reads": properties.write(parseWords(syncOn + "W.keygenerator.class=~keygen.CustomKeyGenerator W.partitionpath.field=day:SIMPLE " +
			"H.keygen.timebased.output.dateformat=yyyy/mm/dd S.partition_extractor_class=~hive.MultiPartKeysValueExtractor")),
		"the metadata table": long(files{
			"t/.hoodie/hoodie.properties":                  "H.table.name=t\nH.table.type=COPY_ON_WRITE\nH.table.version=6\n",
			"t/.hoodie/metadata/.hoodie/hoodie.properties": "H.table.name=t_metadata\nH.table.type=MERGE_ON_READ\nH.populate.meta.fields=false\nH.table.recordkey.fields=key\n",
		}),
		"tables of one name in two places": {"a.py": python.write(nil)["job.py"], "b.py": python.write(parseWords("@path=/tmp/orders W.recordkey.field=uuid"))["job.py"]},
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, check(t, given).weighty("")) })
	}
}

func TestWhatCannotBeKnownIsSaidAndNotJudged(t *testing.T) {
	const write = `frame.write.format("hudi").option("H.write.concurrency.mode", "optimistic_concurrency_control")`
	for name, given := range map[string]files{
		"options from elsewhere":    {"job.py": write + `.options(**load()).mode("append").save("/t")`},
		"a file on another machine": shell.write(parseWords(many + "--props=s3://conf/job.properties")),
	} {
		t.Run(name, func(t *testing.T) {
			r := check(t, long(given))
			assert.Empty(t, r.weighty(""))
			assert.True(t, slices.ContainsFunc(r.Unknown, func(u checker.Unknown) bool { return u.ID == "writers-without-lock" }), r.text)
		})
	}
	r := check(t, long(files{"job.py": `frame.write.format("hudi").option("H.parquet.max.file.size", sys.argv[1]).mode("append").save("/t")`}))
	assert.Empty(t, r.weighty(""))
	require.Len(t, r.Unknown, 1)
	assert.Equal(t, "hoodie.parquet.max.file.size", r.Unknown[0].Key)
}

func TestAcceptTakesAWarningAndNoError(t *testing.T) {
	given := python.write(parseWords("H.fork.mode=on H.index.type=FORK"))
	given["answers.yaml"] = "accept: {unknown-key: Our fork reads it., value-invalid: So it does.}\n"
	r := check(t, given)
	require.Len(t, r.Findings, 2)
	assert.Equal(t, "Our fork reads it.", r.Findings[0].Reason)
	assert.Equal(t, []bool{true, false}, []bool{r.Findings[0].Accepted, r.Findings[1].Accepted})
}

func TestNoSecretIsShown(t *testing.T) {
	r := check(t, long(files{"job.properties": `H.streamer.source.dfs.root=/in
S.password="hunter2"
H.streamer.jdbc.password: hunter2=
H.streamer.jdbc.password:hunter2
H.streamer.jdbc.pasword=hunter2
H.streamer.jdbc.url='jdbc:mysql://db/shop?password=hunter2'
H.index.type=postgres://me:hunter2@db
H.aws.secret.key=${KEY:-hunter2}
`}))
	assert.GreaterOrEqual(t, len(r.Findings), 6)
	assert.NotContains(t, r.text, "hunter2")
}
