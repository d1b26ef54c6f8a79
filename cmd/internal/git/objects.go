package git

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// treeEntry keeps its id as text, since go-git's hash cannot hold a sha256.
type treeEntry struct {
	name, id string
	mode     filemode.FileMode
}

// readParents lists the trees from the root down to dir's parent, and refuses a
// dir that the commit has no room for. The git program reads them, since go-git
// cannot follow alternates or fetch for a partial clone.
func (r *Repo) readParents(ctx context.Context, commit, dir string) ([][]treeEntry, error) {
	parts := strings.Split(dir, "/")
	parents := make([][]treeEntry, len(parts))
	for depth, tree := 0, commit; tree != ""; depth++ {
		entries, err := r.listTree(ctx, tree)
		if err != nil {
			return nil, err
		}
		parents[depth] = entries
		at := slices.IndexFunc(entries, func(e treeEntry) bool { return e.name == parts[depth] })
		switch {
		case at < 0:
			return parents, nil
		case depth == len(parts)-1:
			return nil, refuse(otherDir, "%s already exists in the current commit", dir)
		case entries[at].mode != filemode.Dir:
			return nil, refuse(otherDir, "%s is a file or a submodule in the current commit", strings.Join(parts[:depth+1], "/"))
		}
		tree = entries[at].id
	}
	return parents, nil
}

func (r *Repo) listTree(ctx context.Context, tree string) ([]treeEntry, error) {
	out, err := r.git(ctx, "ls-tree", "-z", tree)
	if err != nil {
		return nil, err
	}
	var entries []treeEntry
	for _, record := range records(out) {
		info, name, _ := strings.Cut(record, "\t")
		mode, err := filemode.New(info[:strings.IndexByte(info, ' ')])
		if err != nil {
			return nil, fmt.Errorf("reading the tree %s: %w", tree, err)
		}
		entries = append(entries, treeEntry{name: name, mode: mode, id: info[strings.LastIndexByte(info, ' ')+1:]})
	}
	return entries, nil
}

// store is the object database alone. Opened this way, go-git looks at neither
// the index nor the refs, so their formats do not matter.
type store struct{ *filesystem.Storage }

// writeCommit stores the commit and returns its id. Nothing refers to it yet.
func (r *Repo) writeCommit(ctx context.Context, t target, files []File, message string, sign bool) (string, error) {
	s := store{filesystem.NewStorage(osfs.New(r.common), cache.NewObjectLRUDefault())}
	tree, err := s.writeRoot(t, files)
	if err != nil {
		return "", fmt.Errorf("writing to %s: %w", r.common, err)
	}
	if sign {
		args := []string{"commit-tree", "-S", tree.String()}
		if t.from.commit != "" {
			args = append(args, "-p", t.from.commit)
		}
		id, err := command{dir: r.root, stdin: message}.run(ctx, args...)
		if err != nil {
			return "", fmt.Errorf("signing failed; check your key, or turn commit.gpgSign off: %w", err)
		}
		return id, nil
	}
	commit := object.Commit{TreeHash: tree, Message: message}
	commit.Author.Decode([]byte(t.author))
	commit.Committer.Decode([]byte(t.committer))
	if t.from.commit != "" {
		commit.ParentHashes = []plumbing.Hash{plumbing.NewHash(t.from.commit)}
	}
	id, err := s.write(commit.Encode)
	return id.String(), err
}

// writeRoot stores the new directory, then a new version of each tree above it.
func (s store) writeRoot(t target, files []File) (plumbing.Hash, error) {
	id, err := s.writeDir(files)
	parts := strings.Split(t.dir, "/")
	for depth := len(parts) - 1; depth >= 0 && err == nil; depth-- {
		entries := []object.TreeEntry{{Name: parts[depth], Mode: filemode.Dir, Hash: id}}
		for _, e := range t.parents[depth] {
			if e.name != parts[depth] {
				entries = append(entries, object.TreeEntry{Name: e.name, Mode: e.mode, Hash: plumbing.NewHash(e.id)})
			}
		}
		id, err = s.writeTree(entries)
	}
	return id, err
}

func (s store) writeDir(files []File) (plumbing.Hash, error) {
	var entries []object.TreeEntry
	below := map[string][]File{}
	for _, f := range files {
		if sub, rest, nested := strings.Cut(f.Path, "/"); nested {
			f.Path = rest
			below[sub] = append(below[sub], f)
			continue
		}
		id, err := s.write(func(o plumbing.EncodedObject) error {
			o.SetType(plumbing.BlobObject)
			w, err := o.Writer()
			if err != nil {
				return err
			}
			if _, err := w.Write(f.Data); err != nil {
				return err
			}
			return w.Close()
		})
		if err != nil {
			return id, err
		}
		mode := filemode.Regular
		if f.Executable {
			mode = filemode.Executable
		}
		entries = append(entries, object.TreeEntry{Name: f.Path, Mode: mode, Hash: id})
	}
	for sub, inner := range below {
		id, err := s.writeDir(inner)
		if err != nil {
			return id, err
		}
		entries = append(entries, object.TreeEntry{Name: sub, Mode: filemode.Dir, Hash: id})
	}
	return s.writeTree(entries)
}

func (s store) writeTree(entries []object.TreeEntry) (plumbing.Hash, error) {
	sort.Sort(object.TreeEntrySorter(entries))
	return s.write((&object.Tree{Entries: entries}).Encode)
}

func (s store) write(encode func(plumbing.EncodedObject) error) (plumbing.Hash, error) {
	o := s.NewEncodedObject()
	if err := encode(o); err != nil {
		return plumbing.ZeroHash, err
	}
	return s.SetEncodedObject(o)
}
