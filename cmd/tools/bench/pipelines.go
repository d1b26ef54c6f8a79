//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	basePipelines = 100
	// maxSeconds is for ten times as many.
	maxSeconds = 4
	summary    = "daily-sales"
)

// A team has one pipeline of each example. The last sums up two of the others, and an earlier team's summary.
var team = []string{"orders-cdc", "customers", "clickstream", "students", "trips", summary}

const (
	orderColumns = "[{name: order_id, type: bigint}, {name: customer_id, type: bigint}, {name: total_cents, type: bigint}, {name: order_date, type: date}]"
	summaryQuery = `SELECT date_format(o.order_date, 'yyyy-MM-dd') AS dt, c.country,
       SUM(o.total_cents) / 100 AS total_amount, COUNT(DISTINCT o.order_id) AS order_cnt, MAX(%s) AS other_amount
FROM <SRC> o
JOIN crm.%s c ON c.customer_id = CAST(o.customer_id AS string)
%s
WHERE o.order_date = '${RUN_DATE}'
GROUP BY o.order_date, c.country`
)

// manyPipelines has regen and lineage go through a repository of pipelines that feed one another.
func manyPipelines(ctx context.Context, b *bench) (contenders []*contender, targets []target, err error) {
	var regen, lineage [2]*contender
	for i, count := range []int{basePipelines, 10 * basePipelines} {
		dir := b.path(fmt.Sprint(count))
		if err := b.writePipelines(ctx, dir, count); err != nil {
			return nil, nil, err
		}
		regen[i] = &contender{
			name: "`regen --check`, " + counted(count, "pipelines"), dir: dir, commands: [][]string{{b.hudigen, "regen", "--check"}},
			verify: says(fmt.Sprintf("%d pipelines up to date", count)),
		}
		lineage[i] = &contender{
			name: "`lineage`, " + counted(count, "pipelines"), dir: dir, commands: [][]string{{b.hudigen, "lineage", "--strict"}},
			verify: says(table(summary, count/len(team)-1)),
		}
	}
	for _, pair := range [][2]*contender{regen, lineage} {
		contenders = append(contenders, pair[:]...)
		targets = append(append(targets, within(pair[1], maxSeconds)...), growth(pair[1], pair[0]))
	}
	return contenders, targets, nil
}

func says(words string) func([]byte) error {
	return func(output []byte) error {
		if !bytes.Contains(output, []byte(words)) {
			return fmt.Errorf("it did not say %q", words)
		}
		return nil
	}
}

func table(example string, team int) string {
	return fmt.Sprintf("%s_%d", strings.ReplaceAll(example, "-", "_"), team)
}

func (b *bench) writePipelines(ctx context.Context, dir string, count int) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.NumCPU())
	for i := range count {
		workers.Go(func() error {
			_, err := b.do(ctx, dir, b.newPipeline(team[i%len(team)], i/len(team))...)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return b.checkLinks(ctx, dir, count)
}

func (b *bench) newPipeline(example string, n int) []string {
	sets := []string{"table.name=" + table(example, n)}
	if example == summary {
		other, join := "0", ""
		if n > 0 {
			other, join = "s.total_amount", "LEFT JOIN dws."+table(summary, (n-1)/2)+" s ON s.country = c.country AND s.dt = '${RUN_DATE}'"
		}
		sets = append(sets, "source.name=sales."+table("orders-cdc", n), "columns="+orderColumns,
			"source.transform="+fmt.Sprintf(summaryQuery, other, table("customers", n), join))
	}
	command := []string{b.hudigen, "new", fmt.Sprintf("%s-%d", example, n), "--example", example, "--no-git", "--dir", fmt.Sprintf("team-%d", n)}
	for _, set := range sets {
		command = append(command, "--set", set)
	}
	return command
}

// checkLinks refuses pipelines between which lineage would have less to follow than was meant.
func (b *bench) checkLinks(ctx context.Context, dir string, count int) error {
	output, err := b.do(ctx, dir, b.hudigen, "lineage", "--level", "jobs", "--json")
	if err != nil {
		return err
	}
	var document struct{ Jobs []struct{ After []string } }
	if err := json.Unmarshal(output, &document); err != nil {
		return err
	}
	links, want := 0, 3*(count/len(team))-1
	for _, job := range document.Jobs {
		links += len(job.After)
	}
	if len(document.Jobs) != count || links != want {
		return fmt.Errorf("of %d pipelines with %d links, lineage found %d with %d", count, want, len(document.Jobs), links)
	}
	return nil
}
