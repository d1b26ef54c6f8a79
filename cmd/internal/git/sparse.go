package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var escapePattern = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// widenSparseCheckout makes the new directory part of a sparse checkout. It
// edits the patterns itself, since `git sparse-checkout add` also deletes the
// user's ignored files outside the cone.
func (c *change) widenSparseCheckout() error {
	if !c.settings.on("core.sparsecheckout") {
		return nil
	}
	name := filepath.Join(c.private, "info", "sparse-checkout")
	before, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // without patterns git checks out everything
	}
	if err != nil {
		return err
	}
	lines := strings.FieldsFunc(string(before), func(r rune) bool { return r == '\n' || r == '\r' })
	dir := escapePattern.Replace(c.dir)
	added := []string{"/" + dir + "/**"}
	if c.settings.on("core.sparsecheckoutcone") {
		added = conePatterns(lines, dir)
	}
	if len(added) == 0 {
		return nil
	}
	c.undo = append(c.undo, func(context.Context) error { return os.WriteFile(name, before, 0o666) })
	return os.WriteFile(name, []byte(strings.Join(append(lines, added...), "\n")+"\n"), 0o666)
}

// conePatterns returns the lines that a cone lacks to hold dir. In a cone "/a/"
// takes in all of a, unless "!/a/*/" limits it to a's own files.
func conePatterns(lines []string, dir string) []string {
	if slices.Contains(lines, "/*") && !slices.Contains(lines, "!/*/") {
		return nil
	}
	var added []string
	prefix := "/"
	for part := range strings.SplitSeq(dir, "/") {
		prefix += part + "/"
		limit := "!" + prefix + "*/"
		switch listed := slices.Contains(lines, prefix); {
		case listed && !slices.Contains(lines, limit):
			return nil
		case prefix == "/"+dir+"/":
			added = append(added, prefix)
		case !listed:
			added = append(added, prefix, limit)
		}
	}
	return added
}
