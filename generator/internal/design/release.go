package design

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

// Release gives the writer's release: the newest, until the question is answered.
func (d *Design) Release() q.Release { return cmp.Or(d.Workload.Runtime.Hudi, releases.Latest) }

// HudiBefore reports whether the writer's release is older than another.
func (d *Design) HudiBefore(release q.Release) bool { return releases.Before(d.Release(), release) }

// WritableVersion gives the highest table version that the writer's release knows.
func (d *Design) WritableVersion() int { return releases.Of(d.Release()).TableVersion }

// SparkLines lists the Spark versions that the writer's release has a bundle for, the oldest first.
func (d *Design) SparkLines() []string { return slices.Clone(releases.Of(d.Release()).Sparks) }

// LogsMisleadOldReaders reports whether readers before 1.1 would fail on the
// writer's merge-on-read logs, or let a late row win.
func (d *Design) LogsMisleadOldReaders() bool { return !d.HudiBefore(q.Hudi111) }

// VersionBarsLogs reports whether the table must be copy-on-write for the readers that its version serves.
func (d *Design) VersionBarsLogs() bool {
	return d.TableVersion < CurrentTableVersion && d.LogsMisleadOldReaders()
}

// FirstWith gives the first release that has a value of a decision.
func (d *Design) FirstWith(name q.DecisionName, value string) q.Release {
	switch {
	case name == q.DecideTableVersion:
		version, _ := strconv.Atoi(value)
		return releases.FirstWriter(version).Name
	case name == q.DecideIndex && Index(value) == RecordIndex:
		return q.Hudi111
	case name == q.DecideConcurrency && Concurrency(value) == NonBlocking:
		return q.Hudi102
	case name == q.DecideLock && Lock(value) == StorageLock:
		return cmp.Or(map[q.Storage]q.Release{q.GCS: q.Hudi111, q.Azure: q.Hudi120}[d.Workload.Storage], q.Hudi102)
	}
	return releases.Names()[0]
}

// ReleaseLacks reports whether a value of a decision came after the writer's release.
func (d *Design) ReleaseLacks(name q.DecisionName, value any) bool {
	return d.HudiBefore(d.FirstWith(name, fmt.Sprint(value)))
}

// StandInOrdering gives the column that a release before 1.1 is told to order by
// when the last write is to win, or "". Without one, such a release asks for a
// column named ts or ignores the delete marker. All versions of a row agree in
// its key, and of two equals Hudi keeps the later.
func (d *Design) StandInOrdering() string {
	if !d.HudiBefore(q.Hudi111) || !d.Mutable() || len(d.Merge.Ordering) > 0 || len(d.Merge.Key) == 0 {
		return ""
	}
	return d.Merge.Key[0]
}

// WritersOrdering gives the ordering fields of the writer's settings, with any stand-in.
func (d *Design) WritersOrdering() []string {
	if len(d.StoredOrdering()) == 0 && d.StandInOrdering() != "" {
		return []string{d.StandInOrdering()}
	}
	return d.StoredOrdering()
}

// checkRelease refuses what the writer's release lacks. The rules never choose it; an answer, an override or the lock can.
func (d *Design) checkRelease() {
	release := d.Release()
	for _, decision := range d.Decisions {
		if !d.ReleaseLacks(decision.Name, decision.Value) {
			continue
		}
		first, what := d.FirstWith(decision.Name, decision.Value), describeLack(d, decision)
		if decision.OverrideReason != "" {
			d.conflict(q.KeyOverrides.Entry(string(decision.Name)), fmt.Sprintf("Hudi %s has no %s", release, what),
				fmt.Sprintf("remove the override, or set runtime.hudi to %s or later", first), q.KeyRuntimeHudi)
			continue
		}
		d.conflict(q.KeyRuntimeHudi, fmt.Sprintf("the table was made with %s, which Hudi %s cannot write", what, release),
			fmt.Sprintf("write %s or later; or set overrides.%s to %s, and run hudigen regen with --allow-rewrite", first, decision.Name, decision.Derived))
	}
	d.checkReadersMoved()
	d.checkOneOrdering()
	if s := d.Source(); s.Streamer.since != "" && d.Writer.Streamer() && d.HudiBefore(s.Streamer.since) {
		d.unsupported(q.KeySourceKind, fmt.Sprintf("the streamer of Hudi %s has no %s source", release, s.Streamer.called),
			fmt.Sprintf("%s, or set runtime.hudi to %s", s.Streamer.instead, s.Streamer.since), q.KeyRuntimeHudi)
	}
}

func (d *Design) checkOneOrdering() {
	ordering := d.Merge.Ordering
	if len(ordering) < 2 || !d.HudiBefore(q.Hudi111) {
		return
	}
	fix := "name one that grows with each change, which source.transform can compute"
	if d.Mirror() { // one that was made so
		fix = "write [" + OrderColumn + "], and run hudigen regen with --allow-rewrite"
	}
	d.conflict(q.KeyRecordsOrdering, fmt.Sprintf("Hudi %s orders by one column, not by %s", d.Release(), listText(ordering)),
		fmt.Sprintf("%s; or set runtime.hudi to %s or later", fix, q.Hudi111), q.KeyRuntimeHudi)
}

// checkReadersMoved keeps a writer from leaving behind the readers that were taken to be on its own release.
func (d *Design) checkReadersMoved() {
	if !d.TableExists() || d.TableType != MergeOnRead || !d.VersionBarsLogs() || d.Workload.Has(q.KeyReadsOldestHudi) {
		return
	}
	if was := q.Release(d.pins.past.Basis.Answers[q.KeyRuntimeHudi]); was == q.Hudi0150 || was == q.Hudi102 {
		d.conflict(q.KeyRuntimeHudi, fmt.Sprintf("readers on Hudi %s would fail on the merge-on-read logs of %s, or let a late row win", was, d.Release()),
			fmt.Sprintf("move every reader to %s or later first, and say so in reads.oldest_hudi", q.Reads11), q.KeyReadsOldestHudi)
	}
}

func describeLack(d *Design, decision Decision) string {
	switch decision.Name {
	case q.DecideTableVersion:
		return "table version " + decision.Value
	case q.DecideLock:
		return "storage lock on " + string(d.Workload.Storage)
	}
	return decision.Value
}
