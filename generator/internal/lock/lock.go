// Package lock is the format of hudigen.lock: what was generated, and the
// decisions that the table cannot go back on.
package lock

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/goccy/go-yaml"

	"example.com/hudigen/generator/internal/design"
)

const (
	// Path is the lock's place in a pipeline directory.
	Path = "hudigen.lock"
	// Format is the version of this file's layout.
	Format = 1
	// Revision rises with each release that renders other bytes from the same answers.
	Revision = 1
)

// Lock is one hudigen.lock.
type Lock struct {
	Format   int           `yaml:"version"`
	Revision int           `yaml:"revision"`
	OneWay   design.OneWay `yaml:"one_way"`
	// Files maps each generated file to its digest. The user's own files are not among them.
	Files map[string]string `yaml:"files"`
}

// New starts the lock of a design, with no files yet.
func New(d *design.Design) Lock {
	return Lock{Format: Format, Revision: Revision, OneWay: d.OneWay(), Files: map[string]string{}}
}

// Digest identifies a file's contents.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// Marshal gives the file.
func (l Lock) Marshal() ([]byte, error) {
	body, err := yaml.MarshalWithOptions(l, yaml.IndentSequence(true))
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", Path, err)
	}
	return append([]byte("# Written by hudigen. Commit it; do not edit it.\n"), body...), nil
}
