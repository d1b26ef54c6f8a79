//go:build xtable

package readers

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestIcebergAndDeltaReadersFollowTheTable(t *testing.T) {
	jar := os.Getenv("XTABLE_JAR")
	require.NotEmpty(t, jar, "set XTABLE_JAR to the bundled jar of xtable-utilities")
	spark, table, story := bench.Spark(t, bench.Hudi12), bench.NewTablePath(t), bench.MutableCase(false)
	p := generate(t, "accounts", "reads.engines=[iceberg, delta]", "table.personal=[amount]", "table.database=crm")
	p.Env = bench.Env{"TABLE_PATH": table, "CHECKPOINT_PATH": t.TempDir(), "SOURCE_PATH": t.TempDir(), "XTABLE_JAR": "file://" + jar}
	sync := func() error {
		_, err := spark.Run(bench.Job{File: p.Path("bin/lib/sync.py"), Env: p.Env})
		return err
	}
	bothRead := func(want ...string) {
		t.Helper()
		want = slices.Clone(want)
		for i := range want {
			want[i] += " 1234567890123456.7891 2026-03-01 23:59:59.123 1969-12-31 [a, ü]"
		}
		for _, format := range []string{"iceberg", "delta"} {
			assert.Equal(t, want, bench.ReadAs(t, spark, format, table, story.Columns+", price, seen, due, tags").Lines(), format)
		}
	}
	play := func(p *bench.Pipeline, args ...string) (string, error) {
		job := p.Submission(t, nil, args...)
		return spark.Run(bench.Job{File: job.MainFile, Args: job.Arguments})
	}
	mustPlay := func(args ...string) string {
		t.Helper()
		out, err := play(p, args...)
		require.NoError(t, err)
		return out
	}

	write(t, spark, p, story.First)
	require.NoError(t, p.Start(t, "bin/sync.sh", nil).Wait())
	write(t, spark, p, strings.ReplaceAll(story.Second, "'af'", "'äf'"))
	require.NoError(t, sync())
	kept := []string{"1 eu 12", "2 eu 20", "4 eu 41", "5 äf 50"}
	bothRead(kept...)

	savepoint := regexp.MustCompile(`Savepoint (\d+)`).FindStringSubmatch(mustPlay("--savepoint"))[1]
	// The key is its file's greatest, so both formats hold it: Delta as digits, and Iceberg as these eight bytes.
	const packed = "zqxjkwvp"
	key := strconv.FormatUint(binary.LittleEndian.Uint64([]byte(packed)), 10)
	write(t, spark, p, bench.AccountRows(key+", 'eu', 60, 'I', 1"))
	require.NoError(t, sync())
	mustPlay("--rollback", savepoint)
	mustPlay("--drop-savepoint", savepoint)
	require.NoError(t, sync())
	bothRead(kept...)
	write(t, spark, p, bench.AccountRows("1, 'eu', 12, 'U', 90")) // and the file that was rolled back, again
	require.NoError(t, sync())
	bothRead(append(kept, key+" eu 60")...)

	places := strings.Join(bench.Holding(t, table, key, packed), "\n")
	require.Regexp(t, `(?m)^_delta_log/`, places)
	require.Regexp(t, `(?m)^metadata/.*avro$`, places)
	request := filepath.Join(t.TempDir(), "request.csv")
	require.NoError(t, os.WriteFile(request, []byte("id\n"+key+"\n"), 0o600))
	unaware := generate(t, "accounts", "reads.oldest_hudi=0.14", "overrides.table_type={value: COPY_ON_WRITE, reason: r}", "table.personal=[amount]", "table.database=crm")
	unaware.Env = p.Env
	_, err := play(unaware, "--erase", request)
	assert.ErrorContains(t, err, "_delta_log/, metadata/", "a pipeline that lists no such reader leaves their metadata, and gives no receipt")
	mustPlay("--erase", request)
	assert.Empty(t, bench.Holding(t, table, key, packed))

	owed := filepath.Join(table, ".hoodie/hudigen/purging")
	require.NoError(t, os.WriteFile(owed, nil, 0o600))
	assert.ErrorContains(t, sync(), "an erasure or expiry has not ended")
	assert.NoDirExists(t, filepath.Join(table, "metadata"))
	require.NoError(t, os.Remove(owed))
	require.NoError(t, sync())
	assert.Empty(t, bench.Holding(t, table, key, packed))
	bothRead(kept...)

	version, err := os.ReadFile(filepath.Join(table, "metadata/version-hint.text"))
	require.NoError(t, err)
	iceberg := strings.ReplaceAll(file(t, p, "conf/readers/iceberg.sql"), "/vN.", "/v"+string(version)+".")
	statements := "CREATE DATABASE crm;\n" + iceberg + iceberg + file(t, p, "conf/readers/delta.sql")
	for format, name := range map[string]string{"iceberg": "iceberg.crm.accounts_iceberg", "delta": "crm.accounts_delta"} {
		statements += "SELECT concat('" + format + ": ', array_join(array_sort(collect_list(concat_ws(' ', " + story.Columns + "))), ', '), '.') FROM " + name + ";\n"
	}
	script := filepath.Join(t.TempDir(), "register.sql")
	require.NoError(t, os.WriteFile(script, []byte(statements), 0o600))
	out := bench.SQLWithFormats(t, bench.StartMetastore(t), "-d", "TABLE_PATH="+table, "-f", script)
	assert.Contains(t, out, "iceberg: "+strings.Join(kept, ", ")+".")
	assert.Contains(t, out, "delta: "+strings.Join(kept, ", ")+".")

	// This sync goes on from the last, so XTable reads the record of the purge's cleaning.
	write(t, spark, p, bench.AccountRows("6, 'n a', 60, 'I', 1", "8, 'x/y', 80, 'I', 1"))
	assert.ErrorContains(t, sync(), "Delta cannot read")
	assert.Subset(t, bench.ReadAs(t, spark, "iceberg", table, story.Columns).Lines(), []string{"6 n a 60", "8 x/y 80"})

	// XTable exits with 0 when it cannot read its own metadata.
	write(t, spark, p, bench.AccountRows("7, 'eu', 70, 'I', 1"))
	whole, err := os.ReadFile(filepath.Join(table, "metadata/v"+string(version)+".metadata.json"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(table, "metadata/v99.metadata.json"), whole[:len(whole)-10], 0o600))
	require.NoError(t, os.RemoveAll(filepath.Join(table, "metadata/version-hint.text")))
	require.NoError(t, os.Rename(filepath.Join(table, "region=n a"), filepath.Join(table, "region=n%2Fa")))
	err = sync()
	assert.ErrorContains(t, err, "Iceberg lacks commit")
	assert.ErrorContains(t, err, "Delta cannot read")
	p.Env["XTABLE_JAR"] = filepath.Join(t.TempDir(), "xtable.jar")
	assert.ErrorContains(t, sync(), "Set XTABLE_JAR")
	p.Env["XTABLE_JAR"] = request
	assert.ErrorContains(t, sync(), "is not the bundled jar")
}
