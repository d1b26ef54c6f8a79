package scan

import (
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxClimb is how many folders above a script a relative path may start from, as from bin/ or src/main/scala/.
	maxClimb = 5
	// maxNamesakes is how many files of one name are told apart by their folders.
	maxNamesakes = 200
)

// locate finds the file that another names, or gives "". A path on another machine
// is taken for the one file of that name, among those checked, that fits it best.
func (t *tree) locate(from, path string) string {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "file://"), "file:")
	parts := strings.Split(path, "/")
	known := len(parts)
	for known > 0 && !isOpen(parts[known-1]) {
		known--
	}
	tail := parts[known:]
	switch {
	case len(tail) == 0 || path == "":
		return ""
	case strings.Contains(path, "://"):
	case filepath.IsAbs(path) && known == 0:
		if t.isFile(path) {
			return t.nameOf(path)
		}
	default:
		if name := t.nearby(from, tail); name != "" {
			return name
		}
	}
	return t.namesake(from, tail)
}

// nearby tries a relative path from a file's folder and those above it.
func (t *tree) nearby(from string, path []string) string {
	dir := filepath.Dir(from)
	for range maxClimb + 1 {
		if name := filepath.Join(dir, filepath.Join(path...)); t.isFile(name) {
			return t.nameOf(name)
		}
		// A bare name is too weak a sign to follow upwards, and a repository's root is the end.
		if len(path) == 1 || t.isRoot(dir) {
			break
		}
		dir = filepath.Join(dir, "..")
	}
	return ""
}

func (t *tree) isRoot(dir string) bool {
	return t.isFile(filepath.Join(dir, ".git", "HEAD")) || t.isFile(filepath.Join(dir, ".git"))
}

// nameOf gives the name that a file was walked under, if it was.
func (t *tree) nameOf(name string) string {
	if known, ok := t.byPath[t.absolute(name)]; ok {
		return known
	}
	return filepath.Clean(name)
}

// namesake prefers the file whose path ends most like the one sought, then the nearest. A tie gives "".
func (t *tree) namesake(from string, sought []string) (best string) {
	base := sought[len(sought)-1]
	candidates := t.byBase[base]
	if len(candidates) > maxNamesakes {
		return t.byPath[t.absolute(filepath.Join(filepath.Dir(from), base))]
	}
	here := strings.Split(filepath.ToSlash(t.absolute(from)), "/")
	sought = slices.Clone(sought)
	slices.Reverse(sought)
	var top []int
	for _, name := range candidates {
		parts := strings.Split(filepath.ToSlash(t.absolute(name)), "/")
		near := sharedStart(parts, here)
		slices.Reverse(parts)
		score := []int{sharedStart(parts, sought), near}
		switch order := slices.Compare(score, top); {
		case order > 0:
			best, top = name, score
		case order == 0:
			best = ""
		}
	}
	return best
}

func sharedStart(a, b []string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
