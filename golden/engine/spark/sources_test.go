//go:build engine

package spark

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func (j *job) landText(name, text string) {
	j.t.Helper()
	require.NoError(j.t, os.WriteFile(filepath.Join(j.source, name), []byte(text), 0o600))
}

func TestFiles(t *testing.T) {
	inEachLanguage(t, "csv", func(t *testing.T, language string) {
		j := newJob(t, accounts, language, "source.format=csv", "source.envelope=dms", feedsOrder, withoutOp)
		const header, at = "Op,dms_commit_time,id,region,amount,version,dms_change_seq", "2026-03-01 10:00:00.000000"
		j.landText("load 1.csv", header+"\nI,"+at+",1,\"say \"\"a,\nb\"\"\",10,1,\nI,"+at+",2,eu,20,1,\n")
		j.run()
		j.landText("changes.csv", header+",added\nD,"+at+",2,,,,01,new\nI,"+at+",3,eu,,2,02,new\n")
		j.run()
		j.holds("id, region, amount", "1 say \"a,\nb\" 10", "3 eu NULL")

		j.landText("bad.csv", header+"\nI,"+at+",4,eu,ten,1,03\n")
		require.ErrorContains(t, j.attempt(), "amount does not hold a value of the type int")
	})
	inEachLanguage(t, "headers", func(t *testing.T, language string) {
		j := newJob(t, accounts, language, "source.format=csv", "source.separator=semicolon", "source.headers={amount: 金額}")
		j.landText("excel [1] 100%.csv", "\ufeffVersion;金額;\"Région\";ID;op;\r\n1;10;a,b;1;I;\r\n")
		j.landText("swapped.csv", "id;\"a\n`note`\";region;version;op;金額\n2;new;eu;1;I;20\n")
		j.landText("older.csv", "id;region;op;version\n3;eu;I;1\n")
		j.landText("empty.csv", "")
		j.run()
		j.holds("id, region, amount", "1 a,b 10", "2 eu 20", "3 eu NULL")

		j.landText("bad.csv", "id;region;op;version\n1;a,b;U;2\n")
		require.ErrorContains(t, j.attempt(), "take it out of columns", "the stored amount would be lost")
		j.landText("bad.csv", "id;region;op;version;sum\n4;eu;I;1;40\n")
		require.ErrorContains(t, j.attempt(), "source.headers")
		j.landText("bad.csv", "id;region;op;version;金額\n4;e;u;I;1;40\n")
		require.ErrorContains(t, j.attempt(), "Malformed")
	})
	inEachLanguage(t, "a parquet file lacks a column", func(t *testing.T, language string) {
		j := newJob(t, accounts, language)
		j.write(accountRows("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1"))
		j.write("SELECT 2L id, 'eu' region, 'D' op, 2L version")
		j.land("parquet", accountRows("3, 'eu', 30, 'I', 1"))
		j.land("parquet", "SELECT 1L id, 'eu' region, 'U' op, 2L version")
		require.ErrorContains(t, j.attempt(), "take it out of columns")
		j.holds("id, amount", "1 10")
	})
	t.Run("a snapshot in csv", func(t *testing.T) {
		j := newJob(t, accounts, "source.format=csv", "source.separator=tab", "source.delivers=snapshot")
		j.run() // with no file yet
		require.NoError(t, os.Mkdir(filepath.Join(j.source, "region=01"), 0o700))
		j.landText("region=01/a.csv", "amount\tid\tversion\n10\t1\t1\n")
		j.run()
		j.holds("id, region, amount", "1 01 10")
	})
	for _, format := range []string{"json", "avro"} {
		t.Run(format, func(t *testing.T) {
			j := newJob(t, accounts, "source.format="+format)
			j.land(format, accountRows("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1"))
			j.run()
			j.land(format, "SELECT 'new' added, * FROM ("+accountRows("1, 'eu', 11, 'U', 2", "2, 'eu', 20, 'D', 2")+")")
			j.run()
			j.holds("id, amount", "1 11")
		})
	}
	t.Run("dms", func(t *testing.T) {
		j := newJob(t, accounts, "source.envelope=dms", feedsOrder, withoutOp)
		j.source = filepath.Join(j.source, "odd 100% name")
		const loaded = "SELECT '2026-03-01 10:00:00.500000' dms_commit_time, id, 'eu' region, 10 amount, 1L version, '' dms_change_seq FROM "
		j.write(loaded + "range(1, 4)")
		j.land("parquet", loaded+"range(4, 5)")
		// All in the second of the load, with no higher version: a delete by its key alone, and two changes that come in the wrong order.
		j.write(`SELECT *, '2026-03-01 10:00:00.000000' dms_commit_time FROM VALUES ('D', 2L, NULL, NULL, NULL, '01'),
			('U', 1L, 'eu', 12, 1L, '03'), ('U', 1L, 'eu', 11, 1L, '02') AS v(Op, id, region, amount, version, dms_change_seq)`)
		j.holds("id, amount", "1 12", "3 10", "4 10")

		j.land("parquet", "SELECT 'U' Op, 1L id, 'eu' region, 9 amount, 2L version")
		require.ErrorContains(t, j.attempt(), "Give DMS the settings of conf/dms.properties")
	})
}

// feedsOrder takes back the ordering of accounts, which a mirror may not have.
const feedsOrder = "records.ordering=[]"

// withoutOp leaves out the column op, which Spark would take for DMS's Op.
const withoutOp = "columns=[{name: id, type: bigint, nullable: false}, {name: region, type: string}, {name: amount, type: int}, " +
	"{name: version, type: bigint, nullable: false}]"

func TestAnotherHudiTable(t *testing.T) {
	inEachLanguage(t, "changes", func(t *testing.T, language string) {
		j := newJob(t, accounts, language, "source.kind=hudi", appendOnly)
		j.Env["SOURCE_PATH"] = bench.NewTablePath(t)
		for _, rows := range []string{accountRows("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1"), accountRows("1, 'eu', 11, 'U', 2")} {
			require.NoError(t, j.spark.WriteTable(j.Env["SOURCE_PATH"], bench.Options{
				"hoodie.table.name": "upstream", "hoodie.datasource.write.recordkey.field": "id",
			}, rows))
			j.run()
		}
		j.holds("id, amount", "1 10", "1 11", "2 20")
	})
}

func TestADataFrame(t *testing.T) {
	inEachLanguage(t, "scheduled", func(t *testing.T, language string) {
		newJob(t, accounts, language, "source.kind=dataframe").changesMerge(false)
	})
	t.Run("continuous", func(t *testing.T) {
		newJob(t, accounts, "source.kind=dataframe", "ingest.mode=continuous").changesMerge(false)
	})
}

// inEachLanguage runs a story that reads its source in a way that each language spells for itself.
func inEachLanguage(t *testing.T, name string, story func(t *testing.T, language string)) {
	for _, language := range []string{"python", "scala"} {
		t.Run(name+" in "+language, func(t *testing.T) { story(t, "ingest.language="+language) })
	}
}
