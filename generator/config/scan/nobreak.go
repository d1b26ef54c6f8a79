package scan

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/sqltext"
)

// noBreak is the non-breaking space, which comes with code that is copied from a web page.
const noBreak = "\u00a0"

// plainSpaces mends each line that has a non-breaking space where its language wants a plain one, so
// that the settings can still be judged. It also gives the first such line, or 0.
func plainSpaces(kind form, text string) (mended string, first int) {
	if !strings.Contains(text, noBreak) {
		return text, 0
	}
	var numbers []int
	switch kind {
	case propertiesForm:
		numbers = noBreaksInProperties(text)
	case shellForm:
		numbers = noBreaksInShell(text)
	case sqlForm:
		numbers = noBreaksInSQL(text)
	case pythonForm, scalaForm, javaForm:
		numbers = noBreaksInCode(tokenise(kind, text, 1))
	}
	slices.Sort(numbers)
	lines := strings.Split(text, "\n")
	for _, n := range slices.Compact(numbers) {
		if n >= 1 && n <= len(lines) && strings.Contains(lines[n-1], noBreak) {
			lines[n-1], first = strings.ReplaceAll(lines[n-1], noBreak, " "), cmp.Or(first, n)
		}
	}
	return strings.Join(lines, "\n"), first
}

// noBreaksInProperties looks at the ends of a Hudi key and of its value. Within a value, it is text.
func noBreaksInProperties(text string) (numbers []int) {
	padded := func(s string) bool { return strings.Trim(s, noBreak) != s }
	for _, line := range hudi.PropertyLines(text) {
		if isHudiKey(strings.TrimSpace(line.Key)) && (padded(line.Key) || padded(line.Value)) {
			numbers = append(numbers, line.Number)
		}
	}
	return numbers
}

// noBreaksInShell looks at the unquoted words of a job's command. Elsewhere, as in an echo, they may do no harm.
func noBreaksInShell(text string) (numbers []int) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || !slices.ContainsFunc(call.Args, func(w *syntax.Word) bool { return namesLauncher(w.Parts) }) {
			continue
		}
		for _, w := range call.Args {
			for _, part := range w.Parts {
				if bare, ok := part.(*syntax.Lit); ok && joinsWords(bare.Value) {
					for n := bare.Pos().Line(); n <= bare.End().Line(); n++ { // a backslash may carry a word on
						numbers = append(numbers, int(n))
					}
				}
			}
		}
	}
	return numbers
}

// joinsWords passes over a non-breaking space within a value, as in a job's name.
func joinsWords(bare string) bool {
	before, after, has := strings.Cut(bare, noBreak)
	if !has {
		return false
	}
	endsWord := before == "" || launcher(before) != "" || strings.HasPrefix(before, "-") && !strings.Contains(before, "=")
	after = strings.TrimLeft(after, noBreak)
	return endsWord || after == "" || after[0] == '-' || after[0] == '\\'
}

func namesLauncher(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return namesLauncher(part.Parts)
		case *syntax.Lit:
			return slices.ContainsFunc(strings.Split(part.Value, noBreak), func(word string) bool { return launcher(word) != "" })
		}
		return false
	})
}

func noBreaksInSQL(text string) (numbers []int) {
	for _, t := range sqltext.Code(text, sqltext.Script) {
		if t.Class == sqltext.Word && strings.Contains(t.Text, noBreak) {
			numbers = append(numbers, t.Line)
		}
	}
	return numbers
}

func noBreaksInCode(tokens []token) (numbers []int) {
	for _, t := range tokens {
		if t.kind != stringToken && strings.Contains(t.text, noBreak) {
			numbers = append(numbers, t.line)
		}
		numbers = append(numbers, noBreaksInCode(t.inner)...)
	}
	return numbers
}
