//go:build engine

package bench

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKafkaKeepsMessages(t *testing.T) {
	kafka, spark := StartKafka(t), Spark(t, Hudi12)
	kafka.CreateTopic(t, "events", 2)
	kafka.ProduceText(t, "events", "a")
	kafka.Produce(t, "events", Message{Key: []byte("k"), Value: []byte{0, 255}}, Message{Key: []byte("k")})

	query(t, spark, fmt.Sprintf("CREATE TEMPORARY VIEW bench_kafka USING kafka OPTIONS (kafka.bootstrap.servers '%s', subscribe 'events')", kafka.Servers))
	assert.Equal(t, Rows{{Null, "61"}, {"k", "00FF"}, {"k", Null}},
		query(t, spark, "SELECT key, hex(value) FROM bench_kafka ORDER BY key, offset"))
}

func TestZooKeeperAnswers(t *testing.T) {
	conn, err := net.Dial("tcp", StartZooKeeper(t).Address)
	require.NoError(t, err)
	_, err = io.WriteString(conn, "ruok")
	require.NoError(t, err)
	answer, err := io.ReadAll(conn)
	require.NoError(t, err)
	assert.Equal(t, "imok", string(answer))
	require.NoError(t, conn.Close())
}

func TestMetastoreServesASyncedTable(t *testing.T) {
	metastore := StartMetastore(t)
	spark := StartSpark(t, Hudi12, metastore.SparkConf()...)
	require.NoError(t, spark.WriteTable(t.TempDir(), Options{
		"hoodie.table.name":                          "people",
		"hoodie.datasource.meta.sync.enable":         "true",
		"hoodie.datasource.hive_sync.mode":           "hms",
		"hoodie.datasource.hive_sync.metastore.uris": metastore.URI,
		"hoodie.datasource.hive_sync.database":       "staff",
	}, "SELECT 'Ada' name"))
	assert.Equal(t, Rows{{"Ada"}}, query(t, spark, "SELECT name FROM staff.people"))
}

func TestPostgresServesJDBC(t *testing.T) {
	postgres, spark := StartPostgres(t), Spark(t, Hudi12)
	assert.Equal(t, "1|Ada", postgres.SQL(t, "CREATE TABLE people AS SELECT 1 AS id, 'Ada' AS name; TABLE people"))
	query(t, spark, fmt.Sprintf(
		"CREATE TEMPORARY VIEW bench_jdbc USING jdbc OPTIONS (driver 'org.postgresql.Driver', url '%s', user '%s', password '%s', dbtable 'people')",
		postgres.URL, postgres.User, postgres.Password))
	assert.Equal(t, Rows{{"1", "Ada"}}, query(t, spark, "SELECT * FROM bench_jdbc"))
}

func TestRegistryServesSchemas(t *testing.T) {
	registry := StartRegistry(t)
	registry.Register(t, "orders-value", `"int"`)
	assert.Equal(t, []byte{0, 0, 0, 0, 2, 2, 'a'}, registry.Register(t, "orders-value", `"string"`).Encode(t, "a"))

	for path, want := range map[string]string{
		"/schemas/ids/1":                         `\"int\"`,
		"/subjects/orders-value/versions/1":      `\"int\"`,
		"/subjects/orders-value/versions/latest": `\"string\"`,
		"/subjects/other/versions/latest":        "40401",
	} {
		response, err := http.Get(registry.URL + path)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Contains(t, string(body), want, path)
	}
}
