// Package render lays a design out as the files of a pipeline directory, in memory.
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

// pipeline is all that is known of a pipeline before its files are laid out.
type pipeline struct {
	*plan.Pipeline
	// Table is database.table.
	Table string
}

// page is a file to be rendered: a template with its data, or finished text.
type page struct {
	path     string
	template string // its path in blueprints, without .tmpl
	data     any
	text     string
	users    bool
}

// Files renders the whole directory but for the answers, sorted by path.
func Files(planned *plan.Pipeline) ([]File, error) {
	p := &pipeline{planned, planned.Design.FullName()}
	digests := lock.New(p.Design)
	var files []File
	pages := slices.Concat(p.configuration(), p.startScripts(), p.jobs(), p.flinkJob(), p.deployment())
	for _, page := range append(pages, p.documents(pages)...) {
		data, err := page.render()
		if err != nil {
			return nil, fmt.Errorf("rendering %s: %w", page.path, err)
		}
		files = append(files, File{Path: page.path, Data: data, Executable: strings.HasSuffix(page.path, ".sh"), Users: page.users})
		if !page.users {
			digests.Files[page.path] = lock.Digest(page.path, data)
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

func (p page) render() ([]byte, error) {
	if p.template == "" {
		return []byte(p.text), nil
	}
	text, err := templates().include(p.template, p.data)
	if err != nil {
		return nil, err
	}
	return []byte(strings.Trim(text, "\n") + "\n"), nil
}
