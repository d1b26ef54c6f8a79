package tables

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// stage is a state, as a number that grows.
type stage int

const (
	requested stage = iota
	inflight
	completed
)

var states = [...]live.State{live.Requested, live.Inflight, live.Completed}

// instant is the files of one action.
type instant struct {
	id, completionID string
	action           live.Action
	stage            stage
	files            [completed + 1]store.File
	content          *content
}

// timeline is a listing's instants, by their ids.
type timeline []*instant

func isID(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// parseInstantName reads ID[_COMPLETION].ACTION[.STATE], and an inflight commit's ID.inflight.
func parseInstantName(name string) (one instant, ok bool) {
	times, rest, _ := strings.Cut(name, ".")
	if rest == string(live.Inflight) {
		rest = "commit.inflight"
	}
	action, state, pending := strings.Cut(rest, ".")
	one.id, one.completionID, _ = strings.Cut(times, "_")
	one.action, one.stage = live.Action(action), completed
	if pending {
		one.stage = stage(slices.Index(states[:completed], live.State(state)))
	}
	known := one.action.Writes() || slices.Contains([]live.Action{live.Clean, live.Rollback, live.Restore, live.Savepoint, live.Indexing}, one.action)
	return one, known && one.stage >= 0 && isID(one.id) && (one.completionID == "" || isID(one.completionID))
}

func (r *reader) listTimeline(ctx context.Context) (timeline, error) {
	r.progress.counter("Listing the timeline", 0)
	listing, err := r.store.List(ctx, r.key(r.layout.timeline))
	return newTimeline(listing.Files), err
}

func newTimeline(files []store.File) (instants timeline) {
	// The actions that write are one family, since a compaction completes as a commit.
	type identity struct {
		id     string
		family live.Action
	}
	seen := map[identity]*instant{}
	for _, file := range files {
		named, ok := parseInstantName(file.Name)
		if !ok {
			continue
		}
		key := identity{named.id, named.action}
		if named.action.Writes() {
			key.family = live.Commit
		}
		one := seen[key]
		if one == nil {
			one = &instant{id: named.id, action: named.action}
			seen[key], instants = one, append(instants, one)
		}
		if !named.action.Ingests() {
			one.action = named.action
		}
		one.files[named.stage], one.stage, one.completionID = file, max(one.stage, named.stage), max(one.completionID, named.completionID)
	}
	// A savepoint follows the write whose id it has.
	slices.SortFunc(instants, func(a, b *instant) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.action, b.action)) })
	return instants
}

// writes gives the instants that write data files, by their ids.
func (t timeline) writes() map[string]*instant {
	writes := map[string]*instant{}
	for _, one := range t {
		if one.action.Writes() {
			writes[one.id] = one
		}
	}
	return writes
}

// start is the id before which every write counts as archived, and so complete. Where archival has passed
// a savepoint, Hudi's readers start at the saved write too, and do not see the files of those archived after it.
func (t timeline) start() string {
	for _, one := range t {
		if one.action.Writes() && one.stage == completed || one.action == live.Compaction {
			return one.id
		}
	}
	return ""
}

// follows reports whether files that were listed since an earlier timeline can be judged by this one. They
// cannot if a write was taken back, or if archival took a write that was new or that dropped file groups.
func (t timeline) follows(earlier timeline) bool {
	if t.lastRollback() > earlier.lastRollback() {
		return false
	}
	writes, start, newest := t.writes(), t.start(), true
	for _, was := range slices.Backward(earlier) {
		if !was.action.Writes() {
			continue
		}
		is, done := writes[was.id], was.stage == completed
		replaces := was.action == live.ReplaceCommit || was.action == live.Clustering
		if is != nil && is.stage < was.stage || is == nil && (!done || newest || replaces || was.id > start) {
			return false
		}
		newest = newest && !done
	}
	return true
}

func (t timeline) lastRollback() (id string) {
	for _, one := range t {
		if one.action == live.Rollback && one.stage == completed {
			id = one.id
		}
	}
	return id
}

// version tells a file from one that was written again under its name.
type version struct {
	name            string
	bytes, modified int64
}

// telling is the one file that says what the instant did or is to do. Its name is empty if none does.
func (i *instant) telling() store.File {
	switch {
	case i.action == live.Indexing:
		return store.File{}
	case i.stage == completed:
		return i.files[completed]
	case i.action == live.Commit, i.action == live.DeltaCommit, i.action == live.Savepoint:
		return store.File{}
	}
	return i.files[requested]
}

func (r *reader) readContents(ctx context.Context, instants timeline) error {
	count := r.progress.counter("Reading the timeline", len(instants))
	gone := make([]bool, len(instants))
	err := each(ctx, len(instants), func(ctx context.Context, i int) error {
		defer count(1)
		one, file := instants[i], instants[i].telling()
		key := version{file.Name, file.Bytes, file.Modified.UnixNano()}
		if known, ok := r.decoded.Load(key); ok {
			one.content = known.(*content)
			return nil
		}
		if one.content = (&content{}); file.Name == "" {
			return nil
		}
		problem, err := r.decodeSettled(ctx, r.layout.timeline, file, func(data []byte) (err error) {
			one.content, err = r.decoder.decode(one.action, one.stage == completed, data)
			return err
		})
		// The rest is still read, for the next attempt.
		if gone[i] = errors.Is(err, fs.ErrNotExist); gone[i] {
			return nil
		}
		if problem != "" {
			one.content = &content{problem: problem}
		} else if err == nil {
			r.decoded.Store(key, one.content)
		}
		return err
	})
	if err == nil && slices.Contains(gone, true) {
		return errChanged
	}
	return err
}

const (
	// maxFileBytes bounds one timeline file, and all that are in memory at once.
	maxFileBytes int64 = 500e6
	// settling is how long a writer may take over one file.
	settling = 2 * time.Second
)

// decodeSettled reads a file and gives what is wrong with it. On a file system, a writer may not have finished a new one.
func (r *reader) decodeSettled(ctx context.Context, folder string, file store.File, decode func([]byte) error) (problem string, err error) {
	if file.Bytes > maxFileBytes {
		return fmt.Sprintf("it is larger than %d MB, which is the most that hudigen reads", maxFileBytes/1e6), nil
	}
	if err := r.decoder.room.Acquire(ctx, file.Bytes); err != nil {
		return "", err
	}
	defer r.decoder.room.Release(file.Bytes)
	for {
		data, err := r.store.Read(ctx, r.key(folder, file.Name))
		if err != nil {
			return "", err
		}
		if err = decode(data); err == nil {
			return "", nil
		} else if time.Since(file.Modified).Abs() > settling {
			return err.Error(), nil
		}
		time.Sleep(settling / 20)
	}
}

// describe gives the timeline as values.
func (r *reader) describe(instants timeline, utc bool) (described live.Timeline) {
	offsets := zoneOffsets(instants, utc)
	original := keptTimes(instants, offsets)
	for i, one := range instants {
		told := one.content.told
		told.ID, told.CompletionID, told.State = one.id, one.completionID, states[one.stage]
		told.Action, told.Modified = cmp.Or(told.Action, one.action), one.files[one.stage].Modified
		one.date(&told, offsets[i], original)
		described.Instants = append(described.Instants, told)

		for _, file := range one.files {
			if file.Name != "" {
				described.Files++
			}
		}
		if one.content.problem != "" {
			at := path.Join(r.folder, r.layout.timeline, one.telling().Name)
			described.Damaged = append(described.Damaged, live.Damage{Path: at, Instant: one.id, Problem: one.content.problem})
		}
	}
	return described
}
