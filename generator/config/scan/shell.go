package scan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

// truth is what is known of a condition.
type truth int

const (
	unsure truth = iota
	yes
	no
)

func truthOf(known bool) truth {
	if known {
		return yes
	}
	return no
}

func (t truth) not() truth { return [...]truth{unsure, no, yes}[t] }

// shell follows a script as it would run with no flags and no optional variables. It runs nothing.
type shell struct {
	*reading
	script    source
	vars      map[string][]word
	functions map[string]*shellFunction
	declared  []*shellFunction
	depth     int
	// testing is set inside a test, and looping inside a while loop.
	testing, looping, returned bool
	// printed is the output of the last command, where that is known.
	printed word
	// sourcing names the files that are being run, the innermost last.
	sourcing []string
	// saved names the here-documents that the script writes to files.
	saved []string

	started []config.Job
	// flink is the SQL client's command, if it names no script; mentioned and loose may then tell what it runs.
	flink     *launch
	mentioned []config.Value
	loose     []config.Setting
}

type shellFunction struct {
	body            *syntax.Stmt
	script          source
	called, running bool
}

func (r *reading) shellJobs(s source) []config.Job {
	sh := &shell{reading: r, vars: map[string][]word{}, functions: map[string]*shellFunction{}, sourcing: []string{s.at.File}}
	sh.source(s)
	for i := 0; i < len(sh.declared); i++ {
		if f := sh.declared[i]; !f.called {
			sh.call(f, nil, false)
		}
	}
	sh.finishFlink()
	for _, name := range sh.saved {
		if !r.draftsUsed[name] {
			r.draftsUsed[name] = true
			sh.started = append(sh.started, r.jobsOf(formOf(name), r.drafts[name])...)
		}
	}
	return append(distinct(sh.started), leftOver(sh.loose, sh.started)...)
}

// sourceFile runs another file in this shell, unless that is being run already.
func (sh *shell) sourceFile(path config.Value) {
	if s, ok := sh.open(path); ok && !slices.Contains(sh.sourcing, s.at.File) {
		sh.sourcing = append(sh.sourcing, s.at.File)
		sh.source(s)
		sh.sourcing = sh.sourcing[:len(sh.sourcing)-1]
	}
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<([A-Za-z][\w-]*)>([\s/:,.\\"'_-]|$)`) })

// source runs a script. If it does not parse, each command that does is run alone.
func (sh *shell) source(s source) {
	defer func(outer source) { sh.script, sh.returned = outer, false }(sh.script)
	parser := syntax.NewParser(syntax.Variant(syntax.LangBash))
	parses := func(s source) bool {
		if _, brackets := measure(s.text); brackets > maxBrackets {
			return false
		}
		file, err := parser.Parse(strings.NewReader(s.text), "")
		if err == nil {
			sh.script = s
			sh.block(file.Stmts)
		}
		return err == nil
	}
	if strings.Contains(s.text, ">") && !strings.Contains(s.text, "<<") { // <bucket> would be two redirections
		s.text = placeholder().ReplaceAllStringFunc(s.text, func(text string) string {
			if strings.HasPrefix(text, "<SRC>") {
				return text
			}
			return "${" + strings.Replace(strings.ReplaceAll(text[1:len(text)-1], "-", "_")+text[len(text)-1:], ">", "}", 1)
		})
	}
	if parses(s) {
		return
	}
	lines := strings.Split(s.text, "\n")
	for i := 0; i < len(lines); i++ {
		first := i
		for i+1 < len(lines) && strings.HasSuffix(lines[i], `\`) {
			i++
		}
		command := strings.Join(lines[first:i+1], "\n")
		if !parses(source{text: command, at: s.line(first + 1)}) && strings.Contains(command, hudi.Prefix) {
			sh.skip(s.at.File, "the command at line "+strconv.Itoa(s.line(first+1).Line)+" is not valid shell")
		}
	}
}

func (sh *shell) place(node syntax.Node) config.Place {
	return sh.script.line(max(1, int(node.Pos().Line())))
}

func (sh *shell) block(statements []*syntax.Stmt) (result truth) {
	for _, statement := range statements {
		if !sh.returned {
			result = sh.statement(statement, nil)
		}
	}
	return result
}

// statement takes what a pipe feeds it, where that is known.
func (sh *shell) statement(s *syntax.Stmt, input word) (result truth) {
	if sh.depth >= maxDepth || !sh.spend(1) {
		return unsure
	}
	sh.depth++
	defer func() { sh.depth-- }()
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		result = sh.simple(c, s.Redirs, input)
	case *syntax.DeclClause:
		sh.assignments(c.Args)
	case *syntax.FuncDecl:
		if c.Name != nil && len(sh.declared) < maxItems {
			sh.functions[c.Name.Value] = &shellFunction{body: c.Body, script: sh.script}
			sh.declared = append(sh.declared, sh.functions[c.Name.Value])
		}
	case *syntax.Block:
		result = sh.block(c.Stmts)
	case *syntax.Subshell:
		result = sh.block(c.Stmts)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			result = sh.statement(c.Stmt, input)
		}
	case *syntax.BinaryCmd:
		result = sh.binary(c)
	case *syntax.IfClause:
		sh.conditional(c)
	case *syntax.CaseClause:
		ways := []func(){func() {}}
		for _, item := range c.Items {
			ways = append(ways, func() { sh.block(item.Stmts) })
		}
		sh.either(ways...)
	case *syntax.WhileClause:
		sh.redirections(s.Redirs, nil)
		outer := sh.looping
		sh.looping = true
		sh.block(c.Cond)
		sh.either(func() {}, func() { sh.block(c.Do) })
		sh.looping = outer
	case *syntax.ForClause:
		if loop, ok := c.Loop.(*syntax.WordIter); ok {
			delete(sh.vars, loop.Name.Value)
		}
		sh.either(func() {}, func() { sh.block(c.Do) })
	}
	if s.Negated {
		return result.not()
	}
	return result
}
