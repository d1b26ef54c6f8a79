package tables

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// step is a table after one step of a story in testdata/history.py. testdata/RELEASE.json.zst keeps
// them by STORY/NN-STEP, and TestTheSnapshot's flag -keep writes that again.
type step struct {
	Hudis account
	Files files
}

// files are a table's, by their paths.
type files map[string]keptFile

// keptFile has no Data if it is a data file.
type keptFile struct {
	Bytes    int64
	Modified time.Time
	Data     []byte `json:",omitempty"`
}

// keptReleases wrote table versions 6 and 9.
var keptReleases = []string{"0.15.0", "1.2.0"}

var keptSteps = map[string]map[string]step{}

func kept(t testing.TB, release string) map[string]step {
	t.Helper()
	if keptSteps[release] == nil {
		file, err := os.ReadFile("testdata/" + release + ".json.zst")
		require.NoError(t, err)
		unpacker, err := zstd.NewReader(nil)
		require.NoError(t, err)
		defer unpacker.Close()
		text, err := unpacker.DecodeAll(file, nil)
		require.NoError(t, err)
		var steps map[string]step
		require.NoError(t, json.Unmarshal(text, &steps))
		keptSteps[release] = steps
	}
	return keptSteps[release]
}

// keptStep gives the first step whose name fits a pattern.
func keptStep(t testing.TB, release, pattern string) step {
	t.Helper()
	names := files{}
	for name := range kept(t, release) {
		names[name] = keptFile{}
	}
	return kept(t, release)[names.match(t, pattern)[0]]
}

// keptFiles gives a copy that a test may change.
func keptFiles(t testing.TB, release, pattern string) files {
	t.Helper()
	return maps.Clone(keptStep(t, release, pattern).Files)
}

// match gives the sorted paths that fit a pattern, and fails if none does.
func (f files) match(t testing.TB, pattern string) (names []string) {
	t.Helper()
	for name := range f {
		if matches, _ := path.Match(pattern, name); matches {
			names = append(names, name)
		}
	}
	require.NotEmpty(t, names, pattern)
	slices.Sort(names)
	return names
}

func (f files) put(name string, data []byte) {
	f[name] = keptFile{int64(len(data)), f[name].Modified, data}
}

func (f files) without(folder string) files {
	less := maps.Clone(f)
	maps.DeleteFunc(less, func(name string, _ keptFile) bool { return strings.HasPrefix(name, folder+"/") })
	return less
}

func (f files) read(t *testing.T) *live.Table {
	t.Helper()
	table, err := Read(t.Context(), f.store(), "", nil)
	require.NoError(t, err)
	return table
}

func (f files) store() *changing { return &changing{at: func(int) (files, error) { return f, nil }} }

// changing is a store whose files may differ from one call to the next.
type changing struct {
	at    func(call int) (files, error)
	mutex sync.Mutex
	calls int
}

func (c *changing) next() (files, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.calls++
	return c.at(c.calls)
}

func (c *changing) URL(key string) string { return "test:/" + key }

func (c *changing) List(_ context.Context, folder string) (listing store.Listing, err error) {
	now, err := c.next()
	prefix := strings.TrimPrefix(folder+"/", "/")
	for name, file := range now {
		rest, inside := strings.CutPrefix(name, prefix)
		if top, _, nested := strings.Cut(rest, "/"); inside && !nested {
			listing.Files = append(listing.Files, store.File{Name: rest, Bytes: file.Bytes, Modified: file.Modified})
		} else if inside && !slices.Contains(listing.Folders, top) {
			listing.Folders = append(listing.Folders, top)
		}
	}
	return listing, err
}

func (c *changing) Walk(ctx context.Context, parent string, folders []string, visit store.Visit) error {
	for _, name := range folders {
		folder := path.Join(parent, name)
		listing, err := c.List(ctx, folder)
		if err == nil {
			visit(folder, listing.Files)
			err = c.Walk(ctx, folder, listing.Folders, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *changing) Read(_ context.Context, key string) ([]byte, error) {
	now, err := c.next()
	file, ok := now[key]
	if err == nil && !ok {
		err = fs.ErrNotExist
	}
	return file.Data, err
}

func (c *changing) ReadRange(ctx context.Context, key string, offset, length int64) ([]byte, error) {
	data, err := c.Read(ctx, key)
	return data[min(offset, int64(len(data))):min(offset+length, int64(len(data)))], err
}
