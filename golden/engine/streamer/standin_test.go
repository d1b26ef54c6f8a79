//go:build streamer

package streamer

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// protobufJar copies the Protobuf library out of the given bundles, so that it is the release they were built with.
func protobufJar(t *testing.T) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "protobuf-java.jar"))
	require.NoError(t, err)
	jar, copied := zip.NewWriter(file), map[string]bool{}
	for _, path := range bench.GivenHudiJars(t) {
		bundle, err := zip.OpenReader(path)
		require.NoError(t, err)
		for _, entry := range bundle.File {
			if strings.HasPrefix(entry.Name, "com/google/protobuf/") && strings.HasSuffix(entry.Name, ".class") && !copied[entry.Name] {
				require.NoError(t, jar.Copy(entry))
				copied[entry.Name] = true
			}
		}
		require.NoError(t, bundle.Close())
	}
	require.NotEmpty(t, copied, "no jar of HUDI_JARS holds Protobuf")
	require.NoError(t, jar.Close())
	require.NoError(t, file.Close())
	return file.Name()
}
