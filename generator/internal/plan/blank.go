package plan

import (
	"strings"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/escape"
)

// Blank writes a value as a string in double quotes, which JSON, YAML and Python read alike, with a
// blank for --stage to fill in for each variable:
//
//	${NAME}           must be set
//	${NAME:-default}  may be
//	${NAME?}          its line is left out if it is empty
//
// A "${" in the text is escaped, and so stays text.
func Blank(value env.Value) string {
	var out strings.Builder
	for i, part := range value {
		switch v := part.Variable; {
		case v.Name == "":
			text := inQuotes(part.Text)
			if strings.HasSuffix(text, "$") && i+1 < len(value) { // the next part may open with a brace
				text = strings.TrimSuffix(text, "$") + `\u0024`
			}
			out.WriteString(strings.ReplaceAll(text, "${", `\u0024{`))
		case v.MayBeEmpty():
			out.WriteString("${" + v.Name + "?}")
		case v.Default != "":
			out.WriteString("${" + v.Name + ":-" + strings.NewReplacer("}", `\u007d`, "$", `\u0024`).Replace(inQuotes(v.Default)) + "}")
		default:
			out.WriteString("${" + v.Name + "}")
		}
	}
	return `"` + out.String() + `"`
}

// Each writes a string for a line that --stage repeats for each item of Jars, Packages, PyFiles or SubmitArgs.
func Each(list env.Variable) string { return `"${` + list.Name + `[]}"` }

func inQuotes(text string) string {
	quoted := escape.JSONString(text)
	return quoted[1 : len(quoted)-1]
}
