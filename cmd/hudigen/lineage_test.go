package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/cmd/internal/pipelines"
	"example.com/hudigen/generator/lineage/graph"
)

// BenchmarkLineageOfAThousandPipelines has tables of 20 columns, each of which joins two earlier ones.
func BenchmarkLineageOfAThousandPipelines(b *testing.B) {
	root := b.TempDir()
	for i := range 1000 {
		source := fmt.Sprintf("{kind: hudi, name: d.t%d, delivers: snapshot, transform: 'SELECT a.* FROM <SRC> a JOIN d.t%d b ON a.c0 = b.c0 WHERE b.c1 > 0'}\n", i/2, i/3)
		if i < 10 {
			source = "{kind: jdbc, delivers: snapshot}\ncolumns:\n"
			for c := range 20 {
				source += fmt.Sprintf("  - {name: c%d, type: int}\n", c)
			}
		}
		dir := filepath.Join(root, fmt.Sprint("t", i))
		require.NoError(b, os.Mkdir(dir, 0o755))
		answers := fmt.Sprintf("name: t%d\nstage: prototype\ntable: {database: d}\ningest: {mode: scheduled, every: 1d}\noperations: {other_writers: []}\nsource: %s", i, source)
		require.NoError(b, os.WriteFile(filepath.Join(dir, "hudigen.yaml"), []byte(answers), 0o644))
	}
	for b.Loop() {
		entries, skipped, err := pipelines.Read(b.Context(), root)
		require.NoError(b, err)
		require.Empty(b, skipped)
		require.Len(b, graph.View{Graph: graph.Join(entries)}.Document().Columns, 20_000)
	}
}
