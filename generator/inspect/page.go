package inspect

import (
	"bytes"
	"html/template"
	"strings"
	"unicode"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/escape"
)

// visible shows the characters that would hide or reorder the text around them.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, escape.Visible(text))
}

// Page gives the reports as one HTML page, which has no script and loads nothing.
func Page(reports []*Report) ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{
		"text": visible,
		// What stands between backticks is a command, and has an odd place in the list.
		"parts": func(text string) []string { return strings.Split(visible(text), "`") },
		"odd":   func(n int) bool { return n%2 == 1 },
		"plots": func(r *Report) []plot { return r.plots },
	}).Parse(blueprints.Source("inspect/page.html.tmpl"))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, reports)
	return out.Bytes(), err
}
