package bench

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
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
default.replication.factor=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
transaction.state.log.num.partitions=1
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
	broker  *Process
}

// Message is a Kafka message. Messages of one key keep their order; a nil Value is a tombstone.
type Message struct {
	Key, Value []byte
	// Partition and Offset are where [Kafka.Consume] found the message. Produce ignores them.
	Partition int32
	Offset    int64
}

// StartKafka starts a broker that ends with the test. It creates no topic by itself.
func StartKafka(t *testing.T) *Kafka {
	t.Helper()
	dir, ports := t.TempDir(), freePorts(t, 2)
	config := writeFile(t, filepath.Join(dir, "kafka.properties"),
		fmt.Sprintf(kafkaConfig, ports[0].address(), ports[1].address(), filepath.Join(dir, "data")))
	classPath := Jars(cached(t, "kafka/*.jar")).classPath()
	run(t, java(dir, classPath, "kafka.tools.StorageTool", "format", "--cluster-id", kafkaClusterID, "--config", config))
	broker := serve(t, java(dir, classPath, "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "kafka.Kafka", config), ports[0])

	k := &Kafka{Servers: ports[0].address(), broker: broker}
	k.client = k.newClient(t)
	t.Cleanup(k.client.Close)
	return k
}

// newClient makes a client that has no cached metadata. The caller closes it.
func (k *Kafka) newClient(t *testing.T, options ...kgo.Opt) *kgo.Client {
	t.Helper()
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(k.Servers), kgo.UnknownTopicRetries(20))...)
	require.NoError(t, err)
	return client
}

// patient bounds one exchange with the broker.
func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// CreateTopic creates a topic.
func (k *Kafka) CreateTopic(t *testing.T, topic string, partitions int32) {
	t.Helper()
	_, err := kadm.NewClient(k.client).CreateTopic(patient(t), partitions, 1, nil, topic)
	require.NoError(t, err, "creating the topic %s", topic)
}

// DeleteTopic deletes a topic, and returns once it is gone.
func (k *Kafka) DeleteTopic(t *testing.T, topic string) {
	t.Helper()
	_, err := kadm.NewClient(k.client).DeleteTopic(patient(t), topic)
	require.NoError(t, err, "deleting the topic %s", topic)
	k.broker.Until(t, topic+" to go", func() bool { return len(k.offsets(t, topic, (*kadm.Client).ListEndOffsets)) == 0 })
	k.client.PurgeTopicsFromClient(topic) // A new topic of this name has another id.
}

// Expire deletes a message and those before it in its partition, as retention would.
func (k *Kafka) Expire(t *testing.T, topic string, last Message) {
	t.Helper()
	var upTo kadm.Offsets
	upTo.AddOffset(topic, last.Partition, last.Offset+1, -1)
	deleted, err := kadm.NewClient(k.client).DeleteRecords(t.Context(), upTo)
	require.NoError(t, errors.Join(err, deleted.Error()))
}

// Produce sends messages, and returns once the broker has stored them.
func (k *Kafka) Produce(t *testing.T, topic string, messages ...Message) {
	t.Helper()
	produce(t, k.client, topic, messages...)
}

// Resend sends a message again, to its own partition.
func (k *Kafka) Resend(t *testing.T, topic string, m Message) {
	t.Helper()
	client := k.newClient(t, kgo.RecordPartitioner(kgo.ManualPartitioner()))
	defer client.Close()
	produce(t, client, topic, m)
}

// ProduceAborted sends messages in a transaction, and returns once the broker has marked it as aborted.
func (k *Kafka) ProduceAborted(t *testing.T, topic string, messages ...Message) {
	t.Helper()
	client := k.newClient(t, kgo.TransactionalID(rand.Text()))
	defer client.Close()
	require.NoError(t, client.BeginTransaction())
	produce(t, client, topic, messages...)
	written := k.offsets(t, topic, (*kadm.Client).ListEndOffsets)

	require.NoError(t, client.EndTransaction(patient(t), kgo.TryAbort))
	// The broker writes the markers after it has answered.
	k.broker.Until(t, "the abort markers", func() bool {
		return reached(k.offsets(t, topic, (*kadm.Client).ListCommittedOffsets), written)
	})
}

func produce(t *testing.T, client *kgo.Client, topic string, messages ...Message) {
	t.Helper()
	records := make([]*kgo.Record, len(messages))
	for i, message := range messages {
		records[i] = &kgo.Record{Topic: topic, Key: message.Key, Value: message.Value, Partition: message.Partition}
	}
	require.NoError(t, client.ProduceSync(patient(t), records...).FirstErr(), "producing to %s", topic)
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

// Consume gives all that a topic now holds, aborted messages too, by partition and then by offset.
// A topic that does not exist holds nothing.
func (k *Kafka) Consume(t *testing.T, topic string) []Message {
	t.Helper()
	end := k.offsets(t, topic, (*kadm.Client).ListEndOffsets)
	next := k.offsets(t, topic, (*kadm.Client).ListStartOffsets)
	// A partition may end with a transaction's marker.
	client := k.newClient(t, kgo.ConsumeTopics(topic), kgo.KeepControlRecords())
	defer client.Close()
	ctx := patient(t)

	var messages []Message
	for !reached(next, end) {
		fetches := client.PollFetches(ctx)
		require.NoError(t, fetches.Err(), "consuming %s", topic)
		for _, r := range fetches.Records() {
			next[r.Partition] = r.Offset + 1
			if r.Offset < end[r.Partition] && !r.Attrs.IsControl() {
				messages = append(messages, Message{Key: r.Key, Value: r.Value, Partition: r.Partition, Offset: r.Offset})
			}
		}
	}
	slices.SortStableFunc(messages, func(a, b Message) int { return cmp.Compare(a.Partition, b.Partition) })
	return messages
}

// offsetLister is one of kadm's methods that list offsets.
type offsetLister func(*kadm.Client, context.Context, ...string) (kadm.ListedOffsets, error)

// offsets gives an offset for each partition of a topic; none if the topic does not exist.
func (k *Kafka) offsets(t *testing.T, topic string, list offsetLister) map[int32]int64 {
	t.Helper()
	ctx := patient(t)
	offsets := map[int32]int64{}
	k.broker.Until(t, "the offsets of "+topic, func() bool {
		client := k.newClient(t)
		defer client.Close()
		listed, err := list(kadm.NewClient(client), ctx, topic)
		switch err = cmp.Or(err, listed.Error()); {
		case errors.Is(err, kerr.UnknownTopicOrPartition):
			return true
		case kerr.IsRetriable(err): // A new partition has no leader yet.
			return false
		}
		require.NoError(t, err, "listing the offsets of %s", topic)
		listed.Each(func(o kadm.ListedOffset) { offsets[o.Partition] = o.Offset })
		return true
	})
	return offsets
}

// reached reports whether no partition's offset is below its goal.
func reached(offsets, goals map[int32]int64) bool {
	for partition, goal := range goals {
		if offsets[partition] < goal {
			return false
		}
	}
	return true
}
