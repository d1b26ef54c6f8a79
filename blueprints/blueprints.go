// Package blueprints holds the templates of a pipeline directory. The folder record has the words of
// its documents, event, dimension and fact what is true of one archetype alone, and database what is of many tables. change has the
// steps of a migration, review the text of a pull request, explain what each decision means, and inspect the page of a report.
// writers has a folder for each kind of job, platforms one for each platform, deploy what those
// share, feeds has what a change feed's owner runs, sql the jobs' queries, and shared has the rest.
//
// The package serves the hudigen command and is not a stable API.
package blueprints

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed */*
var templates embed.FS

// Template gives a template's source by its path, without .tmpl.
func Template(path string) (string, error) {
	source, err := templates.ReadFile(path + ".tmpl")
	if err != nil {
		return "", fmt.Errorf("reading a blueprint: %w", err)
	}
	return string(source), nil
}

// Under lists the templates whose paths start with the prefix, without .tmpl.
func Under(prefix string) (paths []string) {
	// The walk fails only if there is no such folder, which then has no templates.
	_ = fs.WalkDir(templates, path.Dir(prefix), func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(file, ".tmpl"); ok && strings.HasPrefix(name, prefix) {
			paths = append(paths, name)
		}
		return err
	})
	return paths
}
