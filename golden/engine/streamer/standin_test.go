//go:build streamer

package streamer

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// confluentStandIn compiles our stand-in for Confluent's deserializer and registry client, and
// returns its jar. In EXTRA_JARS it comes after HUDI_JARS, so a bundle that has Confluent's own uses those.
func confluentStandIn(t *testing.T) string {
	t.Helper()
	sources, err := filepath.Glob("testdata/confluent-stand-in/*.java")
	require.NoError(t, err)
	classes, jar := t.TempDir(), filepath.Join(t.TempDir(), "confluent-stand-in.jar")
	classPath := strings.Join(append(bench.SourceJars(t), filepath.Join(bench.SparkHome(t), "jars", "*")), string(os.PathListSeparator))
	for _, command := range [][]string{
		append([]string{"javac", "-proc:none", "-cp", classPath, "-d", classes}, sources...),
		{"jar", "--create", "--file", jar, "-C", classes, "."},
	} {
		output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		require.NoError(t, err, "%s:\n%s", command[0], output)
	}
	return jar
}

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
