package scan

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/config"
)

// arguments is the variable that holds the positional parameters, where those are known.
const arguments = "@"

func (sh *shell) variable(name string) ([]word, bool) {
	if n, err := strconv.Atoi(name); err == nil {
		if args := sh.vars[arguments]; n > 0 && n <= len(args) {
			return args[n-1 : n], true
		}
		return nil, false
	}
	words, ok := sh.vars[name]
	return words, ok
}

func (sh *shell) assign(name string, words []word, appends bool) {
	if len(words) == 1 && slices.Contains([]string{"$(...)", "${BASH_REMATCH}"}, words[0].value().Text) {
		words = []word{{{Text: "${" + name + "}", At: words[0][0].At}}} // the better name for it
	}
	if appends {
		words = slices.Concat(sh.vars[name], words)
	}
	if sh.vars[name] = words; !sh.spend(len(words)/4) || len(words) > maxItems {
		delete(sh.vars, name)
	}
}

func (sh *shell) assignments(all []*syntax.Assign) {
	for _, a := range all {
		switch {
		case a.Name == nil || a.Naked:
		case a.Index != nil:
			delete(sh.vars, a.Name.Value)
		case a.Array != nil:
			var words []word
			for _, element := range a.Array.Elems {
				words = append(words, sh.expand(element.Value)...)
			}
			sh.noteLoose(values(words))
			sh.assign(a.Name.Value, words, a.Append)
		default:
			w := append(sh.whole(a.Value), sh.piece("", a)...) // an empty value is still a word
			var split fields
			split.add([]word{w}, false)
			split.end()
			if sh.noteLoose(values(split.done)); a.Append {
				w = slices.Concat(joined(sh.vars[a.Name.Value], " "), w)
				sh.spend(len(w))
			}
			sh.assign(a.Name.Value, []word{w}, false)
		}
	}
}

// harmless commands only speak of a program, and do not start it.
var harmless = strings.Fields("echo printf which type hash grep pgrep pkill ls cp mv ln rm chmod cat sed log die pip pip3 man cd export")

// simple follows one command.
func (sh *shell) simple(c *syntax.CallExpr, redirects []*syntax.Redirect, input word) truth {
	if sh.printed = nil; len(c.Args) == 0 {
		sh.assignments(c.Assigns)
		return yes
	}
	outer := sh.testing
	sh.testing = c.Args[0].Lit() == "[" || c.Args[0].Lit() == "test"
	words := sh.expand(c.Args...)
	sh.testing, sh.printed = outer, nil
	if len(words) == 0 {
		return unsure
	}
	args := values(words)
	stdin, saveAs := sh.redirections(redirects, input)
	name := args[0].Text
	if f := sh.functions[name]; f != nil && launcher(name) == "" {
		if len(args) == 3 && strings.Contains(args[1].Text, ".") && !strings.ContainsAny(args[1].Text, " /$") && formOf(args[1].Text) == noForm {
			sh.loose = append(sh.loose, config.Setting{Key: args[1].Text, Value: reworded(args[1], args[2].Text), Route: config.TableOption})
		}
		sh.mention(args)
		sh.call(f, words[1:], true)
		return unsure
	}
	switch name {
	case "true", ":", "false":
		return truthOf(name != "false")
	case "[", "test":
		return test(args[1:])
	case "return":
		sh.returned = true
	case "shift":
		if all := sh.vars[arguments]; len(all) > 0 && len(args) == 1 {
			sh.vars[arguments] = all[1:]
		} else {
			delete(sh.vars, arguments)
		}
	case "read", "unset", "getopts":
		for _, arg := range args[1:] {
			delete(sh.vars, arg.Text)
		}
	case "set":
		if len(args) > 1 && args[1].Text == "--" {
			sh.assign(arguments, words[2:], false)
		}
	case "source", ".":
		if len(args) > 1 {
			sh.sourceFile(args[1])
		}
	case "echo", "ls":
		sh.printed = joined(slices.DeleteFunc(words[1:], func(w word) bool { return slices.Contains([]string{"-n", "-e", "-1"}, w.value().Text) }), " ")
	case "cat", "tee":
		if name == "tee" && len(args) > 1 {
			saveAs = args[len(args)-1].Text
		}
		if stdin.text != "" && saveAs != "" {
			sh.save(saveAs, stdin)
		} else if stdin.text != "" {
			sh.printed = word{{Text: stdin.text, At: stdin.at}}
		}
	default:
		sh.noteBrokenContinuation(c, args)
		sh.start(args, stdin)
	}
	return unsure
}

func test(args []config.Value) truth {
	if n := len(args); n > 0 && args[n-1].Text == "]" {
		args = args[:n-1]
	}
	switch {
	case slices.ContainsFunc(args, func(v config.Value) bool { return v.Open || v.Sometimes }):
	case len(args) == 2 && (args[0].Text == "-n" || args[0].Text == "-z"):
		return truthOf((args[1].Text == "") == (args[0].Text == "-z"))
	case len(args) == 3 && slices.Contains([]string{"=", "==", "!="}, args[1].Text):
		return truthOf((args[0].Text == args[2].Text) == (args[1].Text != "!="))
	}
	return unsure
}

// redirections gives a command's input, where that is known, and the file that takes its output.
func (sh *shell) redirections(all []*syntax.Redirect, piped word) (stdin source, saveAs string) {
	input := piped.value()
	for _, r := range all {
		switch target := sh.whole(r.Word).value(); {
		case r.Hdoc != nil:
			input = sh.whole(r.Hdoc).value()
			input.At = sh.place(r.Hdoc)
		case r.Op == syntax.WordHdoc:
			input = target
		case r.Op == syntax.RdrIn:
			sh.mention([]config.Value{target})
		case r.Op == syntax.RdrOut || r.Op == syntax.AppOut:
			saveAs = target.Text
		}
	}
	return source{text: input.Text, at: input.At}, saveAs
}

// save keeps a here-document that the script writes to a file, for the command that names it.
func (sh *shell) save(name string, s source) {
	if base := path.Base(name); formOf(base) != noForm && formOf(base) != shellForm {
		sh.drafts[base] = s
		sh.saved = append(sh.saved, base)
	}
}

func (sh *shell) call(f *shellFunction, args []word, known bool) {
	if f.running {
		return
	}
	script := sh.script
	outer, had := sh.vars[arguments]
	if sh.vars[arguments] = args; !known {
		delete(sh.vars, arguments)
	}
	f.called, f.running, sh.script = true, true, f.script
	sh.statement(f.body, nil)
	f.running, sh.script, sh.returned = false, script, false
	if sh.vars[arguments] = outer; !had {
		delete(sh.vars, arguments)
	}
}
