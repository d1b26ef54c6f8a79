package bench

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

const kafkaConfig = `process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://%[1]s,CONTROLLER://%[2]s
advertised.listeners=PLAINTEXT://%[1]s
controller.listener.names=CONTROLLER
controller.quorum.voters=1@%[2]s
log.dirs=%[3]s
log.cleaner.enable=false
auto.create.topics.enable=false
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
group.initial.rebalance.delay.ms=0
`

// kafkaClusterID is any 16 bytes in base64.
const kafkaClusterID = "aHVkaWdlbi10ZXN0LTAwMQ"

// Kafka is a real broker.
type Kafka struct {
	// Servers is the value for KAFKA_BOOTSTRAP_SERVERS.
	Servers string
	client  *kgo.Client
}

// Message is a Kafka message. Messages of one key keep their order; a nil Value is a tombstone.
type Message struct {
	Key, Value []byte
}

// StartKafka starts a broker that ends with the test. It creates no topic by itself.
func StartKafka(t *testing.T) *Kafka {
	t.Helper()
	dir, ports := t.TempDir(), freePorts(t, 2)
	config := writeFile(t, filepath.Join(dir, "kafka.properties"),
		fmt.Sprintf(kafkaConfig, ports[0].address(), ports[1].address(), filepath.Join(dir, "data")))
	classPath := Jars(cached(t, "kafka/*.jar")).classPath()
	run(t, java(dir, classPath, "kafka.tools.StorageTool", "format", "--cluster-id", kafkaClusterID, "--config", config))
	serve(t, java(dir, classPath, "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "kafka.Kafka", config), ports[0])

	client, err := kgo.NewClient(kgo.SeedBrokers(ports[0].address()), kgo.UnknownTopicRetries(20))
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return &Kafka{Servers: ports[0].address(), client: client}
}

// CreateTopic creates a topic.
func (k *Kafka) CreateTopic(t *testing.T, topic string, partitions int32) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	_, err := kadm.NewClient(k.client).CreateTopic(ctx, partitions, 1, nil, topic)
	require.NoError(t, err, "creating the topic %s", topic)
}

// Produce sends messages, and returns once the broker has stored them.
func (k *Kafka) Produce(t *testing.T, topic string, messages ...Message) {
	t.Helper()
	records := make([]*kgo.Record, len(messages))
	for i, message := range messages {
		records[i] = &kgo.Record{Topic: topic, Key: message.Key, Value: message.Value}
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.NoError(t, k.client.ProduceSync(ctx, records...).FirstErr(), "producing to %s", topic)
}

// ProduceText sends messages that have no key.
func (k *Kafka) ProduceText(t *testing.T, topic string, values ...string) {
	t.Helper()
	messages := make([]Message, len(values))
	for i, value := range values {
		messages[i].Value = []byte(value)
	}
	k.Produce(t, topic, messages...)
}
