package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProgressTellsOnlyOfLongWork(t *testing.T) {
	t.Setenv("TERM", "xterm")
	for terminal, want := range map[bool]string{false: "Listing\ufffd: 2 of 9\n", true: "\r\x1b[KListing\ufffd: 2 of 9\r\x1b[K"} {
		file, err := os.Create(filepath.Join(t.TempDir(), "log"))
		require.NoError(t, err)
		g := (&Printer{File: file, terminal: terminal, width: widest}).Progress()
		g.next = time.Now().Add(time.Hour)
		g.Step("Listing", 1, 9)
		g.next = time.Time{}
		g.Step("Listing\x1b", 2, 9)
		assert.False(t, g.next.IsZero(), "the next line waits")
		g.End()

		text, err := os.ReadFile(file.Name())
		require.NoError(t, err)
		assert.Equal(t, want, string(text))
		require.NoError(t, file.Close())
	}
}
