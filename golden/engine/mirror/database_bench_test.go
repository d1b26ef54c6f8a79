//go:build engine && bench

package mirror

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const (
	allTables, changingTables = 40, 10
	rowsATable, changedRows   = 1000, 100
	warmRounds                = 5
	leastSaving               = 10
	mostMemory                = 2e9
)

// unchecked takes the place of a function of the job, to show how much of its time is Spark's and Hudi's own.
//
//go:embed testdata/unchecked.py.txt
var unchecked string

// TestOneJobAgainstForty measures one round of a database's job, and of a job for each of its tables, from bin/submit.sh.
func TestOneJobAgainstForty(t *testing.T) {
	db := bench.StartPostgres(t)
	name := func(i int) string { return fmt.Sprintf("t%02d", i) }
	for i := range allTables {
		db.SQL(t, strings.ReplaceAll(fmt.Sprintf(`CREATE TABLE @ (id bigint PRIMARY KEY, @_name text, @_n int, @_amount numeric(12,2), @_at timestamptz);
			INSERT INTO @ SELECT g, md5(g::text), 0, g / 7.0, now() FROM generate_series(1, %d) g`, rowsATable), "@", name(i)))
	}
	d := follow(t, db, "source.format=json")
	d.prepare().start()
	changes := func(i int) bool { return i%(allTables/changingTables) == 0 }
	change := func(i int) {
		if changes(i) {
			db.SQL(t, fmt.Sprintf("UPDATE %s SET %[1]s_n = %[1]s_n + 1 WHERE id <= %d", name(i), changedRows))
		}
	}
	measure := func(t *testing.T, p *bench.Pipeline) bench.Usage {
		return p.Start(t, "bin/submit.sh", bench.AsGenerated()).Measure(t)
	}
	changed := func(t *testing.T, m *mirror, i int) {
		if changes(i) {
			assert.Equal(t, d.rows(name(i), "sum("+name(i)+"_n)"), m.read("sum("+name(i)+"_n)"))
		}
	}

	var together, staying, apart bench.Usage
	t.Run("together", func(t *testing.T) {
		d := d.in(t)
		for i := range allTables { // all at once would outlast the harness's patience
			output, err := d.job("job/main.py", "--PIPELINE_TABLE", name(i))
			require.NoError(t, err, output)
		}
		changeAll := func() {
			for i := range allTables {
				change(i)
			}
			d.settle()
		}
		allChanged := func() {
			for i := range allTables {
				changed(t, d.one(name(i)), i)
			}
		}
		round := func(what string) bench.Usage {
			changeAll()
			used := measure(t, d.Pipeline)
			t.Logf("%s: %s", what, used)
			allChanged()
			return used
		}
		together = round("one job")
		assert.Less(t, float64(together.Memory), mostMemory)
		t.Logf("with every table idle: %s", measure(t, d.Pipeline))

		d.Regen(t, "--set", "ingest.mode=continuous", "--set", "ingest.every=1m")
		changeAll()
		job := d.Start(t, "bin/submit.sh", bench.AsGenerated())
		for n := range 1 + warmRounds {
			if n > 0 {
				changeAll()
			}
			used := job.MeasureUntil(t, "a round", func() bool { return strings.Count(job.Output(), "reading what is new") >= (n+1)*changingTables })
			t.Logf("round %d of a job that stays up: %s", n+1, used)
			if n > 0 {
				staying = bench.Usage{Processor: staying.Processor + used.Processor/warmRounds, Memory: max(staying.Memory, used.Memory)}
			}
		}
		job.Terminate()
		_ = job.Wait() // it ends by the signal
		allChanged()
		t.Logf("the mean of its later rounds: %s", staying)
		assert.Less(t, float64(staying.Memory), mostMemory)
		d.Regen(t, "--set", "ingest.mode=scheduled", "--set", "ingest.every=1h")

		program, err := os.ReadFile(d.Path("job/main.py"))
		require.NoError(t, err)
		before, after, found := strings.Cut(string(program), "if __name__")
		require.True(t, found)
		require.NoError(t, os.WriteFile(d.Path("job/main.py"), []byte(before+unchecked+"if __name__"+after), 0o600))
		round("with no checks")
	})
	ran := 0
	for i := range allTables {
		t.Run("apart-"+name(i), func(t *testing.T) {
			topic := "shop.public." + name(i)
			p := bench.GenerateFrom(t, db, name(i), answers, "--schema-table", name(i), "--set", "source.envelope=debezium-postgres", "--set", "source.name="+topic)
			m := d.stack.mirror(t, db, name(i), p, topic)
			output, err := m.engine.attempt(m)
			require.NoError(t, err, output)
			change(i)
			d.settle()
			used := measure(t, m.Pipeline)
			t.Logf("%s, changed %t: %s", m.name, changes(i), used)
			changed(t, m, i)
			apart, ran = bench.Usage{Processor: apart.Processor + used.Processor, Memory: max(apart.Memory, used.Memory)}, ran+1
		})
	}
	if together.Processor > 0 && ran == allTables {
		t.Logf("a job for each table: %s; one job takes %.1f times less, and %.1f if it stays up",
			apart, apart.Processor.Seconds()/together.Processor.Seconds(), apart.Processor.Seconds()/staying.Processor.Seconds())
		assert.GreaterOrEqual(t, apart.Processor, time.Duration(leastSaving)*staying.Processor)
		assert.GreaterOrEqual(t, apart.Processor, time.Duration(leastSaving)*together.Processor)
	}
}
