//go:build engine

package spark

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	emptyRegion   = "A value of region is empty"
	escapedRegion = "A value of region has a sign that a path must escape"
)

func TestAnEmptyPartitionValueStopsTheJob(t *testing.T) {
	j := newJob(t, accounts, rowsMove)
	j.write(accountRows("1, 'a/b', 10, 'I', 1", "2, NULL, 20, 'I', 1", "3, 'eu', 30, 'I', 1"))
	j.write(accountRows("3, '', 0, 'D', 2")) // as a feed's delete may come
	j.holds("id, region", "1 a/b", "2 NULL")

	_, err := j.play("--backfill", j.export(accountRows("4, '__HIVE_DEFAULT_PARTITION__', 40, 'I', 1")))
	require.ErrorContains(t, err, emptyRegion)
	j.land("parquet", accountRows("4, '', 40, 'I', 1"))
	require.ErrorContains(t, j.attempt(), emptyRegion)
	j.holds("id", "1", "2")

	j.Regen(t, "--set", "partition.odd_values=write")
	j.run()
	j.holds("id, region", "1 a/b", "2 NULL", "4 NULL")
}

func TestAPartitionValueThatAReaderSeesEscapedStopsTheJob(t *testing.T) {
	j := newJob(t, accounts, "reads={engines: [spark, trino], catalogs: []}")
	pattern := regexp.MustCompile(`RLIKE ('.*?\]')`).FindStringSubmatch(j.file("job/finish.sql"))
	require.NotNil(t, pattern)
	rows, err := j.spark.SQL(`SELECT count_if(ours), count_if(ours != hudis) FROM (
		SELECT char(id) RLIKE ` + pattern[1] + ` AS ours,
			reflect('org.apache.hudi.common.util.PartitionPathEncodeUtils', 'escapePathName', char(id)) != char(id) AS hudis FROM range(256))`)
	require.NoError(t, err)
	assert.Equal(t, []string{"47 0"}, rows.Lines(), "the job stops at just the characters that Hudi escapes")

	j.land("parquet", accountRows("1, 'a/b', 10, 'I', 1", "2, 'São Tomé', 20, 'I', 1", "3, '', 30, 'I', 1"))
	require.ErrorContains(t, j.attempt(), escapedRegion)
	j.Regen(t, "--set", "source.transform=SELECT id, replace(region, '/', '-') AS region, amount, op, version FROM <SRC> "+
		"JOIN (SELECT id AS wanted FROM range(3)) ON id = wanted")
	j.run()
	j.holds("id, region", "1 a-b", "2 São Tomé")
}

func TestEachJobChecksOnlyTheRowsThatItWrites(t *testing.T) {
	const join = "source.transform=SELECT id, region, amount, op, version FROM <SRC> JOIN (SELECT id AS wanted FROM range(3)) ON id = wanted"
	for name, writer := range map[string]string{"python": "ingest.style=code", "sql": "ingest.style=sql", "scala": inScala} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, accounts, writer, join)
			j.write(accountRows("1, 'eu', 10, 'I', 1", "3, '', 30, 'I', 1", "4, 'eu', 40, 'I', NULL"))
			j.land("parquet", accountRows("2, '', 20, 'I', 1"))
			require.ErrorContains(t, j.attempt(), emptyRegion)
			j.holds("id, region", "1 eu")
		})
	}
}

func TestAnEmptyDayStopsTheJob(t *testing.T) {
	j := newJob(t, accounts, "partition.by=[{column: region, grain: day}]")
	j.write(accountRows("1, '2030-01-31', 10, 'I', 1"))
	j.land("parquet", accountRows("2, '', 20, 'I', 1"))
	require.ErrorContains(t, j.attempt(), emptyRegion)
	j.holds("id, region", "1 2030-01-31")
}
