// Package pybundle joins Python modules into one file, since some platforms bring a job's entry file and nothing else.
// The file holds only what the entry reaches, so that a reviewer reads no code that the job never runs.
//
// It reads our own modules, and relies on their layout: indents of four spaces, no string of several lines,
// imports by name, and no name defined in two modules of one job.
package pybundle

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// constantsModule is the module that each job is given, where all others come from the library.
const constantsModule = "constants"

// Library is a folder of modules. Any number of goroutines may use it.
type Library struct {
	Files  fs.FS
	parsed sync.Map // a module's name to its []statement, which is nil if it is not ours
}

func (l *Library) module(name string) []statement {
	found, ok := l.parsed.Load(name)
	if !ok {
		source, _ := fs.ReadFile(l.Files, name+".py") // any other module stays an import
		found = statements(scanned(lines(string(source))))
		l.parsed.Store(name, found)
	}
	return found.([]statement)
}

// module is one module's part in a job.
type module struct {
	statements []statement
	defined    map[string]int // a name to its place in statements
	imported   map[string]imported
	kept       map[int][]line
}

type job struct {
	library   *Library
	constants constants
	modules   map[string]*module
	// order has the modules as they are first used, and homes the module of each name that is kept.
	order   []*module
	homes   map[string]string
	imports map[imported]bool
}

// Bundle gives the job that starts at an entry module's `if __name__`. The source of the module constants is given:
// it assigns literals, by which each `if` that tests nothing else is settled.
func (l *Library) Bundle(entry, constantsSource string) (string, error) {
	assignments := statements(lines(constantsSource))
	j, err := l.gather(entry, assignments, constants{tables: []values{valuesOf(assignments)}})
	if err != nil {
		return "", err
	}
	return j.text(), nil
}

// gather finds all that the entry reaches.
func (l *Library) gather(entry string, assignments []statement, known constants) (*job, error) {
	j := &job{
		library: l, constants: known, homes: map[string]string{},
		modules: map[string]*module{}, imports: map[imported]bool{{module: "__future__", name: "annotations"}: true},
	}
	if err := j.add(constantsModule, assignments); err != nil {
		return nil, err
	}
	if err := j.require(entry, entryPoint); err != nil {
		return nil, fmt.Errorf("bundling %s.py: %w", entry, err)
	}
	return j, nil
}

// add takes in a module, with the branches of its top level settled.
func (j *job) add(name string, source []statement) error {
	m := &module{defined: map[string]int{}, imported: map[string]imported{}, kept: map[int][]line{}}
	for _, s := range source {
		if s.lines[0].branch == "" {
			m.statements = append(m.statements, s)
			continue
		}
		settled, err := j.constants.settle(s.lines)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(settled, func(l line) bool { return l.indent == 0 && l.condition != "" }) {
			return fmt.Errorf("the tables of one job differ in %q, by which %s.py chooses its definitions", s.lines[0].text, name)
		}
		m.statements = append(m.statements, statements(settled)...)
	}
	for i, s := range m.statements {
		m.defined[s.defines] = i
		for _, one := range s.imports {
			m.imported[one.boundAs()] = one
		}
	}
	j.modules[name], j.order = m, append(j.order, m)
	return nil
}

// require keeps what a module must define or import under a name.
func (j *job) require(in, name string) error {
	if j.modules[in] == nil {
		if err := j.add(in, j.library.module(in)); err != nil {
			return err
		}
	}
	found, err := j.keep(in, name)
	if err == nil && !found {
		return fmt.Errorf("%s has no %s", in, name)
	}
	return err
}

// keep keeps what a name stands for in a module, and all that it uses. A local name or a built-in is not found.
func (j *job) keep(in, name string) (found bool, err error) {
	m := j.modules[in]
	if one, ok := m.imported[name]; ok {
		if one.module == constantsModule || j.library.module(one.module) != nil {
			return true, j.require(one.module, one.name)
		}
		j.imports[one] = true
		return true, nil
	}
	i, ok := m.defined[name]
	if !ok || m.kept[i] != nil {
		return ok, nil
	}
	if other := j.homes[name]; other != "" {
		return true, fmt.Errorf("both %s and %s define %s", other, in, name)
	}
	j.homes[name] = in
	if m.kept[i], err = j.constants.settle(m.statements[i].lines); err != nil {
		return true, err
	}
	for _, l := range m.kept[i] {
		for _, used := range l.names {
			if _, err := j.keep(in, used); err != nil {
				return true, err
			}
		}
	}
	return true, nil
}

// text lays out the imports, and then what is kept of each module.
func (j *job) text() string {
	// The entry module was reached first, and is run last.
	modules := append(append(j.order[:1:1], j.order[2:]...), j.order[1])
	var out strings.Builder
	out.WriteString(importLines(j.imports))
	afterBlock := false
	for _, m := range modules {
		gap := "\n"
		for i, s := range m.statements {
			if m.kept[i] == nil {
				continue
			}
			if s.isBlock || afterBlock {
				gap = "\n\n"
			}
			out.WriteString(gap)
			for _, l := range m.kept[i] {
				out.WriteString(l.String() + "\n")
			}
			gap, afterBlock = "", s.isBlock
		}
	}
	return out.String()
}
