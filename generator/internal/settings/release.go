package settings

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// keyName gives the name that the writer's release has for one of package hudi's keys, or "" if it has none.
func keyName(d *design.Design, key string) string { return hudi.NameIn(d.Release(), key) }

// fitRelease turns settings for the newest release into those for the writer's.
func (b *builder) fitRelease() {
	if b.d.HudiBefore(q.Hudi111) {
		b.shared(b.olderMerging)
		b.replace(hudi.IndexType, string(design.GlobalRecordIndex), hudi.OlderRecordIndex, "This release's name for the global record index.")
	}
	if b.d.HudiBefore(q.Hudi102) {
		b.shared(b.namedLocks)
		b.laterDefaults()
	}
	b.respell()
}

// respell gives each key the release's name, and drops those that it does without.
func (b *builder) respell() {
	for i, s := range b.Settings {
		b.Settings[i].Key = keyName(b.d, s.Key)
	}
	b.Settings = slices.DeleteFunc(b.Settings, func(s Setting) bool { return s.Key == "" })
}

func (b *builder) states(key string) bool {
	return slices.ContainsFunc(b.Settings, func(s Setting) bool { return s.Key == key })
}

// replace swaps one value of a key for the release's own, and reports whether the key had it.
func (b *builder) replace(key, newest, older, remark string) bool {
	i := slices.IndexFunc(b.Settings, func(s Setting) bool { return s.Key == key && s.Value == newest })
	if i >= 0 {
		b.Settings[i].Value, b.Settings[i].Reason = older, b.Settings[i].Reason+" "+remark
	}
	return i >= 0
}

// defaultPayload names the class for a design that leaves merging to Hudi, or "" if the release needs none.
func defaultPayload(d *design.Design) string {
	if d.Mutable() && d.HudiBefore(q.Hudi102) {
		return hudi.NewestWinsPayload
	}
	return ""
}

func (b *builder) olderMerging() {
	if column := b.d.StandInOrdering(); column != "" && !b.states(hudi.OrderingFields) {
		b.set(Table, hudi.OrderingFields, column, "This release needs an ordering column. All versions of a row agree in their key, so the last write wins.")
	}
	if !b.d.HudiBefore(q.Hudi102) {
		return
	}
	if payload := defaultPayload(b.d); payload != "" && !b.states(hudi.PayloadClass) {
		b.set(Table, hudi.PayloadClass, payload, "The default from Hudi 1.0 on. This release's own lets a late row win, and ignores a delete marker.")
	}
	if ordering, ok := b.Properties()[hudi.OrderingFields]; ok {
		b.set(Writer, hudi.PayloadOrdering, ordering, "The payload class compares a stored row by this key, which is ts by default.")
	}
}

// zooKeeperLocks is the node under which the locks of all tables lie.
const zooKeeperLocks = "/hudi/locks"

// namedLocks stands in for the providers that name a lock by themselves, which came with 1.0.
func (b *builder) namedLocks() {
	const remark = "This release's provider must be told the lock's name."
	if b.replace(hudi.LockProvider, hudi.DynamoDBLock, hudi.DynamoDBNamedLock, remark) {
		b.bind(hudi.DynamoDBLockKey, b.d.TablePathVariable().Value())
	}
	if b.replace(hudi.LockProvider, hudi.ZooKeeperLock, hudi.ZooKeeperNamedLock, remark) {
		b.set(Writer, hudi.ZooKeeperBasePath, zooKeeperLocks, "The node that holds the locks.")
		b.set(Writer, hudi.ZooKeeperLockKey, b.d.FullName(), "A writer that gives another name takes another lock.")
	}
}

// laterDefaults states what the design counts on and Hudi does unasked from 1.0 on.
func (b *builder) laterDefaults() {
	d := b.d
	if len(d.SortColumns) > 0 && !b.states(hudi.ColumnStats) {
		b.shared(func() {
			b.set(Platform, hudi.ColumnStats, true, "The default from Hudi 1.0 on. Readers that set %s skip sorted files by it.", hudi.SkipByStats)
		})
	}
	if d.Writer.Streamer() && (d.Source().Timeline || d.FromEvents()) {
		b.set(Writer, hudi.IncrementalFallback, true, "The default from Hudi 1.0 on. Without it, a read that starts before the upstream table's last cleaning fails.")
	}
}

// otherRelease says why the writer's release would ignore a key that another has, and what to do; or "" twice.
func (b *builder) otherRelease(key string) (message, fix string) {
	release := b.d.Release()
	switch fate := catalogue.For(release).Fate(key); fate.Outcome {
	case catalogue.RenamedLater:
		if owner, owned := Owner(key); owned {
			return "a design decision owns this key", "remove it, and set " + string(owner)
		}
		return fmt.Sprintf("Hudi %s has another name for this key, and would ignore it", release), "write " + fate.Name
	case catalogue.AddedLater:
		return fmt.Sprintf("Hudi %s has no such key yet, and would ignore it", release), fmt.Sprintf("remove it, or set runtime.hudi to %s or later", fate.Release)
	case catalogue.Removed:
		if fix = "remove it"; fate.Name != "" {
			fix = "write " + fate.Name
		}
		return fmt.Sprintf("Hudi %s has this key no longer, and would ignore it", release), fix
	}
	return "", ""
}
