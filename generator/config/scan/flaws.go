package scan

import (
	"bytes"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/questionnaire/plaintext"
)

var languages = map[form]config.Language{
	propertiesForm: config.Properties, shellForm: config.Shell, sqlForm: config.SQL, pythonForm: config.Python, scalaForm: config.Scala, javaForm: config.Java,
}

// flawsOf looks at a file as it was saved, before its line ends are made alike.
func flawsOf(name string, kind form, saved []byte, noBreakLine int) (flaws []config.Flaw) {
	add := func(flaw config.FlawKind, line int) {
		flaws = append(flaws, config.Flaw{Kind: flaw, Language: languages[kind], At: config.Place{File: name, Line: line}})
	}
	data, marked := bytes.CutPrefix(saved, []byte(bom))
	switch {
	case languages[kind] == "":
	case plaintext.IsUTF16(saved):
		add(config.UTF16, 1)
		return flaws
	case kind == pythonForm: // it expects a mark
	case kind == propertiesForm && bytes.IndexAny(data, "#\r\n") == 0: // the mark spoils a line that sets nothing
	case marked:
		add(config.ByteOrderMark, 1)
	}
	if kind == shellForm && bytes.ContainsRune(data, '\r') {
		for i, line := range strings.Split(string(data), "\n") {
			comment := strings.HasPrefix(strings.TrimSpace(line), "#") && !strings.HasPrefix(line, "#!")
			if strings.HasSuffix(line, "\r") && (!comment || strings.Count(line, "\r") > 1) {
				add(config.CarriageReturn, i+1)
				break
			}
		}
	}
	if noBreakLine > 0 {
		add(config.NoBreakSpace, noBreakLine)
	}
	return flaws
}

// noteBrokenContinuation finds the backslash that was to continue a job's command, and escapes a space instead.
func (sh *shell) noteBrokenContinuation(c *syntax.CallExpr, args []config.Value) {
	if !slices.ContainsFunc(args, func(arg config.Value) bool { return launcher(arg.Text) != "" }) {
		return
	}
	for _, w := range c.Args {
		last, ok := w.Parts[len(w.Parts)-1].(*syntax.Lit)
		if !ok {
			continue
		}
		ends := w == c.Args[len(c.Args)-1] && (strings.HasSuffix(last.Value, `\ `) || strings.HasSuffix(last.Value, "\\\t"))
		if file := sh.files[sh.script.at.File]; file != nil && (ends || strings.HasPrefix(last.Value, `\ #`)) {
			flaw := config.Flaw{Kind: config.BrokenContinuation, Language: config.Shell, At: sh.script.line(int(last.End().Line()))}
			if !slices.Contains(file.flaws, flaw) && len(file.flaws) < maxDepth {
				file.flaws = append(file.flaws, flaw)
			}
		}
	}
}
