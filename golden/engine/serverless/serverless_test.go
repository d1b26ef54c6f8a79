//go:build engine

package serverless

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

const answers = `
stage: prototype
source: {kind: kafka, format: json}
ingest: {mode: scheduled, every: 1h}
records: {mutable: true}
operations: {other_writers: []}
`

func TestTheFeedsOfSQLServerAndOracle(t *testing.T) {
	kafka := bench.StartKafka(t)
	for name, c := range map[string]struct {
		topic, key, values, first string
		stops                     map[string]string
	}{
		"sqlserver": {
			"shop.dbo.Orders", "Id", "Small, Paid, Price, Day, Slot, Placed, Early, unix_micros(Zoned), Guid, Notes, hex(Photo), _event_commit_lsn",
			"255 true -922337203685477.5808 2026-03-29 10:11:12.5 2026-03-29 02:30:00.123456 1753-01-01 00:00:00.997 1774744200123456 " +
				"6F9619FF-8B86-D011-B42D-00C04FC964FF größer 80 00000027:00000758:0005",
			map[string]string{"placeholder": "notes holds Debezium's placeholder"},
		},
		"oracle": {
			"shop.SALES.ORDERS", "ID", "huge, free, price, ratio, day, placed, unix_micros(paid_at), delay_by, code, notes, hex(photo), _event_scn",
			"99999999999999999999999999999999999999 0.125000000000000000 -12 1.5 2026-03-29 02:30:01 2026-03-29 02:30:00.123456 1774744200123456 " +
				"P0Y0M3DT4H5M6.5S größer it's long 80 9998",
			map[string]string{"placeholder": "notes holds Debezium's placeholder", "truncate": "was truncated"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := filepath.Abs("testdata/" + name + ".sql")
			require.NoError(t, err)
			definition, err := os.ReadFile(file)
			require.NoError(t, err)
			p := bench.Generate(t, "orders", answers, "--schema", file,
				"--set", "source.envelope=debezium-"+name, "--set", "source.name="+c.topic, "--set", "records.key="+c.key)
			topic, steps := p.Serverless(t, string(definition))
			require.Equal(t, c.topic, topic)

			kafka.CreateTopic(t, topic, 1)
			p.Env = bench.Env{"KAFKA_BOOTSTRAP_SERVERS": kafka.Servers, "TABLE_PATH": bench.NewTablePath(t), "CHECKPOINT_PATH": bench.NewTablePath(t)}
			spark := bench.Spark(t, bench.Hudi12)
			after := func(messages ...bench.Message) (string, error) {
				require.NotEmpty(t, messages)
				kafka.Produce(t, topic, messages...)
				return p.RunJob(t, spark)
			}
			read := func(query string) []string {
				rows, err := spark.ReadTable(p.Env["TABLE_PATH"], nil, query)
				require.NoError(t, err)
				return rows.Lines()
			}

			output, err := after(steps["snapshot"]...)
			require.NoError(t, err, output)
			assert.Equal(t, []string{"3"}, read("SELECT count(*) FROM t"))

			// The first change comes again at the end, and must not undo the one that has replaced it.
			output, err = after(append(steps["changes"], steps["changes"][0])...)
			require.NoError(t, err, output)
			assert.Equal(t, []string{"4 newer", "5 was 3"}, read("SELECT id, notes FROM t WHERE id > 1 ORDER BY id"))
			assert.Equal(t, []string{c.first}, read("SELECT "+c.values+" FROM t WHERE id = 1"))

			for _, step := range []string{"placeholder", "truncate"} {
				if says := c.stops[step]; says != "" {
					output, err = after(steps[step]...)
					require.Error(t, err)
					assert.Contains(t, output+err.Error(), says)
					p.Env["CHECKPOINT_PATH"] = bench.NewTablePath(t) // or the refused batch would come again
				}
			}

			if name == "oracle" {
				p.Regen(t, "--set", "records.deletes=soft", "--set", "source.name=shop.soft.ORDERS", "--allow-rewrite", "It is empty")
				topic, p.Env["TABLE_PATH"], p.Env["CHECKPOINT_PATH"] = "shop.soft.ORDERS", bench.NewTablePath(t), bench.NewTablePath(t)
				kafka.CreateTopic(t, topic, 1)
				output, err = after(steps["changes"]...)
				require.Error(t, err)
				assert.Contains(t, output+err.Error(), "A delete lacks the row's large values")
			}
		})
	}
}
