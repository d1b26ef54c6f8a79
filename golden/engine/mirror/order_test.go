//go:build engine || streamer || flink

package mirror

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// change is a message of the topic.
type change struct {
	bench.Message `json:"-"`
	TsUs          int64 `json:"ts_us"`
	Source        struct{ LSN int64 }
}

// change finds the first message that has some text.
func (m *mirror) change(text string) change {
	m.t.Helper()
	m.settle()
	messages := m.messages()
	at := slices.IndexFunc(messages, func(sent bench.Message) bool { return bytes.Contains(sent.Value, []byte(text)) })
	require.GreaterOrEqual(m.t, at, 0, "no message has %s", text)
	var envelope struct{ Payload change }
	require.NoError(m.t, json.Unmarshal(messages[at].Value, &envelope))
	envelope.Payload.Message = messages[at]
	return envelope.Payload
}

// hold runs a statement in a transaction that stays open until release is called.
func (m *mirror) hold(name, statement string) (release func()) {
	ended := make(chan error)
	go func() {
		_, err := m.db.Try("SET application_name = " + name + "; BEGIN; " + strings.ReplaceAll(statement, "@", m.name) + "; SELECT txid_current();" +
			"DO $$ BEGIN WHILE NOT EXISTS (SELECT FROM released WHERE name = '" + name + "') LOOP PERFORM pg_sleep(0.05); END LOOP; END $$; COMMIT")
		ended <- err
	}()
	m.until(name, func() bool {
		return m.sql("SELECT count(*) FROM pg_stat_activity WHERE application_name = '"+name+"' AND query LIKE 'DO%'") == "1"
	})
	return func() {
		m.sql("INSERT INTO released VALUES ('" + name + "')")
		require.NoError(m.t, <-ended)
	}
}

// openTransaction has changes made while PostgreSQL creates the slot. It waits for two rounds of transactions, and not for the third.
func (s *stack) openTransaction(t *testing.T) {
	m := s.table(t, s.shop, "raced", "(id int PRIMARY KEY, v text)").prepare()
	m.sql("CREATE TABLE released (name text); INSERT INTO @ VALUES (1, 'old'), (2, 'old')")
	waitsFor := func(name string) {
		m.until("the slot to wait for "+name, func() bool {
			return m.sql("SELECT count(*) FROM pg_locks JOIN pg_stat_activity ON transactionid = backend_xid WHERE NOT granted AND application_name = '"+name+"'") != "0"
		})
	}
	first := m.hold("first", "SELECT 1")
	body, err := json.Marshal(m.connector)
	require.NoError(t, err)
	posted := make(chan error)
	go func() { posted <- m.connect.Post(t, body) }()
	waitsFor("first")
	second := m.hold("second", "SELECT 1")
	first()
	waitsFor("second")
	third := m.hold("third", "UPDATE @ SET v = 'new' WHERE id = 1; DELETE FROM @ WHERE id = 2")
	second()
	require.NoError(t, <-posted)
	m.started().run()
	third()

	require.Less(t, m.change(`"new"`).Source.LSN, m.change(`"op":"r"`).Source.LSN, "the change lies before the snapshot in the log")
	m.holds("id, v", "1 new")
}

func (s *stack) sentAgain(t *testing.T) {
	m := s.table(t, s.shop, "resent", "(id int PRIMARY KEY, v text)")
	m.sql("INSERT INTO @ VALUES (1, 'snapshot')")
	m.prepare().start().sql("INSERT INTO @ VALUES (2, 'inserted'), (3, 'stale'), (4, 'ahead'); DELETE FROM @ WHERE id < 3; UPDATE @ SET v = 'fresh' WHERE id = 3")
	m.holds("id, v", "3 fresh", "4 ahead")

	aborted := m.change(`"fresh"`).Message
	aborted.Value = bytes.ReplaceAll(aborted.Value, []byte("fresh"), []byte("aborted"))
	m.kafka.ProduceAborted(t, m.topic, aborted)
	for _, text := range []string{`"after":{"id":1`, `"after":{"id":2`, `"after":{"id":3,"v":"stale"`} {
		m.kafka.Resend(t, m.topic, m.change(text).Message)
	}
	// The connector's clock is set right after running an hour fast.
	m.sql("UPDATE @ SET v = 'early' WHERE id = 4")
	fast := m.change(`"early"`)
	fast.Value = bytes.ReplaceAll(fast.Value, fmt.Append(nil, fast.TsUs), fmt.Append(nil, fast.TsUs+3600e6))
	m.kafka.Resend(t, m.topic, fast.Message)
	if writer != "streamer" { // which sees the clock go back only within a batch
		m.holds("id, v", "3 fresh", "4 early")
	}
	m.sql("UPDATE @ SET v = 'later' WHERE id = 4")
	m.holds("id, v", "3 fresh", "4 later")
}

// failover moves to another server and topic, whose places in the log and offsets are lower.
func (s *stack) failover(t *testing.T) {
	const columns = "(id int PRIMARY KEY, v text)"
	m := s.table(t, s.shop, "moving", columns)
	m.sql("CREATE TABLE @_filler AS SELECT generate_series(1, 200000); INSERT INTO @ VALUES (1, 'first'), (2, 'first'), (3, 'first')")
	m.prepare().start().sql("UPDATE @ SET v = 'second'; UPDATE @ SET v = 'third'")
	m.holds("id, v", "1 third", "2 third", "3 third")
	before := m.change(`"third"`)

	m.db, m.topic = s.spare, "spare.public.moving"
	m.sql("CREATE TABLE @ " + columns + "; INSERT INTO @ VALUES (1, 'mended'), (2, 'third')")
	m.Regen(t, "--set", "source.name="+m.topic)
	m.readConnector()
	m.Env["CHECKPOINT_PATH"] = s.engine.path(t)
	m.prepare().start().sql("UPDATE @ SET v = 'fourth' WHERE id = 2")
	assert.Less(t, m.change(`"fourth"`).Source.LSN, before.Source.LSN)
	switch writer {
	case "job":
		m.holds("id, v", "1 mended", "2 fourth")
	case "flink":
		output, err := m.byScript("--fresh")
		require.Error(t, err)
		assert.Contains(t, output, "--fresh and an empty TABLE_PATH")
	default:
		m.stops("is not the topic that this table was read from", "Rebuilding the table")
	}
}

// losePlace has the connector forget its place, so that it takes another snapshot and never sends these changes.
func (m *mirror) losePlace(missed string) {
	m.t.Helper()
	m.settle()
	m.connect.Reset(m.t, m.connector.Name)
	if m.db == m.mysql {
		m.kafka.DeleteTopic(m.t, m.connector.Config["schema.history.internal.kafka.topic"])
	}
	m.sql(missed)
	m.start()
}

// lag plans a Spark job's next batch as if only the partitions with the first and last row of the snapshot had been quick to fill.
func (m *mirror) lag() {
	m.t.Helper()
	planned, err := filepath.Glob(filepath.Join(m.Env["CHECKPOINT_PATH"], "offsets", "[0-9]*"))
	require.NoError(m.t, err)
	batch := func(n int) string { return filepath.Join(m.Env["CHECKPOINT_PATH"], "offsets", strconv.Itoa(n)) }
	plan, err := os.ReadFile(batch(len(planned) - 1))
	require.NoError(m.t, err)
	head, offsets, _ := strings.Cut(string(plan), `{"`+m.topic+`":`)
	var next map[int32]int64
	require.NoError(m.t, json.Unmarshal([]byte(strings.TrimSuffix(offsets, "}")), &next))

	unread := slices.DeleteFunc(m.messages(), func(sent bench.Message) bool { return sent.Offset < next[sent.Partition] })
	outer := regexp.MustCompile(`"snapshot":"(first|last)|\x08last`) // in JSON, or in Avro after its length
	quick := map[int32]bool{}
	for _, sent := range unread {
		quick[sent.Partition] = quick[sent.Partition] || outer.Match(sent.Value)
	}
	require.Subset(m.t, slices.Collect(maps.Values(quick)), []bool{false, true}, "some partitions are quick, and some lag")
	for _, sent := range unread {
		if quick[sent.Partition] {
			next[sent.Partition] = max(next[sent.Partition], sent.Offset+1)
		}
	}
	ahead, err := json.Marshal(map[string]any{m.topic: next})
	require.NoError(m.t, err)
	require.NoError(m.t, os.WriteFile(batch(len(planned)), append([]byte(head), ahead...), 0o600))
}

func (s *stack) lostPlace(t *testing.T) {
	m := s.table(t, s.mysql, "lost", orderColumns, byDay)
	const twelve = "INSERT INTO @ WITH RECURSIVE g(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM g WHERE n < 12) SELECT n + %d, 'first', '2026-03-01' FROM g"
	m.sql(fmt.Sprintf(twelve, 0))
	m.prepare().start().run()
	m.sql(fmt.Sprintf(twelve, 12))
	m.losePlace("DELETE FROM @ WHERE id > 6; UPDATE @ SET status = 'missed' WHERE id = 2")
	if writer != "job" {
		m.stops("another full snapshot", "Rebuilding the table")
		return
	}
	m.lag()
	m.holds("id, status", "1 first", "2 missed", "3 first", "4 first", "5 first", "6 first")
	instants := bench.CompletedInstants(t, m.Env["TABLE_PATH"])
	require.Len(t, instants, 3)
	between, err := bench.Spark(t, bench.Hudi12).ReadTable(m.Env["TABLE_PATH"], bench.Options{"as.of.instant": instants[1]}, "SELECT count(*) FROM t WHERE id <= 6")
	require.NoError(t, err)
	assert.Equal(t, []string{"6"}, between.Lines(), "no row is gone while its partition lags")
	m.sql("INSERT INTO @ VALUES (7, 'back', '2026-03-02')")
	m.settle()
	// The snapshot's first row expires, while another partition keeps changes from before it. Then the topic is read afresh.
	first := m.messages()[slices.IndexFunc(m.messages(), func(sent bench.Message) bool {
		return sent.Offset > 0 && bytes.Contains(sent.Value, []byte(`"snapshot":"first`))
	})]
	s.kafka.Expire(t, m.topic, first)
	m.Env["CHECKPOINT_PATH"] = s.engine.path(t)
	m.holds("id", "1", "2", "3", "4", "5", "6", "7")

	_, err = m.db.Try("INSERT INTO " + m.signals() + ` VALUES ('some', 'execute-snapshot', '{"type": "BLOCKING"}')`)
	assert.ErrorContains(t, err, "constraint", "a snapshot of some rows would pass for one of all")
}
