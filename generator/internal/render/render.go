// Package render lays a plan out as the files of a pipeline directory, in memory.
package render

import (
	"fmt"
	"slices"
	"strings"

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
	digests := lock.New(p.Design)
	var files []File
	pages := slices.Concat(p.JobFiles(), p.PropertiesFiles(), environment(p), feed(p.Design), deployment(p))
	for _, page := range append(pages, documents(p, pages)...) {
		data, err := content(page)
		if err != nil {
			return nil, fmt.Errorf("rendering %s: %w", page.Path, err)
		}
		files = append(files, File{Path: page.Path, Data: data, Executable: strings.HasSuffix(page.Path, ".sh"), Users: page.Users})
		if !page.Users {
			digests.Files[page.Path] = lock.Digest(page.Path, data)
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
