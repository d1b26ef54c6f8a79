//go:build engine

package bench

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// scripted is a pipeline that has only a submit script.
func scripted(t *testing.T, script string) *Pipeline {
	t.Helper()
	pipeline := &Pipeline{Dir: t.TempDir()}
	require.NoError(t, os.Mkdir(pipeline.Path("bin"), 0o755))
	require.NoError(t, os.WriteFile(pipeline.Path("bin/submit.sh"), []byte("#!/bin/sh\n"+script), 0o755))
	return pipeline
}
