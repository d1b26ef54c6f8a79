// Package lock is the format of hudigen.lock: what was generated, from which
// answers, and the decisions that the table cannot go back on.
package lock

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	q "example.com/hudigen/questionnaire"
)

const (
	// Path is the lock's place in a pipeline directory.
	Path = "hudigen.lock"
	// format is the version of this file's layout.
	format = 1
	// Revision rises with each release that renders other bytes from the same answers.
	Revision = 9
	// restore is the remedy for a lock that is lost or damaged.
	restore = "take it from git, with `git restore " + Path + "` in its directory"
)

// Lock is one hudigen.lock.
type Lock struct {
	Format   int         `yaml:"version"`
	Revision int         `yaml:"revision"`
	Past     design.Past `yaml:",inline"`
	// Tables is empty unless the pipeline follows a database. Past then holds only the answers that they all have.
	Tables map[string]*design.Past `yaml:"tables,omitempty"`
	// Retired keeps the pins of the tables that the answers no longer list, since their data is still there.
	Retired map[string]*design.Past `yaml:"retired,omitempty"`
	// Files maps each generated file to its digest. The user's own files are not among them.
	Files map[string]string `yaml:"files"`
}

// New starts the lock of a design, with no files yet.
func New(d *design.Design) Lock {
	return Lock{Format: format, Revision: Revision, Past: *d.Past(), Files: map[string]string{}}
}

// Marshal gives the file.
func (l Lock) Marshal() ([]byte, error) {
	write := func() ([]byte, error) { return escape.YAML(l) }
	if l.IsDatabase() {
		write = l.marshalDatabase
	}
	body, err := write()
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", Path, err)
	}
	return append([]byte("# Written by hudigen. Commit it; do not edit it.\n"), body...), nil
}

// Parse reads a lock. The error is a questionnaire.Problems that names the remedy.
func Parse(data []byte) (*Lock, error) {
	refuse := func(line int, message, fix string) (*Lock, error) {
		return nil, q.Problems{{File: Path, Line: line, Message: message, Fix: fix}}
	}
	if line := conflictLine(data); line > 0 {
		return refuse(line, "it holds a merge conflict",
			"settle hudigen.yaml, take the lock of the side that is deployed, with `git restore --ours "+Path+"` or --theirs, then run `hudigen regen --force`")
	}
	var l Lock
	err := decode(data, &l) // a value of the wrong type does not stop it reading the others
	if l.Format > format || l.Revision > Revision {
		return refuse(0, fmt.Sprintf("a newer hudigen wrote it (version %d, revision %d; this one has %d and %d)", l.Format, l.Revision, format, Revision),
			"install a newer hudigen, since this one would undo its work")
	}
	if err == nil {
		err = l.check()
	}
	if err != nil {
		return refuse(0, "it is damaged: "+strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "), restore)
	}
	return &l, nil
}

func conflictLine(data []byte) int {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		for _, mark := range []string{"<<<<<<<", "=======", ">>>>>>>"} {
			if bytes.HasPrefix(line, []byte(mark)) {
				return number
			}
		}
	}
	return 0
}

func (l Lock) check() error {
	if l.Format < 1 || l.Revision < 1 || len(l.Past.Basis.Answers) == 0 || len(l.Files) == 0 {
		return errors.New("it lacks its version, revision, answers or files")
	}
	for _, path := range slices.Sorted(maps.Keys(l.Files)) {
		switch {
		case !fs.ValidPath(path) || path == "." || strings.ContainsAny(path, `\:`) || strings.ContainsFunc(path, unicode.IsControl):
			return fmt.Errorf("%q is not a path inside the pipeline's directory", path)
		case reserved(path):
			return fmt.Errorf("%q is never a generated file", path)
		case !isDigest(l.Files[path]):
			return fmt.Errorf("%q has no digest", path)
		}
	}
	if l.IsDatabase() {
		return l.checkTables()
	}
	return l.Past.OneWay.Check()
}

// reserved reports whether deleting the path as a left-over would lose answers, environment values or history.
func reserved(path string) bool {
	for name := range strings.SplitSeq(strings.ToLower(path), "/") {
		if name == ".git" || name == Path || name == "hudigen.yaml" || name == "env" || strings.HasPrefix(name, "env.") && name != "env.example" {
			return true
		}
	}
	return false
}
