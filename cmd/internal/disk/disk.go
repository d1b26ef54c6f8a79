// Package disk opens people's files for the generator's readers of jobs and schemas.
package disk

import (
	"io/fs"
	"os"
)

// Files is this machine's file system, as a scan.Files.
type Files struct{}

// Open is os.Open.
func (Files) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat is os.Stat.
func (Files) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadDir is os.ReadDir.
func (Files) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Getwd is os.Getwd.
func (Files) Getwd() (string, error) { return os.Getwd() }
