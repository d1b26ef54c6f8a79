package pybundle

import (
	"regexp"
	"strings"
	"unicode"
)

// line is one line of Python.
type line struct {
	indent int
	text   string
	// branch is "if", "elif" or "else" on a line that opens one. condition is set if it tests only constants.
	branch, condition string
	// names holds those that the line may use. For a.b.c they are a and a.b, either of which an import may bind.
	names []string
}

func (l line) String() string { return strings.Repeat(" ", l.indent) + l.text }

func lines(source string) []line {
	var all []line
	for text := range strings.Lines(source) {
		text = strings.TrimSuffix(text, "\n")
		trimmed := strings.TrimLeft(text, " ")
		all = append(all, line{indent: len(text) - len(trimmed), text: trimmed})
	}
	return all
}

var branch = regexp.MustCompile(`^(if|elif|else)\b ?(.*):(?:  #.*)?$`)

// scanned fills in each line's branch and names.
func scanned(all []line) []line {
	for i := range all {
		l := &all[i]
		l.names = namesIn(l.text)
		if match := branch.FindStringSubmatch(l.text); match != nil {
			l.branch = match[1]
			if constantCondition.MatchString(match[2]) {
				l.condition = match[2]
			}
		}
	}
	return all
}

func namesIn(code string) []string {
	var names []string
	for code != "" && code[0] != '#' {
		rest := strings.TrimLeftFunc(code, func(r rune) bool { return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		word, literal := code[:len(code)-len(rest)], literalAt(rest)
		switch {
		case literal != "" && word == "f":
			names = append(names, namesIn(betweenBraces(literal))...)
		case literal == "" && word != "" && word[0] != '.':
			parts := strings.Split(word, ".")
			names = append(names, parts[0], strings.Join(parts[:min(2, len(parts))], "."))
		}
		code = code[max(1, len(word)+len(literal)):]
	}
	return names
}

// literalAt gives the string literal with which the code starts, or "".
func literalAt(code string) string {
	if end := strings.LastIndex(code, `"""`); strings.HasPrefix(code, `"""`) && end > 0 {
		return code[:end+3]
	}
	for i := 1; i < len(code) && (code[0] == '"' || code[0] == '\''); i++ {
		switch code[i] {
		case '\\':
			i++
		case code[0]:
			return code[:i+1]
		}
	}
	return ""
}

// betweenBraces gives the expressions of an f-string.
func betweenBraces(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		if r == '{' {
			depth++
		}
		if depth == 0 {
			return ' '
		}
		if r == '}' {
			depth--
		}
		return r
	}, text)
}

// entryPoint stands for the statement `if __name__`, as if it defined a name.
const entryPoint = "__name__"

// statement is one of a module's top level, with the comments and decorators above it.
type statement struct {
	lines []line
	// defines is a function's, class's or variable's name, and value the first line of what a variable is assigned.
	defines, value string
	isBlock        bool
	imports        []imported
}

func statements(all []line) []statement {
	var found []statement
	opened := false // the last statement has only what goes above one
	for _, l := range all {
		starts := l.indent == 0 && l.text != "" && !strings.ContainsAny(l.text[:1], ")]}") && l.branch != "elif" && l.branch != "else"
		if starts && !opened {
			found = append(found, statement{})
		}
		if len(found) == 0 {
			continue
		}
		s := &found[len(found)-1]
		s.lines = append(s.lines, l)
		if starts {
			if opened = l.text[0] == '#' || l.text[0] == '@'; !opened {
				s.readHead(l.text)
			}
		}
	}
	for i := range found {
		found[i].lines = withoutBlankEnd(found[i].lines)
		found[i].imports = importsIn(found[i].lines)
	}
	return found
}

func (s *statement) readHead(text string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '(' || r == ':' })
	switch words[0] {
	case "def", "class", "if":
		s.defines, s.isBlock = words[1], true
	case "import", "from":
	default:
		s.defines = words[0]
		_, s.value, _ = strings.Cut(text, " = ")
	}
}

func withoutBlankEnd(all []line) []line {
	for len(all) > 0 && all[len(all)-1].text == "" {
		all = all[:len(all)-1]
	}
	return all
}
