// Package render lays a plan out as the files of a pipeline directory, in memory.
package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/plan"
)

// AnswersPath is the answers file's place in a pipeline directory.
const AnswersPath = "hudigen.yaml"

// File is one file of a pipeline directory.
type File struct {
	Path       string // with slashes, within the directory
	Data       []byte
	Executable bool
	// Users marks a file that is written once and is then the user's to edit.
	Users bool
}

// Files renders the whole directory but for the answers, sorted by path.
func Files(p *plan.Pipeline) ([]File, error) {
	pages := slices.Concat(p.JobFiles(), p.PropertiesFiles(), environment(p), feed(p.Design), deployment(p))
	// The documents take about as long as all else, so they are rendered beside it. Both only read the plan.
	var described []File
	var beside errgroup.Group
	beside.Go(func() (err error) {
		defer func() { // the caller cannot recover another goroutine's panic
			if cause := recover(); cause != nil {
				err = fmt.Errorf("rendering the documents: %v", cause)
			}
		}()
		described, err = rendered(documents(p, pages))
		return err
	})
	files, err := rendered(pages)
	if err := errors.Join(err, beside.Wait()); err != nil {
		return nil, err
	}
	return locked(append(files, described...), lock.New(p.Design))
}

// locked adds the lock to the other files, and sorts them.
func locked(files []File, digests lock.Lock) ([]File, error) {
	for _, file := range files {
		if !file.Users {
			digests.Files[file.Path] = lock.Digest(file.Path, file.Data)
		}
	}
	data, err := digests.Marshal()
	if err != nil {
		return nil, err
	}
	files = append(files, File{Path: lock.Path, Data: data})
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

func rendered(pages []plan.File) (files []File, err error) {
	for _, page := range pages {
		data, err := content(page)
		if err != nil {
			return nil, fmt.Errorf("rendering %s: %w", page.Path, err)
		}
		files = append(files, File{Path: page.Path, Data: data, Executable: strings.HasSuffix(page.Path, ".sh"), Users: page.Users})
	}
	return files, nil
}

func content(page plan.File) ([]byte, error) {
	if page.Template == "" {
		return []byte(page.Text), nil
	}
	text, err := templates().include(page.Template, page.Data)
	if err != nil {
		return nil, err
	}
	return []byte(strings.Trim(text, "\n") + "\n"), nil
}
