package tables

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// archive is the instants that have left the active timeline.
type archive struct {
	*reader
	summary live.Archive
	damaged []live.Damage
	// files are the Parquet files of versions 8 and 9, newest first.
	files []archiveFile
}

// archiveFile is an entry of the manifest. Its name is FIRST_LAST_LEVEL.parquet.
type archiveFile struct {
	Name  string `json:"fileName"`
	Bytes int64  `json:"fileLen"`
}

func (r *reader) listArchive(ctx context.Context) (*archive, error) {
	a := &archive{reader: r}
	listing, err := r.store.List(ctx, r.key(r.layout.archive))
	if err != nil {
		return nil, err
	}
	var manifest store.File
	newest, sizes := -1, map[string]int64{}
	for _, file := range listing.Files {
		if sizes[file.Name] = file.Bytes; file.Name == "_version_" && file.Bytes == 0 && time.Since(file.Modified) > settling {
			a.report(file.Name, errEmpty.Error())
		}
		if number, err := strconv.Atoi(strings.TrimPrefix(file.Name, "manifest_")); err == nil && number > newest {
			manifest, newest = file, number
		}
		if !r.layout.byCompletion && strings.HasPrefix(file.Name, ".commits_.archive.") {
			a.summary.Files++
			a.summary.Bytes += file.Bytes
			if file.Modified.After(a.summary.Modified) {
				a.summary.Modified = file.Modified
			}
		}
	}
	if newest < 0 {
		return a, nil
	}

	var listed struct{ Files []archiveFile }
	problem, err := r.decodeSettled(ctx, r.layout.archive, manifest, func(data []byte) error { return r.decoder.unmarshal(data, &listed) })
	if problem != "" {
		a.report(manifest.Name, problem)
	}
	a.summary.Files, a.summary.Modified = len(listed.Files), manifest.Modified
	slices.SortFunc(listed.Files, func(a, b archiveFile) int { return cmp.Compare(b.Name, a.Name) })
	for _, file := range listed.Files {
		// Hudi writes a file before its manifest, and deletes it some manifests after its last.
		switch size, found := sizes[file.Name]; {
		case !found:
			a.report(file.Name, "it is missing")
		case size < file.Bytes:
			a.report(file.Name, errGarbled.Error())
		default:
			a.files = append(a.files, file)
		}
		first, rest, _ := strings.Cut(file.Name, "_")
		last, _, _ := strings.Cut(rest, "_")
		a.summary.First, a.summary.Last = first, max(a.summary.Last, last)
		a.summary.Bytes += file.Bytes
	}
	return a, err
}

func (a *archive) report(name, problem string) {
	a.damaged = append(a.damaged, live.Damage{Path: path.Join(a.folder, a.layout.archive, name), Problem: problem})
}

// readCompletions fills in when each of some archived instants was completed. It reads no more files than that takes.
func (a *archive) readCompletions(ctx context.Context, ended map[string]string) error {
	for _, file := range a.files {
		if !slices.Contains(slices.Collect(maps.Values(ended)), "") {
			break
		}
		from := &remoteFile{ctx: ctx, store: a.store, key: a.key(a.layout.archive, path.Base(file.Name))}
		err := scanCompletions(from, file.Bytes, ended)
		if from.failure != nil {
			return from.failure
		} else if err != nil {
			a.report(file.Name, errGarbled.Error())
		}
	}
	return nil
}

// scanCompletions reads two columns, and leaves the instants' metadata, which is nearly all of the file.
func scanCompletions(from io.ReaderAt, size int64, ended map[string]string) (err error) {
	defer func() {
		if recover() != nil { // The library panics at columns of another type.
			err = errGarbled
		}
	}()
	file, err := parquet.OpenFile(from, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(1<<20))
	if err != nil {
		return err
	}
	type row struct {
		ID    string `parquet:"instantTime,optional"`
		Ended string `parquet:"completionTime,optional"`
	}
	reader, rows := parquet.NewGenericReader[row](file), make([]row, 1024)
	for err == nil {
		var count int
		count, err = reader.Read(rows)
		for _, one := range rows[:count] {
			if known, wanted := ended[one.ID]; wanted && known == "" {
				ended[one.ID] = strings.Clone(one.Ended)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return reader.Close()
	}
	return err
}

// remoteFile reads parts of a file, and keeps a failure of the store apart from a fault of the file.
type remoteFile struct {
	ctx     context.Context
	store   Store
	key     string
	failure error
}

func (f *remoteFile) ReadAt(into []byte, offset int64) (int, error) {
	data, err := f.store.ReadRange(f.ctx, f.key, offset, int64(len(into)))
	if err != nil {
		f.failure = err
	} else if len(data) < len(into) {
		err = io.ErrUnexpectedEOF
	}
	return copy(into, data), err
}
