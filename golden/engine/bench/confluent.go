package bench

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// ConfluentStandIn compiles our stand-in for Confluent's deserializer and registry client, and
// returns its jar. In EXTRA_JARS it comes after HUDI_JARS, so a bundle that has Confluent's own uses those.
func ConfluentStandIn(t *testing.T) string {
	t.Helper()
	sources, err := filepath.Glob("../bench/testdata/confluent-stand-in/*.java")
	require.NoError(t, err)
	classes, jar := t.TempDir(), filepath.Join(t.TempDir(), "confluent-stand-in.jar")
	classPath := append(SourceJars(t), sparkClassPath(t)).classPath()
	for _, command := range [][]string{
		append([]string{"javac", "-proc:none", "-cp", classPath, "-d", classes}, sources...),
		{"jar", "--create", "--file", jar, "-C", classes, "."},
	} {
		output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		require.NoError(t, err, "%s:\n%s", command[0], output)
	}
	return jar
}
