package tables

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/cmd/internal/store"
	"example.com/hudigen/generator/live"
)

// dataFile is a base file or a log file, from the listing, a commit or both.
type dataFile struct {
	live.DataFile
	group   string
	log     bool
	version int
	// by is the active commit that names it, and written the size that it gives.
	by      string
	written int64
	missing bool
}

// parseDataName reads GROUP_TOKEN_INSTANT.FORMAT and .GROUP_INSTANT.log.VERSION[_TOKEN]. A change-data file is neither.
func parseDataName(name string) (file dataFile, ok bool) {
	file.Name = name
	name, file.log = strings.CutPrefix(name, ".")
	stem, extension, _ := strings.Cut(name, ".")
	file.group, file.Instant, _ = strings.Cut(stem, "_")
	if file.log {
		version, isLog := strings.CutPrefix(extension, "log.")
		version, token, _ := strings.Cut(version, "_")
		file.version, _ = strconv.Atoi(version) // isID checks it
		ok = isLog && isID(version) && !strings.Contains(token, ".")
	} else {
		_, file.Instant, _ = strings.Cut(file.Instant, "_")
		ok = extension == "parquet" || extension == "orc" || extension == "hfile" || extension == "lance"
	}
	return file, ok && file.group != "" && isID(file.Instant)
}

// view is Hudi's file-system view: it says which of a table's files are its latest snapshot.
type view struct {
	layout
	folder string
	writes map[string]*instant
	start  string
	// partitions holds each one's files, by group and oldest first.
	partitions map[string][]dataFile
	replaced   map[groupID]bool
	pending    map[groupID]live.Action
	// ended is to hold the completion times of the archived writes on which the snapshot depends.
	ended map[string]string
}

// newView takes files that were listed after one timeline and before another, whose contents are read.
func newView(now, before timeline, listed folders, layout layout, folder string) *view {
	v := &view{
		layout: layout, folder: folder, writes: now.writes(), start: now.start(),
		partitions: map[string][]dataFile{}, replaced: map[groupID]bool{}, pending: map[groupID]live.Action{}, ended: map[string]string{},
	}
	named := map[string][]*instantFile{}
	earlier := before.writes()
	for _, one := range now {
		for _, group := range one.content.groups {
			if one.stage == completed {
				v.replaced[group] = true
			} else {
				v.pending[group] = cmp.Or(one.content.told.Action, one.action)
			}
		}
		was := earlier[one.id]
		for i := range one.content.written {
			file := &one.content.written[i]
			named[file.partition] = append(named[file.partition], &instantFile{file, one.id, was == nil || was.stage != completed})
		}
	}
	for _, partition := range partitionsOf(listed) {
		named[partition] = slices.Clip(named[partition])
	}
	for partition, files := range named {
		v.partitions[partition] = merge(listed[partition], files)
		v.askForCompletions(v.partitions[partition])
	}
	return v
}

// instantFile is a file with the commit that wrote it.
type instantFile struct {
	*written
	by string
	// late means that the commit was completed during the listing, which may lack the file or have a part of it.
	late bool
}

// partitionsOf gives the folders that Hudi has marked, less those of another table, and those below a table without partitions.
func partitionsOf(listed folders) (partitions []string) {
	marked, foreign := map[string]bool{}, map[string]bool{}
	for folder, files := range listed {
		marked[folder] = slices.ContainsFunc(files, func(file store.File) bool { return strings.HasPrefix(file.Name, ".hoodie_partition_metadata") })
		if table, _, nested := strings.Cut(folder+"/", "/"+metaFolder+"/"); nested {
			foreign[table] = true
		}
	}
	for folder, ours := range marked {
		for above := folder; ours && above != ""; {
			ours = !foreign[above]
			above = above[:max(strings.LastIndex(above, "/"), 0)]
			ours = ours && (!marked[above] || above != "")
		}
		if ours {
			partitions = append(partitions, folder)
		}
	}
	return partitions
}

// merge joins what a partition's folder holds with what the active commits wrote there.
func merge(listed []store.File, named []*instantFile) []dataFile {
	files, index := make([]dataFile, 0, len(listed)), make(map[string]int, len(listed))
	for _, one := range listed {
		if file, ok := parseDataName(one.Name); ok {
			file.Bytes, index[one.Name] = one.Bytes, len(files)
			files = append(files, file)
		}
	}
	for _, one := range named {
		i, found := index[one.name]
		if !found {
			file, ok := parseDataName(one.name)
			if !ok {
				continue
			}
			file.missing, i, index[one.name] = true, len(files), len(files)
			files = append(files, file)
		}
		// Where a file system can append, several commits write one log file.
		file := &files[i]
		file.by, file.written, file.Rows = one.by, max(file.written, one.bytes), file.Rows+one.rows
		if one.late {
			file.missing, file.Bytes = false, max(file.Bytes, one.bytes)
		}
	}
	// Of the base files that a retried task left, the one that was committed comes last.
	slices.SortFunc(files, func(a, b dataFile) int {
		if order := strings.Compare(a.group, b.group); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Instant, b.Instant), a.version-b.version, strings.Compare(a.by, b.by), strings.Compare(a.Name, b.Name))
	})
	return files
}

// groups yields the files of each group.
func groups(files []dataFile) iter.Seq[[]dataFile] {
	return func(yield func([]dataFile) bool) {
		for len(files) > 0 {
			end := slices.IndexFunc(files, func(file dataFile) bool { return file.group != files[0].group })
			if end < 0 {
				end = len(files)
			}
			if !yield(files[:end]) {
				return
			}
			files = files[end:]
		}
	}
}

// committed reports whether a file's write is complete. At version 6 a log is named for its slice, which may
// be a pending compaction's; whether its blocks count is for a reader to find out.
func (v *view) committed(file *dataFile) bool {
	if write := v.writes[file.Instant]; write != nil {
		return write.stage == completed || file.log && !v.byCompletion && write.action == live.Compaction
	}
	return file.Instant < v.start
}

// base gives a group's newest committed base file, or nil.
func (v *view) base(group []dataFile) *dataFile {
	for i := range slices.Backward(group) {
		if !group[i].log && v.committed(&group[i]) {
			return &group[i]
		}
	}
	return nil
}

// askForCompletions notes the archived writes that began before their group's base file. One that ended after it is not in it.
func (v *view) askForCompletions(files []dataFile) {
	if !v.byCompletion {
		return
	}
	for group := range groups(files) {
		base := v.base(group)
		for _, file := range group {
			if base != nil && file.log && file.Instant < base.Instant && file.Instant < v.start && v.writes[file.Instant] == nil {
				v.ended[file.Instant] = ""
			}
		}
	}
}

// slice gives the files that a query reads of a group.
func (v *view) slice(group []dataFile) (latest []*dataFile) {
	base := v.base(group)
	for i := range group {
		file := &group[i]
		ended := file.Instant
		if write := v.writes[file.Instant]; v.byCompletion && write != nil {
			ended = max(ended, write.completionID)
		}
		if file == base || file.log && v.merges && v.committed(file) && (base == nil || max(ended, v.ended[file.Instant]) >= base.Instant) {
			latest = append(latest, file)
		}
	}
	return latest
}

func (v *view) snapshot() (snapshot live.Snapshot) {
	for _, name := range slices.Sorted(maps.Keys(v.partitions)) {
		partition := live.Partition{Path: name}
		for files := range groups(v.partitions[name]) {
			id := groupID{name, files[0].group}
			group, kept := live.FileGroup{ID: id.id, Pending: v.pending[id]}, []*dataFile(nil)
			if !v.replaced[id] {
				snapshot.Lost = append(snapshot.Lost, v.lost(name, files)...)
			}
			// Without a missing file, Hudi reads the version before it.
			if files = slices.DeleteFunc(slices.Clone(files), func(file dataFile) bool { return file.missing }); !v.replaced[id] {
				kept = v.slice(files)
			}
			for i := range files {
				switch file := &files[i]; {
				case len(kept) > 0 && kept[0] == file:
					if kept = kept[1:]; file.log {
						group.Logs = append(group.Logs, file.DataFile)
					} else {
						group.Base = new(file.DataFile)
					}
				case v.committed(file):
					snapshot.Superseded.Add(file.Bytes)
				default:
					snapshot.Uncommitted.Add(file.Bytes)
				}
			}
			if group.Base != nil || group.Logs != nil {
				partition.Groups = append(partition.Groups, group)
			}
		}
		if partition.Groups != nil {
			snapshot.Partitions = append(snapshot.Partitions, partition)
		}
	}
	return snapshot
}

// lost gives the files of a group's slice that cannot be read. At version 6, an empty log that no commit names may be one that is being written.
func (v *view) lost(partition string, group []dataFile) (lost []live.Lost) {
	for _, file := range v.slice(group) {
		if file.missing || file.Bytes < file.written || file.Bytes == 0 && (file.by != "" || !file.log || v.byCompletion) {
			lost = append(lost, live.Lost{
				Path: path.Join(v.folder, partition, file.Name), Instant: cmp.Or(file.by, file.Instant),
				Missing: file.missing, Bytes: file.Bytes, Written: file.written,
			})
		}
	}
	return lost
}
