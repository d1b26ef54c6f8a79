package scan

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

var update = flag.Bool("update", false, "rewrite the last file of each archive in testdata")

type realFiles struct{}

func (realFiles) Open(name string) (fs.File, error)          { return os.Open(name) }
func (realFiles) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (realFiles) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
func (realFiles) Getwd() (string, error)                     { return os.Getwd() }

// TestForms scans each archive of testdata, whose last file says what must be found in the others.
func TestForms(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			path, err := filepath.Abs(name)
			require.NoError(t, err)
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			want, files := &archive.Files[len(archive.Files)-1], map[string]string{}
			for _, file := range archive.Files[:len(archive.Files)-1] {
				files[file.Name] = string(file.Data)
			}
			got := described(t, scanned(t, files))
			if *update {
				want.Data = []byte(got)
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			assert.Equal(t, string(want.Data), got)
		})
	}
}

func scanned(t *testing.T, files map[string]string, paths ...string) config.Scan {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	if paths == nil {
		paths = []string{"."}
	}
	scan, err := Paths(t.Context(), realFiles{}, paths...)
	require.NoError(t, err)
	return scan
}

func described(t *testing.T, scan config.Scan) string {
	var text strings.Builder
	for _, job := range scan.Jobs {
		text.WriteString(describe(job))
	}
	for _, s := range scan.Suppressions {
		fmt.Fprintf(&text, "ignore %s in %s:%d-%d: %s\n", s.ID, s.Covers.File, s.Covers.Line, s.Through, s.Reason)
	}
	for _, file := range scan.Skipped {
		fmt.Fprintf(&text, "skipped %s: %s\n", file.At.File, file.What)
	}
	dir, err := os.Getwd()
	require.NoError(t, err)
	return strings.ReplaceAll(text.String(), dir, "$WORK")
}

func TestGeneratedPipelinesAreReadWhole(t *testing.T) {
	dirs, err := filepath.Glob("../../../golden/cases/*/want")
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		bundle, err := os.ReadFile(filepath.Join(dir, "conf/hudi.properties"))
		require.NoError(t, err)
		scan, err := Paths(t.Context(), realFiles{}, filepath.Join(dir, "bin/submit.sh"))
		require.NoError(t, err)
		assert.Empty(t, scan.Skipped, dir)
		whole := 0
		for _, job := range scan.Jobs {
			lacks := job.Role == config.Reader || job.Role == config.Unknown || !job.Launched
			for key := range hudi.ParseProperties(string(bundle)) {
				_, has := job.Get(key)
				// A Spark SQL job states the table's lasting settings in CREATE TABLE, under other names.
				lacks = lacks || !has && job.Role != config.SparkSQL && strings.HasPrefix(key, hudi.Prefix)
			}
			if _, compresses := job.Get(hudi.ParquetCodec); compresses && !lacks {
				whole++
			}
		}
		assert.Positive(t, whole, "%s:\n%s", dir, described(t, scan))
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("-- é\r\nSET hoodie.a=1;\r\n")
	require.NoError(t, err)
	assert.Equal(t, `unknown a.properties:1
  1 [properties file] <BOM>hoodie.a=1
  3 [properties file] hoodie.b=2
unknown b.sql:2
  2 [SET] hoodie.a=1
  2 gap the job that uses these settings
`, described(t, scanned(t, map[string]string{"a.properties": bom + "hoodie.a=1\r\n\r\nhoodie.b=2\r\n", "b.sql": wide})))
}

func TestAComputedColumnHidesNoOther(t *testing.T) {
	scan := scanned(t, map[string]string{"a.sql": "CREATE TABLE t (small AS n < 3, pair AS ARRAY[n, n + 1], r ROW<a INT, b INT>, n INT) WITH ('connector' = 'hudi');"})
	require.Len(t, scan.Jobs, 1)
	assert.Contains(t, describe(scan.Jobs[0]), "hudi\n  1 column r ROW<a INT, b INT>\n  1 column n INT\n")
}

func TestAScriptIsKnownByItsFirstLineBehindAMark(t *testing.T) {
	scan := scanned(t, map[string]string{"run": bom + "#!/bin/sh\nspark-sql -e 'SET hoodie.a=1'\n"})
	assert.Equal(t, []config.Flaw{{Kind: config.ByteOrderMark, Language: config.Shell, At: config.Place{File: "run", Line: 1}}}, scan.Flaws)
}

func TestWhatCannotBeReadIsSaid(t *testing.T) {
	scan := scanned(t, map[string]string{
		"large.sql": strings.Repeat("SET hoodie.a=1;\n", maxFileBytes/8), "job.yaml": "hoodie.a: 1", "bad.ipynb": "{hudi",
	}, "large.sql", "job.yaml", "bad.ipynb")
	assert.Len(t, scan.Skipped, 3)
	assert.Empty(t, scan.Files)
}

func TestAnInterruptedScanGivesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Paths(ctx, realFiles{}, "testdata")
	assert.ErrorIs(t, err, context.Canceled)
}

// Each of these would take years, or all the memory or stack, without the limits.
func TestLimitsHold(t *testing.T) {
	var calls, functions strings.Builder
	for i := range 60 {
		fmt.Fprintf(&calls, "def f%d(x):\n  f%d(x)\n  f%[2]d(x)\n", i, i+1)
		fmt.Fprintf(&functions, "f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	const n = maxBrackets - 1
	files := map[string]string{
		"calls.py": calls.String(), "calls.sh": functions.String(),
		"text.py": "a = 'xx'\n" + strings.Repeat("a = a + a\n", 80), "text.sh": "a=xx\n" + strings.Repeat("a=$a$a\n", 80),
		"map.py": "a = {'b': 1}\n" + strings.Repeat("a = {**a, **a}\n", 80), "list.sh": "a=(x)\n" + strings.Repeat("a=(\"${a[@]}\" \"${a[@]}\")\n", 80),
		"deep.py": strings.Repeat("(", n), "deep.sh": strings.Repeat("$(", n), "deep.sql": "create table t " + strings.Repeat("(", n),
		"deep.scala": strings.Repeat("if (a) {", n), "chain.java": "a" + strings.Repeat(".b()", 20*n), "self.sh": "source self.sh\nsource self.sh\n",
	}
	for name := range files {
		files[name] += "\n# hudi\n"
	}
	scan := scanned(t, files)
	assert.Empty(t, scan.Jobs)
	assert.Contains(t, described(t, scan), "skipped calls.py: it is too involved")
	assert.NotContains(t, described(t, scan), "a fault in hudigen")
}

func TestAFilePastALimitIsNotRead(t *testing.T) {
	cell := `{"cell_type": "code", "source": "` + strings.Repeat("a,", maxWords/3) + `"}`
	assert.Equal(t, `skipped brackets.py: it has more than 1000 brackets open at once
skipped cells.ipynb: the files of its job have more than 200000 words and marks
skipped lines.properties: it has more than 10000 lines
skipped long.ipynb: it has more than 2000 cells, or more than 1 MiB of code in one
skipped many.ipynb: it has more than 2000 cells, or more than 1 MiB of code in one
skipped words.sh: the files of its job have more than 200000 words and marks
`, described(t, scanned(t, map[string]string{
		"brackets.py": "# hudi\n" + strings.Repeat("(", maxBrackets+1), "words.sh": "# hudi\n" + strings.Repeat("if ", maxWords),
		"lines.properties": strings.Repeat("hoodie.a=1\n", maxLines+1), "cells.ipynb": `{"hudi": 1, "cells": [` + cell + "," + cell + "]}",
		"long.ipynb": `{"hudi": 1, "cells": [{"cell_type": "code", "source": "` + strings.Repeat("a", maxFileBytes) + `"}]}`,
		"many.ipynb": `{"hudi": 1, "cells": [` + strings.Repeat("{},", maxCells) + "{}]}",
	})))
}

func TestATableOfTenThousandColumns(t *testing.T) {
	var columns, fields, types strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&columns, "c%d DECIMAL(9, 2) NOT NULL COMMENT 'The amount',\n", i)
		fmt.Fprintf(&types, "'c%d': 'long',\n", i)
		fmt.Fprintf(&fields, `{"name"\:"c%d","type"\:["null","long"],"doc"\:"%s","default"\:null},`, i, strings.Repeat("x", 80))
	}
	scan := scanned(t, map[string]string{
		"types.py":                    "# hudi\nfor name, kind in {" + types.String() + "}.items():\n" + strings.Repeat("  rows = rows.withColumn(name, col(name).cast(kind))\n", 20),
		"t.sql":                       "CREATE TABLE t (" + columns.String() + "id INT) USING hudi;",
		"t/.hoodie/hoodie.properties": "hoodie.table.name=t\nhoodie.table.create.schema=" + fields.String(),
	})
	assert.Empty(t, scan.Skipped)
	require.Len(t, scan.Jobs, 2)
	assert.Equal(t, "t", scan.Jobs[0].Name.Text)
	assert.Len(t, scan.Jobs[1].Columns, 10_001)
}

func TestALinkToItsOwnFolderIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.properties"), []byte("hoodie.a=1\n"), 0o644))
	require.NoError(t, os.Symlink(".", filepath.Join(dir, "again")))
	require.NoError(t, os.Symlink("loop.sh", filepath.Join(dir, "loop.sh")))
	assert.Len(t, scanned(t, nil, dir).Files, 1)
	_, err := Paths(t.Context(), realFiles{}, filepath.Join(dir, "loop.sh"))
	assert.ErrorContains(t, err, "too many levels of symbolic links")
}

func TestCensor(t *testing.T) {
	hide := Censor(scanned(t, map[string]string{"a.properties": "hoodie.streamer.jdbc.password=tr0ub4dor\nhoodie.datasource.hive_sync.password=hive\n"}))
	for text, want := range map[string]string{
		"it holds tr0ub4dor.":               "it holds ***.",
		"the file s3a://AKIA:ab/cd@b/x":     "the file s3a://AKIA:***@b/x",
		`required password="a b"; and`:      "required password=***; and",
		"jdbc:x://h?user=u&password=p1&a=b": "jdbc:x://h?user=u&password=***&a=b",
		"hive_sync at thrift://h:9083":      "hive_sync at thrift://h:9083",
	} {
		assert.Equal(t, want, hide(text))
	}
}
