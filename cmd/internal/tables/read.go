package tables

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/magiconair/properties"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/live"
)

const (
	propertiesFile = metaFolder + "/hoodie.properties"
	metadataFolder = metaFolder + "/metadata"
	hashingFolder  = metaFolder + "/.bucket_index/consistent_hashing_metadata"

	// attempts is how often a table is listed before it counts as changing too fast. Only the first reads the whole timeline.
	attempts = 10
)

// errChanged means that a writer has overtaken an attempt.
var errChanged = errors.New("the table changed")

// reader reads one table, or its metadata table.
type reader struct {
	store    Store
	progress Progress
	// root is the data table's key, and folder this table's path from there.
	root, folder string
	// decoded holds the content of each timeline file that an attempt has read, by its [version].
	decoded sync.Map
	decoder *decoder
	layout  layout
}

// layout is what a table's version and type say of its files. Paths are from the table's folder.
type layout struct {
	timeline, archive string
	// byCompletion means that a log file is named for its own write, whose completion time is in the timeline's names.
	byCompletion bool
	// merges means that queries read log files. A failed write can leave one in a copy-on-write table.
	merges bool
}

// Read reads the table in a folder of a store. Its timeline and its snapshot are of one moment, whatever a writer does meanwhile.
func Read(ctx context.Context, s Store, folder string, progress Progress) (*live.Table, error) {
	shared := newDecoder()
	data := &reader{store: s, progress: progress, root: folder, decoder: shared}
	table, err := data.read(ctx)
	if err != nil {
		return nil, err
	}

	hashed, err := s.List(ctx, data.key(hashingFolder))
	if err != nil {
		return nil, err
	}
	table.HashedBuckets = len(hashed.Files)+len(hashed.Folders) > 0

	// A write reaches the metadata table first, so one that is read second never seems to lag.
	metadata, err := (&reader{store: s, progress: progress, root: folder, folder: metadataFolder, decoder: shared}).read(ctx)
	if unreadable, ok := errors.AsType[*UnreadableError](err); ok {
		damage := live.Damage{Path: path.Join(metadataFolder, propertiesFile), Problem: unreadable.Problem}
		table.Metadata = &live.Metadata{Timeline: live.Timeline{Damaged: []live.Damage{damage}}}
	} else if err == nil {
		table.Metadata = &live.Metadata{Timeline: metadata.Timeline, Snapshot: metadata.Snapshot}
	} else if !errors.Is(err, ErrNoTable) {
		return nil, err
	}
	return table, nil
}

// key gives the store's key for a path in this table.
func (r *reader) key(parts ...string) string {
	return path.Join(r.root, r.folder, path.Join(parts...))
}

func (r *reader) read(ctx context.Context) (*live.Table, error) {
	for attempt := 1; ; attempt++ {
		table, err := r.attempt(ctx)
		if !errors.Is(err, errChanged) && !errors.Is(err, fs.ErrNotExist) {
			return table, err
		}
		if attempt == attempts {
			cause := fmt.Sprintf("its timeline was archived or rolled back during each of %d listings: try again when the writer is less busy", attempts)
			return nil, &store.Error{URL: r.store.URL(r.key()), Cause: cause}
		}
		time.Sleep(time.Duration(attempt-1) * 20 * time.Millisecond)
	}
}

// attempt lists the data files between two listings of the timeline, and gives the table as of the second. A file of
// that snapshot was either there all along, so that no clean can have taken it, or is named by a commit in between.
func (r *reader) attempt(ctx context.Context) (*live.Table, error) {
	table, err := r.readProperties(ctx)
	if err != nil {
		return nil, err
	}
	before, err := r.listTimeline(ctx)
	if err != nil {
		return nil, err
	}
	files, err := r.listData(ctx)
	if err != nil {
		return nil, err
	}
	if r.folder == "" {
		if table.Writers, err = r.listWriters(ctx); err != nil {
			return nil, err
		}
	}
	now, err := r.listTimeline(ctx)
	if err != nil {
		return nil, err
	}
	table.ReadAt = time.Now()
	if !now.follows(before) {
		return nil, errChanged
	}
	if err := r.readContents(ctx, now); err != nil {
		return nil, err
	}
	archive, err := r.listArchive(ctx)
	if err != nil {
		return nil, err
	}

	view := newView(now, before, files, r.layout, r.folder)
	if err := archive.readCompletions(ctx, view.ended); err != nil {
		return nil, err
	}
	table.Snapshot = view.snapshot()
	table.Timeline = r.describe(now, strings.EqualFold(table.Properties[hudi.TimelineZone], "UTC"))
	table.Timeline.Archive = archive.summary
	table.Timeline.Damaged = append(table.Timeline.Damaged, archive.damaged...)
	return table, nil
}

// readProperties falls back, as Hudi does, on the backup that stands in while a writer replaces the file.
func (r *reader) readProperties(ctx context.Context) (*live.Table, error) {
	at, problem := r.store.URL(r.key()), ""
	for _, name := range []string{propertiesFile, propertiesFile + ".backup", propertiesFile} {
		text, err := r.store.Read(ctx, r.key(name))
		if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 { // It is empty while a table is being made.
			continue
		} else if err != nil {
			return nil, err
		}
		table := &live.Table{Path: at}
		if problem = r.takeProperties(table, text); problem == "" {
			return table, nil
		}
	}
	if problem != "" {
		return nil, &UnreadableError{at, problem}
	}
	for _, folder := range []string{metaFolder + "/timeline", metaFolder} {
		if r.folder != "" {
			break // Hudi deletes a metadata table in no order, and makes it again.
		}
		listing, err := r.store.List(ctx, r.key(folder))
		if err != nil {
			return nil, err
		}
		if len(newTimeline(listing.Files)) > 0 {
			return nil, &UnreadableError{at, "it has a timeline, but " + propertiesFile + " is missing or empty"}
		}
	}
	return nil, fmt.Errorf("%w at %s", ErrNoTable, at)
}

func (r *reader) takeProperties(table *live.Table, text []byte) (problem string) {
	loaded, err := (&properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}).LoadBytes(text)
	if err != nil {
		return propertiesFile + " is no properties file"
	}
	stored := loaded.Map()
	table.Properties, table.Name, table.Type = stored, stored[hudi.TableName], stored[hudi.TableType]
	if table.Version, err = strconv.Atoi(strings.TrimSpace(stored[hudi.TableOwnVersion])); err != nil || table.Name == "" {
		return propertiesFile + " lacks the table's name or its version"
	}
	folder := func(key, usual string) string { return path.Clean("/" + cmp.Or(stored[key], usual)) }
	switch table.Version {
	case 6:
		r.layout = layout{timeline: metaFolder, archive: metaFolder + folder(hudi.TableOwnArchive, "archived")}
	case 8, 9:
		timeline := metaFolder + folder(hudi.TableOwnTimeline, "timeline")
		r.layout = layout{timeline: timeline, archive: timeline + folder(hudi.TableOwnHistory, "history"), byCompletion: true}
	default:
		return fmt.Sprintf("it has table version %d, and hudigen reads versions 6, 8 and 9", table.Version)
	}
	if r.layout.merges = table.Type == "MERGE_ON_READ"; !r.layout.merges && table.Type != "COPY_ON_WRITE" {
		return propertiesFile + " names neither COPY_ON_WRITE nor MERGE_ON_READ as the table's type"
	}
	return ""
}

// folders holds the files of each folder, by its path in the table.
type folders map[string][]store.File

// walk lists all that is below some folders of a parent in this table.
func (r *reader) walk(ctx context.Context, parent string, names []string, count func(int)) (folders, error) {
	var mutex sync.Mutex
	found, root := folders{}, r.key()
	err := r.store.Walk(ctx, r.key(parent), names, func(folder string, files []store.File) {
		folder = strings.TrimPrefix(strings.TrimPrefix(folder, root), "/")
		mutex.Lock()
		found[folder] = append(found[folder], files...)
		mutex.Unlock()
		count(len(files))
	})
	return found, err
}

// listData lists all of the table that is outside its meta folder.
func (r *reader) listData(ctx context.Context) (folders, error) {
	count := r.progress.counter("Listing files", 0)
	top, err := r.store.List(ctx, r.key())
	if err != nil {
		return nil, err
	}
	count(len(top.Files))
	found, err := r.walk(ctx, "", slices.DeleteFunc(top.Folders, func(name string) bool { return name == metaFolder }), count)
	found[""] = top.Files
	return found, err
}
