//go:build streamer

package bench

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const personSchema = `{"type": "record", "name": "person", "fields": [
  {"name": "id", "type": "int"}, {"name": "version", "type": "int"}, {"name": "name", "type": "string"}]}`

// streamer runs the streamer by hand, to tell a fault of the jars from one of a generated script.
func streamer(t *testing.T, table string) *Pipeline {
	t.Helper()
	pipeline := scripted(t, `exec "$SPARK_HOME/bin/spark-submit" --master "$SPARK_MASTER" $SPARK_SUBMIT_ARGS \
  --jars "$HUDI_JARS" --class org.apache.hudi.utilities.streamer.HoodieStreamer "${HUDI_JARS%%,*}" \
  --target-base-path "$TABLE_PATH" --target-table people --table-type COPY_ON_WRITE --source-ordering-field version \
  --hoodie-conf hoodie.datasource.write.recordkey.field=id "$@"`)
	pipeline.Env = Env{"HUDI_JARS": GivenHudiJars(t).String(), "TABLE_PATH": table}
	return pipeline
}

func TestGivenStreamerUpsertsJSONFiles(t *testing.T) {
	table, input := NewTablePath(t), t.TempDir()
	schema := writeFile(t, filepath.Join(t.TempDir(), "person.avsc"), personSchema)
	for version, name := range []string{"Ada", "Grace"} {
		writeFile(t, filepath.Join(input, name+".json"), fmt.Sprintf(`{"id": 1, "version": %d, "name": %q}`, version, name))
		streamer(t, table).Submit(t, nil,
			"--source-class", "org.apache.hudi.utilities.sources.JsonDFSSource",
			"--schemaprovider-class", "org.apache.hudi.utilities.schema.FilebasedSchemaProvider",
			"--hoodie-conf", "hoodie.streamer.source.dfs.root="+input,
			"--hoodie-conf", "hoodie.streamer.schemaprovider.source.schema.file="+schema)
	}
	assert.Equal(t, []string{"commit", "commit"}, CompletedActions(t, table))
	rows, err := Spark(t, Hudi12).ReadTable(table, nil, "SELECT id, name FROM t")
	require.NoError(t, err)
	assert.Equal(t, Rows{{"1", "Grace"}}, rows)
}

func TestGivenStreamerReadsAvroThroughTheStandInRegistry(t *testing.T) {
	kafka, registry, table := StartKafka(t), StartRegistry(t), NewTablePath(t)
	kafka.CreateTopic(t, "people", 1)
	schema := registry.Register(t, "people-value", personSchema)
	kafka.Produce(t, "people", Message{Value: schema.Encode(t, map[string]any{"id": 1, "version": 1, "name": "Ada"})})
	streamer(t, table).Submit(t, nil,
		"--source-class", "org.apache.hudi.utilities.sources.AvroKafkaSource",
		"--schemaprovider-class", "org.apache.hudi.utilities.schema.SchemaRegistryProvider",
		"--hoodie-conf", "hoodie.streamer.schemaprovider.registry.url="+registry.URL+"/subjects/people-value/versions/latest",
		"--hoodie-conf", "schema.registry.url="+registry.URL,
		"--hoodie-conf", "hoodie.streamer.source.kafka.topic=people",
		"--hoodie-conf", "bootstrap.servers="+kafka.Servers,
		"--hoodie-conf", "group.id=people",
		"--hoodie-conf", "auto.offset.reset=earliest")
	rows, err := Spark(t, Hudi12).ReadTable(table, nil, "SELECT id, name FROM t")
	require.NoError(t, err)
	assert.Equal(t, Rows{{"1", "Ada"}}, rows)
}
