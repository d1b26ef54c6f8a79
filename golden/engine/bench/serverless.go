package bench

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:embed Serverless.java
var serverlessSource string

// Serverless has Debezium's connector for SQL Server or Oracle check a pipeline's settings, and tell the story in Serverless.java with them.
// It gives the messages of each step, and their one topic. Oracle's connector reads the table from its definition.
func (p *Pipeline) Serverless(t *testing.T, definition string) (topic string, steps map[string][]Message) {
	t.Helper()
	dir := t.TempDir()
	source := writeFile(t, filepath.Join(dir, "Serverless.java"), serverlessSource)
	cmd := java(dir, Jars(slices.Concat(cached(t, "debezium-serverless/*.jar"), cached(t, "debezium/*.jar"))).classPath(),
		"-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error", source, p.Path("conf/debezium.properties"))
	printed, err := ask(cmd, definition)
	require.NoError(t, err)
	steps = map[string][]Message{}
	for line := range strings.Lines(printed) {
		parts := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		require.Len(t, parts, 4, line)
		require.Contains(t, []string{"", parts[1]}, topic)
		topic, steps[parts[0]] = parts[1], append(steps[parts[0]], Message{Key: []byte(parts[2]), Value: []byte(parts[3])})
	}
	return topic, steps
}
