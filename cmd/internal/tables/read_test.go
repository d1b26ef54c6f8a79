package tables

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// eachRelease gives a test the folder of the release's timeline too.
func eachRelease(t *testing.T, test func(t *testing.T, release, timeline string)) {
	for _, release := range keptReleases {
		timeline := ".hoodie/timeline/"
		if release == "0.15.0" {
			timeline = ".hoodie/"
		}
		t.Run(release, func(t *testing.T) { test(t, release, timeline) })
	}
}

func last(t *testing.T, table *live.Table, action live.Action) live.Instant {
	t.Helper()
	for _, one := range slices.Backward(table.Timeline.Instants) {
		if one.Action == action {
			return one
		}
	}
	require.Fail(t, "no "+string(action))
	return live.Instant{}
}

func TestKeptTablesAreReadAsHudiReadThem(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, _ string) {
		for name, step := range kept(t, release) {
			t.Run(name, func(t *testing.T) {
				table := step.Files.read(t)
				assertAgrees(t, step.Hudis, table)
				if newest := table.Timeline.Instants[len(table.Timeline.Instants)-1]; path.Dir(name) != "bootstrapping" {
					assert.WithinDuration(t, newest.Modified, newest.Began, 10*time.Minute, "the writer's zone is found")
				}
			})
		}
	})
}

// The values are those that testdata/history.py gave Hudi.
func TestWhatATableSays(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, _ string) {
		read := func(step string) *live.Table { return keptFiles(t, release, step).read(t) }

		table := read("merging/02-updated")
		first, second := table.Timeline.Instants[0], table.Timeline.Instants[1]
		assert.Equal(t, []any{"merging", "MERGE_ON_READ", 6}, []any{table.Name, table.Type, table.Timeline.Files})
		assert.Contains(t, first.Write.Schema, `"name":"note"`)
		counts := second.Write.Counts
		counts.Bytes, counts.LogBytes = 0, counts.LogBytes-table.Snapshot.Totals().Logs.Bytes
		assert.Equal(t, live.Counts{BaseFiles: 2, LogFiles: 2, NewGroups: 2, Rows: 20, Inserts: 10, Updates: 10}, counts)
		assert.Equal(t, "region=são paulo/day=01", second.Write.Partitions[1].Path)
		assert.EqualValues(t, 5, second.Write.Partitions[1].Updates)
		assert.ElementsMatch(t, []int64{5, 10}, []int64{table.Snapshot.Partitions[0].Groups[0].Base.Rows, table.Snapshot.Partitions[0].Groups[1].Base.Rows})
		assert.True(t, slices.IsSortedFunc([]time.Time{first.Began, first.Started, first.Ended, second.Began, second.Started, second.Ended}, time.Time.Compare))
		assert.WithinDuration(t, second.Modified, second.Ended, 5*time.Second)
		assert.Len(t, table.Metadata.RecordIndex(), 2)
		assert.Zero(t, table.Writers)
		assert.Zero(t, table.Timeline.Archive)

		table = read("merging/03-failed")
		failed := last(t, table, live.DeltaCommit)
		assert.Equal(t, live.Inflight, failed.State)
		assert.Zero(t, failed.Ended)
		require.Len(t, table.Writers.Markers, 1)
		assert.Equal(t, failed.ID, table.Writers.Markers[0].Instant)
		assert.GreaterOrEqual(t, table.Snapshot.Uncommitted.Files, 2)

		table = read("logging/03-updated-beside-the-plan")
		assert.Equal(t, live.Compaction, table.Snapshot.Partitions[0].Groups[0].Pending)
		logs := table.Snapshot.Partitions[0].Groups[0].Logs
		assert.Equal(t, []int64{5, 0}, []int64{logs[0].Rows, logs[1].Rows}, "updates add no rows")
		table = read("merging/08-clustering-planned")
		assert.Equal(t, live.Clustering, table.Snapshot.Partitions[0].Groups[0].Pending)

		table = read("merging/09-clustered")
		assert.Equal(t, 4, last(t, table, live.Clustering).Write.Replaced)
		cleaned := last(t, read("merging/10-cleaned"), live.Clean).Cleaned
		assert.Greater(t, cleaned.EarliestRetained, last(t, table, live.Clustering).ID)

		table = read("merging/15-archived")
		assert.Positive(t, table.Timeline.Archive.Bytes)
		if table.Version > 6 {
			assert.Equal(t, first.ID, table.Timeline.Archive.First)
			assert.Less(t, table.Timeline.Archive.Last, last(t, table, live.DeltaCommit).ID)
			assert.Len(t, read("overlapping/*-writing").Writers.Heartbeats, 1)
		}

		undone := last(t, read("copying/03-updated"), live.Commit)
		table = read("copying/04-restored")
		saved := last(t, table, live.Savepoint).Saved
		assert.WithinDuration(t, undone.Began, saved.At, time.Minute)
		assert.Nil(t, table.Metadata)
	})
}

// Between any two calls to the store, the table leaps one step ahead, or several.
func TestATableThatChangesIsReadAtOneMoment(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, _ string) {
		steps := kept(t, release)
		names := slices.Sorted(maps.Keys(steps))
		for i, from := range names {
			for _, to := range []string{names[min(i+1, len(names)-1)], names[min(i+4, len(names)-1)]} {
				if path.Dir(from) != path.Dir(to) || path.Dir(from) == "upgrading" {
					continue
				}
				before, after := steps[from].Files.without(metadataFolder), steps[to].Files.without(metadataFolder)
				for leap, calls := 1, 2; leap < calls; leap++ {
					s := &changing{at: func(call int) (files, error) { return map[bool]files{true: before, false: after}[call <= leap], nil }}
					table, err := (&reader{store: s, decoder: sharedDecoder}).read(t.Context())
					require.NoError(t, err)
					assertWhole(t, table)
					want := steps[to].Hudis
					if slices.Equal(instantsOf(table.Timeline, table.Version), slices.Sorted(slices.Values(steps[from].Hudis.Instants))) {
						want = steps[from].Hudis
					}
					got := filesOf(table.Snapshot)
					if strings.HasSuffix(to, "failed") { // whose logs may or may not have been listed
						require.Equal(t, settledFiles(want.Files, table.Version), settledFiles(got, table.Version))
					} else {
						require.Equal(t, want.Files, got, "from %s to %s after call %d", from, to, leap)
					}
					calls = s.calls
				}
			}
		}
	})
}

var sharedDecoder = newDecoder()

func TestATableThatNeverRestsIsAFailure(t *testing.T) {
	early, late := keptFiles(t, "1.2.0", "merging/01-inserted"), keptFiles(t, "1.2.0", "merging/15-archived")
	listings := 0
	s := &flipping{changing: early.store(), next: func() *changing {
		listings++
		return []files{late, early}[listings%2].store()
	}}
	_, err := Read(t.Context(), s, "", nil)
	assert.ErrorAs(t, err, new(*store.Error))
	assert.Equal(t, 2*attempts, listings)
}

// flipping shows another timeline at each listing.
type flipping struct {
	*changing
	next func() *changing
}

func (f *flipping) List(ctx context.Context, folder string) (store.Listing, error) {
	if folder == ".hoodie/timeline" {
		return f.next().List(ctx, folder)
	}
	return f.changing.List(ctx, folder)
}

func TestAFailureOfTheStoreIsNeverTakenForDamage(t *testing.T) {
	for _, name := range []string{"merging/04-rolled-back", "overlapping/*-archived"} {
		all, failure := keptFiles(t, "1.2.0", name), &store.Error{}
		whole := all.store()
		_, err := Read(t.Context(), whole, "", nil)
		require.NoError(t, err)
		for failing := 1; failing <= whole.calls; failing++ {
			s := &changing{at: func(call int) (files, error) {
				if call == failing {
					return nil, failure
				}
				return all, nil
			}}
			_, err := Read(t.Context(), s, "", nil)
			require.ErrorIs(t, err, failure, "call %d", failing)
		}
	}
}

func TestADamagedFileIsReportedAndTheRestIsRead(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, timeline string) {
		for pattern, step := range map[string]string{
			"*.deltacommit": "merging/07-compacted", "*.rollback": "merging/07-compacted", "*.clean": "merging/15-archived",
			"*.compaction.requested": "merging/06-updated-beside-the-plan", "*.savepoint": "copying/03-updated",
		} {
			name := keptFiles(t, release, step).match(t, timeline+pattern)[0]
			data := keptFiles(t, release, step)[name].Data
			for _, damaged := range [][]byte{nil, data[:len(data)/2], data[:len(data)-3], make([]byte, len(data)), []byte("<html>")} {
				all := keptFiles(t, release, step)
				all.put(name, damaged)
				table := all.read(t)
				problem := map[bool]string{true: "it is empty", false: "it is cut short or garbled"}[damaged == nil]
				assert.Equal(t, []live.Damage{{Path: name, Instant: path.Base(name)[:17], Problem: problem}}, table.Timeline.Damaged)
				assert.Equal(t, keptStep(t, release, step).Hudis.Files, filesOf(table.Snapshot))
				assert.Len(t, table.Timeline.Instants, len(keptStep(t, release, step).Hudis.Instants))
			}
		}
	})
}

func TestAHugeFileIsNotRead(t *testing.T) {
	all := keptFiles(t, "1.2.0", "copying/01-inserted")
	name := all.match(t, ".hoodie/timeline/*.commit")[0]
	all[name] = keptFile{Bytes: maxFileBytes + 1, Data: all[name].Data}
	assert.Contains(t, all.read(t).Timeline.Damaged[0].Problem, "larger than 500 MB")
}

func TestAFreshCopyHasNoDurations(t *testing.T) {
	for _, after := range []time.Duration{0, time.Minute, time.Hour} {
		all := keptFiles(t, "0.15.0", "merging/04-rolled-back")
		at := last(t, all.read(t), live.Rollback).Ended.Add(after)
		for name, file := range all {
			all[name] = keptFile{file.Bytes, at, file.Data}
		}
		for _, one := range all.read(t).Timeline.Instants {
			assert.Zero(t, one.Started)
			assert.True(t, one.Ended.Equal(one.Began))
		}
	}
}

func TestAGarbledLengthAnywhereIsSurvived(t *testing.T) {
	all := keptFiles(t, "1.2.0", "merging/04-rolled-back")
	data := all[all.match(t, ".hoodie/timeline/*.rollback")[0]].Data
	refused := 0
	for at := range len(data) - 8 {
		garbled := slices.Concat(data[:at], []byte("\xfe\xff\xff\xff\xff\xff\xff\x7f"), data[at+8:])
		if _, err := sharedDecoder.decode(live.Rollback, true, garbled); err != nil {
			refused++
		}
	}
	assert.Greater(t, refused, len(data)/4)
}

func TestADamagedArchiveIsReported(t *testing.T) {
	for _, pattern := range []string{"*.parquet", "_version_"} {
		all := keptFiles(t, "1.2.0", "merging/15-archived")
		name := all.match(t, ".hoodie/timeline/history/"+pattern)[0]
		all[name] = keptFile{}
		assert.Equal(t, name, all.read(t).Timeline.Damaged[0].Path)
		if delete(all, name); pattern == "*.parquet" {
			assert.Equal(t, []live.Damage{{Path: name, Problem: "it is missing"}}, all.read(t).Timeline.Damaged)
		}
	}
	for _, pattern := range []string{"*.parquet", "manifest_*"} {
		all := keptFiles(t, "1.2.0", "overlapping/*-archived")
		name := all.match(t, ".hoodie/timeline/history/"+pattern)[0]
		all.put(name, make([]byte, all[name].Bytes))
		table := all.read(t)
		assert.Equal(t, []live.Damage{{Path: name, Problem: errGarbled.Error()}}, table.Timeline.Damaged)
		assert.Less(t, len(filesOf(table.Snapshot)), len(keptStep(t, "1.2.0", "overlapping/*-archived").Hudis.Files), "only the archive shows that a write overlapped")
	}
}

func TestACommitThatIsBeingWrittenIsWaitedFor(t *testing.T) {
	whole := keptFiles(t, "0.15.0", "copying/01-inserted")
	name, half := whole.match(t, ".hoodie/*.commit")[0], maps.Clone(whole)
	began := time.Now()
	half[name] = keptFile{Modified: began}
	table, err := Read(t.Context(), &changing{at: func(call int) (files, error) { return map[bool]files{true: half, false: whole}[call < 12], nil }}, "", nil)
	require.NoError(t, err)
	assertAgrees(t, keptStep(t, "0.15.0", "copying/01-inserted").Hudis, table)
}

func TestLostFiles(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, _ string) {
		const step, partition = "merging/07-compacted", "region=eu/day=01"
		groups := keptFiles(t, release, step).read(t).Snapshot.Partitions[0].Groups
		group := groups[slices.IndexFunc(groups, func(group live.FileGroup) bool { return group.Logs != nil })]
		for _, file := range []live.DataFile{*group.Base, group.Logs[0]} {
			for _, size := range []int64{-1, 0, 10} {
				all, name := keptFiles(t, release, step), partition+"/"+file.Name
				if all[name] = (keptFile{Bytes: size}); size < 0 {
					delete(all, name)
				}
				lost := all.read(t).Snapshot.Lost
				require.Len(t, lost, 1)
				assert.Equal(t, live.Lost{Path: name, Instant: lost[0].Instant, Missing: size < 0, Bytes: max(size, 0), Written: file.Bytes}, lost[0])
			}
		}

		table := keptFiles(t, release, step).without(partition).read(t)
		assert.Len(t, table.Snapshot.Lost, 3, "a partition's latest files, and not those before the compaction")

		all := keptFiles(t, release, "merging/12-cleaned")
		archived := all.match(t, partition+"/*.parquet")[0]
		all[archived] = keptFile{}
		assert.Equal(t, archived, all.read(t).Snapshot.Lost[0].Path)
	})
}

func TestOtherFilesInATablesFolder(t *testing.T) {
	const step = "merging/02-updated"
	all := keptFiles(t, "1.2.0", step)
	for name, file := range keptFiles(t, "1.2.0", step) {
		all["backup/"+name] = file
	}
	base := all.match(t, "region=eu/day=01/*.parquet")[0]
	for _, name := range []string{
		"checkpoint/" + path.Base(base), strings.Replace(base, "-0_", "-0_9", 1), base + ".tmp", "region=eu/day=01/part-0.parquet",
		".hoodie/timeline/notes.txt", ".hoodie/timeline/1.commit.old", ".hudigen-writer-a",
		hashingFolder + "/eu/00000000000000.hashing_meta",
	} {
		all.put(name, []byte("x"))
	}
	table := all.read(t)
	assertAgrees(t, keptStep(t, "1.2.0", step).Hudis, table)
	assert.True(t, table.HashedBuckets)
	assert.False(t, keptFiles(t, "1.2.0", step).read(t).HashedBuckets)

	flat := keptFiles(t, "1.2.0", "copying/01-inserted")
	for _, name := range flat.match(t, "*") {
		flat["copy/"+name] = flat[name]
	}
	assertAgrees(t, keptStep(t, "1.2.0", "copying/01-inserted").Hudis, flat.read(t))
}

func TestATablesProperties(t *testing.T) {
	original := keptFiles(t, "1.2.0", "copying/01-inserted")[propertiesFile].Data
	for want, change := range map[string]func(files){
		"":                       func(f files) { f.put(propertiesFile+".backup", original); delete(f, propertiesFile) },
		"is missing":             func(f files) { delete(f, propertiesFile) },
		"or empty":               func(f files) { f.put(propertiesFile, nil) },
		"lacks the table's name": func(f files) { f.put(propertiesFile, original[:20]) },
		"table version 10, and": func(f files) {
			f.put(propertiesFile, bytes.Replace(original, []byte("table.version=9"), []byte("table.version=10"), 1))
		},
		"names neither":           func(f files) { f.put(propertiesFile, bytes.Replace(original, []byte("ON_WRITE"), nil, 1)) },
		"no Hudi table at test:/": func(f files) { clear(f); f.put(propertiesFile, nil) },
	} {
		all := keptFiles(t, "1.2.0", "copying/01-inserted")
		change(all)
		switch _, err := Read(t.Context(), all.store(), "", nil); {
		case want == "":
			assert.NoError(t, err)
		case len(all) == 1:
			assert.ErrorIs(t, err, ErrNoTable)
		default:
			assert.ErrorAs(t, err, new(*UnreadableError))
			assert.ErrorContains(t, err, want)
		}
	}

	empty := files{propertiesFile: {Data: original}}.read(t)
	assert.Zero(t, empty.Timeline)
	assert.Zero(t, empty.Snapshot)

	all := keptFiles(t, "1.2.0", "merging/01-inserted")
	all.put(metadataFolder+"/"+propertiesFile, original[:20])
	assert.Equal(t, metadataFolder+"/"+propertiesFile, all.read(t).Metadata.Timeline.Damaged[0].Path)
}

func TestFindingTables(t *testing.T) {
	lake := files{"raw/a.csv": {}}
	for name, file := range keptFiles(t, "1.2.0", "merging/02-updated") {
		lake["b/"+name], lake["a/deep/er/"+name] = file, file
	}
	steps := map[string]string{}
	progress := func(step string, done, total int) { steps[step] = fmt.Sprint(done, " of ", total) }
	found, err := Find(t.Context(), lake.store(), progress)
	require.NoError(t, err)
	assert.Equal(t, []string{"a/deep/er", "b"}, found)
	assert.Equal(t, "6 of 0", steps["Searching folders"])

	table, err := Read(t.Context(), lake.without("b/"+metadataFolder).store(), "b", progress)
	require.NoError(t, err)
	assert.Equal(t, keptStep(t, "1.2.0", "merging/02-updated").Hudis.Files, filesOf(table.Snapshot))
	assert.Equal(t, "2 of 2", steps["Reading the timeline"])
	assert.Equal(t, "8 of 0", steps["Listing files"])

	// The last folder to be listed is a/deep/er.
	failure := &store.Error{}
	found, err = Find(t.Context(), &changing{at: func(call int) (files, error) { return lake, map[int]error{6: failure}[call] }}, nil)
	assert.ErrorIs(t, err, failure)
	assert.Equal(t, []string{"b"}, found)

	_, err = Find(t.Context(), lake.without("a").without("b").store(), nil)
	assert.ErrorIs(t, err, ErrNoTable)
}

func TestTheWritersZone(t *testing.T) {
	noon, hour := time.Date(2030, 3, 30, 12, 0, 0, 0, time.UTC), time.Hour
	// commit is one that began some hours after noon on a clock that is ahead, and whose files are late.
	commit := func(after, ahead, late time.Duration) []store.File {
		id, at := noon.Add(after+ahead).Format("20060102150405")+"000", noon.Add(after+late)
		return []store.File{{Name: id + ".commit.requested", Modified: at}, {Name: id + ".commit", Modified: at.Add(20 * time.Minute)}}
	}
	for name, c := range map[string]struct {
		files []store.File
		utc   bool
		want  []time.Duration
	}{
		"west":         {files: commit(0, -8*hour, time.Second), want: []time.Duration{-8 * hour}},
		"Nepal":        {files: commit(0, 345*time.Minute, -time.Minute), want: []time.Duration{345 * time.Minute}},
		"summer time":  {files: slices.Concat(commit(0, hour, 0), commit(24*hour, 2*hour, 0)), want: []time.Duration{hour, 2 * hour}},
		"one is slow":  {files: slices.Concat(commit(0, hour, 0), commit(hour, hour, 0), commit(2*hour, hour, 15*time.Minute)), want: []time.Duration{hour, hour, hour}},
		"a later copy": {files: slices.Concat(commit(0, 0, 3*hour), commit(hour+9*time.Minute, 0, 111*time.Minute), commit(170*time.Minute, 0, 10*time.Minute)), want: []time.Duration{0, 0, 0}},
		"told":         {files: commit(0, 0, hour), utc: true, want: []time.Duration{0}},
	} {
		assert.Equal(t, c.want, zoneOffsets(newTimeline(c.files), c.utc), name)
	}

	for late, took := range map[time.Duration]time.Duration{0: 20 * time.Minute, 50 * hour: 0} {
		var told live.Instant
		newTimeline(commit(0, hour, late))[0].date(&told, hour, true)
		assert.Equal(t, []time.Time{noon, noon.Add(took)}, []time.Time{told.Began, told.Ended})
	}
}

func FuzzTimelineFile(f *testing.F) {
	for _, release := range []string{"0.15.0", "1.2.0"} {
		for _, step := range []string{"merging/08-clustering-planned", "merging/15-archived", "copying/04-restored"} {
			for name, file := range keptFiles(f, release, step).without(metadataFolder) {
				if file.Data != nil {
					f.Add(path.Base(name), file.Data)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		_ = scanCompletions(bytes.NewReader(data), int64(len(data)), map[string]string{})
		if one, ok := parseInstantName(name); ok {
			content, err := newDecoder().decode(one.action, one.stage == completed, data)
			assert.NotEqual(t, content == nil, err == nil)
		}
	})
}
