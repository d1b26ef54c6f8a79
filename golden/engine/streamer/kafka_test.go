//go:build streamer

package streamer

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// topic is a pipeline that reads one topic.
type topic struct {
	*pipeline
	kafka    *bench.Kafka
	registry *bench.Registry
	name     string
}

func (p *pipeline) reading(kafka *bench.Kafka, name string) *topic {
	p.t.Helper()
	kafka.CreateTopic(p.t, name, 2)
	// Twice, since the streamer could split a value at its commas.
	p.Env["KAFKA_BOOTSTRAP_SERVERS"] = kafka.Servers + "," + kafka.Servers
	p.Env["SOURCE_NAME"] = name
	return &topic{pipeline: p, kafka: kafka, name: name}
}

// withStandIns gives the pipeline stand-ins for Confluent's registry and deserializer.
func (p *topic) withStandIns() *topic {
	p.t.Helper()
	p.registry = bench.StartRegistry(p.t)
	p.Env["SCHEMA_REGISTRY_URL"], p.Env["EXTRA_JARS"] = p.registry.URL, bench.ConfluentStandIn(p.t)
	return p
}

func (p *topic) register(schema string) bench.Schema {
	p.t.Helper()
	return p.registry.Register(p.t, p.name+"-value", schema)
}

func (p *topic) send(values ...[]byte) {
	p.t.Helper()
	messages := make([]bench.Message, len(values))
	for i, value := range values {
		messages[i].Value = value
	}
	p.kafka.Produce(p.t, p.name, messages...)
}

// row is an Avro record, as its encoder takes it.
type row = map[string]any

func TestClickstreamFromKafkaJSONWithAsyncClustering(t *testing.T) {
	p := generate(t, "clickstream", bench.Example(t, "clickstream"), local, sparkReads, quickRounds, "reads.filters=[visit_id]",
		"properties={hoodie.clustering.async.max.commits: '3'}").reading(bench.StartKafka(t), "web.clicks")
	click := func(visit int) []byte {
		return fmt.Appendf(nil, `{"visit_id": "v%d", "clicked_at": "2026-01-0%[1]dT10:00:00+02:00", "added_upstream": 1}`, visit)
	}
	p.send(click(3))
	p.run()

	p.send(click(2))
	job := p.Start(t, "bin/submit.sh", nil)
	job.Until(t, "the second commit", func() bool { return p.completed("commit") == 2 })
	p.send(click(1))
	job.Until(t, "a clustering", func() bool { return p.completed("replacecommit") == 1 })
	p.send([]byte("not JSON"))
	p.refuses(job, "A record is not JSON of the declared types")

	p.holds("visit_id, clicked_at, datediff(current_date(), arrived_on) IN (0, 1)",
		"v1 2026-01-01 08:00:00 true", "v2 2026-01-02 08:00:00 true", "v3 2026-01-03 08:00:00 true")
	p.holds("count(DISTINCT _hoodie_file_name) = count(DISTINCT arrived_on)", "true")
}

// Left alone, the streamer reads five million messages in a round.
func TestARoundOfABusyStreamReadsMoreThanHudisOwnLimit(t *testing.T) {
	p := generate(t, "clickstream", bench.Example(t, "clickstream"), local, sparkReads, "size.projected=60TB", "ingest.every=1h").
		reading(bench.StartKafka(t), "web.clicks")
	clicks := slices.Repeat([][]byte{[]byte(`{"visit_id":"v","clicked_at":"2026-01-01T10:00:00Z"}`)}, 100_000)
	for range 51 {
		p.send(clicks...)
	}
	job := p.Start(t, "bin/submit.sh", nil) // not --once, which lifts the limit
	job.Until(t, "the first commit", func() bool { return p.completed("commit") == 1 })
	p.holds("count(*)", "5100000")
}

func TestPlainAvroFromTheLatestOffset(t *testing.T) {
	p := generate(t, "accounts", accounts, "source={kind: kafka, format: avro, start: latest}").reading(bench.StartKafka(t), "accounts")
	p.Env["EXTRA_JARS"] = bench.ConfluentStandIn(t) // the source loads Confluent's class even when it does not use it
	text, err := os.ReadFile(p.Path("conf/schemas/source.avsc"))
	require.NoError(t, err)
	account := func(id int64) []byte {
		message, err := avro.Marshal(avro.MustParse(string(text)), row{"id": id, "amount": 10, "version": int64(1)})
		require.NoError(t, err)
		return message
	}
	p.send(account(1))
	p.run() // which reads nothing, and must still note where the topic ends
	p.send(account(2), account(3))
	p.run()
	p.holds("id, amount", "2 10", "3 10")
}

func TestRegistryAvroAcrossASchemaChangeWithAConfluentStandIn(t *testing.T) {
	p := generate(t, "accounts", accounts, "source={kind: kafka, format: avro-registry}").reading(bench.StartKafka(t), "accounts").withStandIns()
	const schema = `{"type": "record", "name": "account", "fields": [{"name": "id", "type": "long"}, %s{"name": "version", "type": "long"}]}`
	old := p.register(fmt.Sprintf(schema, ""))
	p.send(old.Encode(t, row{"id": int64(1), "version": int64(1)}))
	p.run()

	wider := p.register(fmt.Sprintf(schema, `{"name": "tier", "type": ["null", "string"], "default": null}, `))
	p.send(old.Encode(t, row{"id": int64(2), "version": int64(1)}), wider.Encode(t, row{"id": int64(1), "tier": "gold", "version": int64(2)}))
	p.run()
	p.holds("id, tier, version", "1 gold 2", "2 NULL 1")
}

// The check is this pipeline's only SQL, so the table starts with the registry's schema and goes on with Spark's.
func TestAnOddPartitionValueStopsTheStreamer(t *testing.T) {
	p := generate(t, "visits", undeclared, "source={kind: kafka, format: avro-registry}", "records={mutable: false, key: [], ordering: []}", "reads={engines: [spark, trino], catalogs: []}",
		"partition={by: [{column: site, values: 2}], odd_values: write}").reading(bench.StartKafka(t), "visits").withStandIns()
	schema := p.register(`{"type": "record", "name": "visit", "fields": [{"name": "site", "type": "string"},
		{"name": "kind", "type": {"type": "enum", "name": "kind", "symbols": ["NEW", "BACK"]}}]}`)
	p.send(schema.Encode(t, row{"site": "a", "kind": "NEW"}))
	p.run()

	p.Regen(t, "--set", "partition.odd_values=stop", "--set", "accept.partitions-unchecked=Its only site is a.")
	p.send(schema.Encode(t, row{"site": "a", "kind": "BACK"}), schema.Encode(t, row{"site": "b c", "kind": "NEW"}))
	p.run()
	p.send(schema.Encode(t, row{"site": `x\y`, "kind": "NEW"}))
	p.refuses(p.Start(t, "bin/submit.sh", nil, "--once"), "A value of site has a sign that a path must escape")
	p.holds("site, kind", "a BACK", "a NEW", "b c NEW")
}

// The message is one of Protobuf's own, so the test needs no protoc: a name in field 1 and a number in field 2.
func TestProtobuf(t *testing.T) {
	p := generate(t, "accounts", undeclared, "source={kind: kafka, format: protobuf, class: com.google.protobuf.EnumValue}",
		"records.key=[name]", "records.ordering=[number]").reading(bench.StartKafka(t), "accounts")
	p.Env["PROTOBUF_JAR"] = protobufJar(t)
	message := func(name, number byte) []byte { return []byte{1<<3 | 2, 1, name, 2 << 3, number} }
	p.send(message('a', 5), message('b', 5))
	p.run()
	p.send(message('a', 6), message('b', 4))
	p.run()
	p.holds("name, number", "a 6", "b 5")
}

// Protobuf's own Field has enums, which the check's SQL must pass on. Its kind is in field 1, and its name in 4.
func TestProtobufGoesOnWithACheckOfItsPartitions(t *testing.T) {
	p := generate(t, "fields", undeclared, "source={kind: kafka, format: protobuf, class: com.google.protobuf.Field}", "records={mutable: false, key: [], ordering: []}",
		"partition={by: [{column: name, values: 2}], odd_values: write}").reading(bench.StartKafka(t), "fields")
	p.Env["PROTOBUF_JAR"] = protobufJar(t)
	p.send([]byte{1 << 3, 1, 4<<3 | 2, 1, 'a'})
	p.run()
	p.Regen(t, "--set", "partition.odd_values=stop")
	p.send([]byte{1 << 3, 9, 4<<3 | 2, 1, 'a'})
	p.run()
	p.send([]byte{1 << 3, 9})
	p.refuses(p.Start(t, "bin/submit.sh", nil, "--once"), "A value of name is empty")
	p.holds("name, kind", "a TYPE_DOUBLE", "a TYPE_STRING")
}
