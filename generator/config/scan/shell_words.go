package scan

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/config"
)

// word is a shell word in pieces, each of which keeps the line that it was written on.
type word []config.Value

func (w word) value() config.Value {
	var text strings.Builder
	var whole config.Value
	for i, piece := range w {
		if text.WriteString(piece.Text); i == 0 {
			whole.At = piece.At
		}
		whole.Sometimes = whole.Sometimes || piece.Sometimes
	}
	return reworded(whole, text.String())
}

func values(words []word) []config.Value {
	all := make([]config.Value, len(words))
	for i, w := range words {
		all[i] = w.value()
	}
	return all
}

func joined(words []word, separator string) (whole word) {
	for i, w := range words {
		if i > 0 {
			whole = append(whole, config.Value{Text: separator, At: w.value().At})
		}
		whole = append(whole, w...)
	}
	return whole
}

// fields collects the words that an expansion gives.
type fields struct {
	done    []word
	current word
}

func (f *fields) end() {
	if f.current != nil {
		f.done, f.current = append(f.done, f.current), nil
	}
}

// add appends what a variable holds. Out of quotes, it falls apart at white space.
func (f *fields) add(words []word, quoted bool) {
	for i, w := range words {
		if i > 0 {
			f.end()
		}
		if quoted {
			f.current = append(f.current, w...)
			continue
		}
		for _, piece := range w {
			for text := piece.Text; text != ""; {
				size := strings.IndexAny(text, " \t\n")
				if size < 0 {
					size = len(text)
				}
				if piece.Text = text[:size]; size > 0 {
					f.current = append(f.current, piece)
				} else if size++; text[0] == '\n' {
					piece.At.Line++
				}
				if piece.Text == "" {
					f.end()
				}
				text = text[size:]
			}
		}
	}
}

func (sh *shell) expand(words ...*syntax.Word) []word {
	var f fields
	for _, w := range words {
		if w != nil {
			sh.parts(&f, w.Parts, false)
			f.end()
		}
	}
	return f.done
}

// whole expands a word that is not split, as on the right of an assignment.
func (sh *shell) whole(w *syntax.Word) word {
	var f fields
	if w != nil {
		sh.parts(&f, w.Parts, true)
		f.end()
	}
	return joined(f.done, " ")
}

func (sh *shell) parts(f *fields, parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		var words []word
		whole := quoted
		switch part := part.(type) {
		case *syntax.Lit:
			f.current = append(f.current, sh.piece(unescapeShell(part.Value, quoted), part)...)
		case *syntax.SglQuoted:
			f.current = append(f.current, sh.piece(part.Value, part)...)
		case *syntax.DblQuoted:
			if sh.parts(f, part.Parts, true); len(part.Parts) == 0 {
				f.current = append(f.current, sh.piece("", part)...)
			}
		case *syntax.ParamExp:
			words = sh.parameter(part)
			// The word after + has been split by its own quotes, as in ${a[@]+"${a[@]}"}.
			whole = whole || part.Exp != nil && (part.Exp.Op == syntax.AlternateUnset || part.Exp.Op == syntax.AlternateUnsetOrNull)
		case *syntax.CmdSubst:
			words = sh.output(part)
		default:
			words = []word{sh.piece("${...}", part)}
		}
		for _, w := range words {
			for _, piece := range w {
				if !sh.spend(1 + len(piece.Text)/64) {
					return
				}
			}
		}
		f.add(words, whole)
	}
}

func (sh *shell) piece(text string, node syntax.Node) word {
	return word{{Text: text, At: sh.place(node)}}
}

func unescapeShell(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// parameter expands a variable. One that the script never sets takes its default, or else stays a blank.
func (sh *shell) parameter(p *syntax.ParamExp) []word {
	if p.Param == nil {
		return []word{sh.piece("${...}", p)}
	}
	name := p.Param.Value
	words, known := sh.variable(name)
	if p.Excl && known {
		name = joined(words, " ").value().Text
		words, known = sh.variable(name)
	}
	if !syntax.ValidName(name) {
		name = p.Param.Value
	}
	blank := []word{sh.piece("${"+name+"}", p)}
	index := ""
	if w, ok := p.Index.(*syntax.Word); ok {
		index = w.Lit()
	}
	switch n, err := strconv.Atoi(index); {
	case p.Length || p.Slice != nil || p.Repl != nil:
		return blank
	case index == "*" && known:
		separator, _ := sh.variable("IFS")
		words = []word{joined(words, (joined(separator, "").value().Text + " ")[:1])}
	case err == nil && n >= 0 && n < len(words):
		words = words[n : n+1]
	case p.Index != nil && index != "@":
		return blank
	}
	if p.Exp != nil {
		empty := len(words) == 0 || len(words) == 1 && words[0].value().Text == ""
		switch p.Exp.Op {
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if empty && (known || p.Exp.Word != nil || sh.testing) {
				words, known = []word{append(sh.whole(p.Exp.Word), sh.piece("", p)...)}, true
				if p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull {
					sh.assign(name, words, false)
				}
			}
		case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
			if known && empty {
				return nil
			}
			if words = sh.expand(p.Exp.Word); !known {
				words = sometimes(words)
			}
			return words
		case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		default:
			return blank
		}
	}
	if !known {
		return blank
	}
	return words
}

// output knows what echo, ls and cat with a here-document print.
func (sh *shell) output(c *syntax.CmdSubst) []word {
	separator, had := sh.vars["IFS"]
	outer := sh.printed
	sh.printed = nil
	sh.block(c.Stmts)
	printed := sh.printed
	if sh.printed, sh.vars["IFS"] = outer, separator; !had {
		delete(sh.vars, "IFS")
	}
	if printed == nil {
		return []word{sh.piece("$(...)", c)}
	}
	return []word{printed}
}

func sometimes(words []word) []word {
	marked := make([]word, len(words))
	for i, w := range words {
		marked[i] = slices.Clone(w)
		for j := range marked[i] {
			marked[i][j].Sometimes = true
		}
	}
	return marked
}
