package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/cmd/internal/command/root"
	"example.com/hudigen/cmd/internal/ui"
	q "example.com/hudigen/questionnaire"
)

func BenchmarkRegenCheck(b *testing.B) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	require.NoError(b, err)
	b.Cleanup(func() { _ = null.Close() })
	ctx, s := b.Context(), ui.Standard()
	s.In, s.Out.File = null, null

	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir, examples := b.TempDir(), q.Examples()
			for i := range count {
				example := examples[i%len(examples)]
				require.NoError(b, root.Run(ctx, s, "", []string{"new", fmt.Sprint(example, i), "--example", example, "--no-git", "--dir", filepath.Join(dir, example)}))
			}
			for b.Loop() {
				require.NoError(b, root.Run(ctx, s, "", []string{"regen", "--check", dir}))
			}
		})
	}
}
