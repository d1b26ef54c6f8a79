package adopt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/connector"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// Settle takes the finished answers, adds what could be carried only once the
// writer was known, and gives them with all that the lock is to remember.
func (t *Table) Settle(answers q.Answers) (q.Answers, *design.Past) {
	a := answers.Clone()
	derive := func() *design.Design { return design.DeriveUnder(a, t.Past(a)) }
	d := derive()
	for _, key := range q.Keys() {
		if d.Standings[key].Idle != "" && t.inferred.Has(key) && !t.given.Has(key) {
			a.Clear(key)
		}
	}
	t.carryHistory(&a)
	t.carryLock(&a, d)

	book := t.newLedger(derive())
	for _, e := range t.entries {
		if book.fate(e).Outcome == "" {
			_ = a.Set(q.KeyProperties.Entry(config.Bare(e.Key)), quoted(e.value)) // the ledger tells if it did not go in
		}
	}
	refused := map[string]string{}
	d = derive()
	for _, c := range slices.Concat(settings.For(d).Conflicts, d.Conflicts) {
		if key, ok := strings.CutPrefix(string(c.Key), string(q.KeyProperties)+"."); ok && !answers.Has(c.Key) {
			refused[key] = c.Message + "; " + c.Fix
			a.Clear(c.Key)
		}
	}

	past := t.Past(a)
	d = design.DeriveUnder(a, past)
	book = t.newLedger(d)
	book.refused = refused
	kept := past.Adopted
	kept.Files, kept.Was, kept.Settings, kept.Cautions = t.files(), t.was(), book.fates(), t.lastCautions(d)
	kept.Doubts = t.doubts(d)
	return a, past
}

// carryHistory keeps as many commits as the job did, once the time between them is known.
func (t *Table) carryHistory(a *q.Answers) {
	commits, err := strconv.ParseInt(t.ofJobs(hudi.CleanCommits).text, 10, 32)
	policy, every := t.ofJobs(hudi.CleanPolicy), a.Ingest.Every
	if err != nil || commits < 1 || every <= 0 || a.Has(q.KeyReadsLookback) || policy.set && policy.text != hudi.KeepCommits || commits > int64(design.Horizon/every) {
		return
	}
	lookback := q.FormatDuration(time.Duration(commits) * every)
	if t.answer(q.KeyReadsLookback, lookback, hudi.CleanCommits) {
		_ = a.Set(q.KeyReadsLookback, lookback) // it was taken once already
	}
}

// carryLock stays with the kind of lock that the table's other writers take.
func (t *Table) carryLock(a *q.Answers, d *design.Design) {
	lock := locks[t.ofJobs(hudi.LockProvider).text].lock
	if len(d.Workload.Operations.OtherWriters) == 0 || d.Lock == lock || a.Has(override(q.DecideLock)) ||
		!slices.Contains([]design.Lock{design.DynamoDBLock, design.ZooKeeperLock, design.HiveLock}, lock) {
		return
	}
	_ = a.Set(override(q.DecideLock), fmt.Sprintf("{value: %s, reason: The table's writers took this lock when it was adopted.}", lock)) // our own words
}

// lastCautions adds those that depend on the design.
func (t *Table) lastCautions(d *design.Design) []string {
	cautions := slices.Clone(t.cautions)
	add := func(applies bool, text string) {
		if applies {
			cautions = append(cautions, text)
		}
	}
	for _, job := range t.jobs {
		for _, gap := range job.Gaps {
			text := "Some of the job's settings could not be read, at " + gap.At.String() + ". Look there for any that the pipeline needs."
			add(!slices.Contains(cautions, text), text)
		}
	}
	add(slices.ContainsFunc(t.jobs, func(j *config.Job) bool { return !j.Is(config.Streamer, config.Unknown) }) && !d.Workload.Has(q.KeySourceTransform),
		"Only the job's settings were read, not what it does to the rows. Put that in source.transform, or in the pipeline's own code.")
	add(d.Debezium() && d.Workload.Source.Connector == q.GeneratedConnector,
		"The pipeline refuses the messages of a connector that lacks the settings of "+connector.DebeziumPath+". If yours does, stop it and let the old job read the rest of its messages. "+
			"Then give it those settings, but "+connector.KeptSettings+".")
	add(t.readsAgain(d) && len(d.Merge.Ordering) > 0, startsAgain+" A change that it reads again does not replace a newer one.")
	add(len(d.Workload.Operations.OtherWriters) > 0,
		"Stop the other writers, and start them again with conf/all-writers.properties: a lock keeps writers apart only if all of them name it alike.")
	return cautions
}
