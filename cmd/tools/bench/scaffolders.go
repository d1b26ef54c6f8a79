//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// minLead is how many times as fast as a scaffolder hudigen must be.
const minLead = 10

// againstScaffolders has cookiecutter and copier write the example. Their templates are the finished
// files with the name as the one variable, so they have less to do than hudigen, which designs the table too.
func againstScaffolders(ctx context.Context, b *bench) ([]*contender, []target, error) {
	bin := filepath.Join(b.cache, "scaffolders", "bin")
	if _, err := os.Stat(bin); err != nil {
		return nil, nil, fmt.Errorf("%w: run `golden/engine/fetch.sh scaffolders`, and give its folder as -cache", err)
	}
	files, err := b.exampleFiles(ctx)
	if err != nil {
		return nil, nil, err
	}
	templates := tree{
		"cookiecutter/cookiecutter.json": {text: `{"name": "pipeline"}`},
		"copier/copier.yml":              {text: "name: {type: str, default: pipeline}\n"},
	}
	for path, f := range files {
		templates["cookiecutter/{{cookiecutter.name}}/"+path] = jinja(f, "cookiecutter.name")
		templates["copier/"+path+".jinja"] = jinja(f, "name")
	}
	if err := templates.write(b.scratch); err != nil {
		return nil, nil, err
	}
	writing := func(name string, command ...string) *contender {
		return &contender{
			name: name, dir: b.scratch, commands: [][]string{command},
			before: func() error { return os.RemoveAll(b.path(example)) },
			verify: func([]byte) error { return files.isAt(b.path(example)) },
		}
	}
	ours := writing("`new --no-git`", b.newExample("--no-git")...)
	theirs := []*contender{
		writing("cookiecutter", filepath.Join(bin, "cookiecutter"), "--no-input", "./cookiecutter", "name="+example),
		writing("copier", filepath.Join(bin, "copier"), "copy", "--quiet", "--defaults", "--data", "name="+example, "./copier", example),
	}
	var targets []target
	for _, other := range theirs {
		targets = append(targets, target{name: ours.name + ": speed against " + other.name, figure: ratio(other, ours), limit: minLead, least: true, unit: times})
	}
	return append([]*contender{ours}, theirs...), targets, nil
}

// jinja makes a template that gives the file back when the variable is the example's name.
func jinja(f file, variable string) file {
	f.text = strings.NewReplacer(example, "{{ "+variable+" }}", "{{", "{{ '{{' }}", "{%", "{{ '{%' }}", "{#", "{{ '{#' }}").Replace(f.text)
	return f
}
