package scan

import (
	"path/filepath"
	"strings"
	"unicode"
)

// maxImports bounds the other source files that one program is followed into.
const maxImports = 20

// imported gives what a name stands for in another of the files being checked, or nil.
func (c *interpreter) imported(name string) *value {
	whole, named := c.imports[name]
	if c.language != pythonForm {
		if name == "" || !unicode.IsUpper(rune(name[0])) {
			return nil
		}
		if !named { // it may be of the same package
			whole = name
		}
		for _, ending := range []string{".scala", ".java"} {
			file := c.tree.byPath[c.tree.absolute(filepath.Join(filepath.Dir(c.here.File), name+ending))]
			if named {
				file = c.tree.namesake(c.here.File, strings.Split(strings.ReplaceAll(whole, ".", "/")+ending, "/"))
			}
			if m := c.sourceFile(file); m != nil {
				return c.member(m, name)
			}
		}
		return nil
	}
	if !named {
		return nil
	}
	if m := c.pythonModule(whole); m != nil {
		return m
	}
	if m := c.pythonModule(strings.TrimSuffix(whole, "."+lastPart(whole))); m != nil {
		return c.member(m, lastPart(whole))
	}
	return nil
}

func (c *interpreter) pythonModule(name string) *value {
	path := strings.Split(strings.ReplaceAll(strings.TrimLeft(name, "."), ".", "/")+".py", "/")
	file := c.tree.namesake(c.here.File, path)
	if !strings.HasSuffix("/"+filepath.ToSlash(c.tree.absolute(file)), "/"+strings.Join(path, "/")) {
		return nil
	}
	return c.sourceFile(file)
}

// sourceFile gives the names of another file, as a class's. That file is also checked alone, so its own writes are dropped here.
func (c *interpreter) sourceFile(name string) *value {
	if m, tried := c.modules[name]; tried || name == "" || name == c.here.File || len(c.modules) >= maxImports {
		return m
	}
	c.modules[name] = nil
	saved, err := load(c.tree.disk, name)
	if err != nil || !mayMatter(saved.text) {
		return nil
	}
	s, ok := c.admit(name, formOf(name), saved)
	if !ok {
		return nil
	}
	m := newModule(formOf(name), name)
	m.foreign = true
	file := &value{kind: classValue, code: &node{kids: []*node{m.parse(tokenise(m.language, s.text, 1))}}, module: m}
	file.scope = &scope{}
	written, threaded, session, branch := c.written, c.threaded, c.session, c.branch
	c.session, c.branch = sqlSession{}, nil
	c.enter(file)
	c.written, c.threaded, c.session, c.branch = written, threaded, session, branch
	c.modules[name] = file
	return file
}

// pythonImport notes the names that an import statement binds.
func (p *parser) pythonImport() {
	dotted := func() (name string) {
		for len(p.tokens) > 0 && !p.peek(0).is("import") && !p.peek(0).is("as") && !p.peek(0).is(",") && len(name) < maxHole {
			name += p.next().text
		}
		return name
	}
	from := ""
	if p.take("from") {
		from = dotted() + "."
	}
	if p.take("import"); p.peek(0).is("(") {
		p.tokens = p.peek(0).inner
	}
	for len(p.tokens) > 0 {
		name := dotted()
		alias := name
		if p.take("as") {
			alias = p.next().text
		}
		p.imports[alias] = from + name
		p.next()
	}
}
