// Package bench starts what the engine tests need: the hudigen command, generated pipelines, a
// Spark session that prepares and reads tables, and real servers on loopback. It is no API.
//
// The engines come from the cache that fetch.sh fills. A missing engine fails the test. A package
// that uses bench calls [Main] from its TestMain.
package bench

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// scratch holds the files that outlive a single test.
var scratch string

// Main runs a package's tests, then stops every process that they left and exits.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "hudigen-bench-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}

	// Each process has a group of its own, which a terminal's Ctrl-C does not reach.
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupted
		exit(1)
	}()
	exit(m.Run())
}

func exit(code int) {
	killAll()
	if err := os.RemoveAll(scratch); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// scratchDir makes a directory that lasts until the last test has ended.
func scratchDir(t *testing.T) string {
	t.Helper()
	require.NotEmpty(t, scratch, "call bench.Main from this package's TestMain")
	dir, err := os.MkdirTemp(scratch, "")
	require.NoError(t, err)
	return dir
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}
