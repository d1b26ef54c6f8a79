package render

import (
	"strings"
	"text/template"

	"example.com/hudigen/blueprints"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/pybundle"
)

var pythonLibrary = &pybundle.Library{Files: blueprints.Python()}

// pythonFunctions write Python's literals, and bundle a job around them.
func pythonFunctions() template.FuncMap {
	return template.FuncMap{
		"py": escape.JSONString, "pyBool": pyBool, "pyList": pyList, "pyDict": pyDict, "pyFormat": pyFormat, "pyText": pyText,
		"bundle": pythonLibrary.Bundle,
	}
}

// pyBool says whether a template's `if` would take the value for true.
func pyBool(value any) string {
	if truth, _ := template.IsTrue(value); truth {
		return "True"
	}
	return "False"
}

// pyText writes a string with a literal for each of its lines.
func pyText(text string) string {
	if !strings.Contains(text, "\n") {
		return escape.JSONString(text)
	}
	var literals strings.Builder
	for line := range strings.Lines(text) {
		literals.WriteString("\n    " + escape.JSONString(line))
	}
	return "(" + literals.String() + "\n)"
}

func pyList(texts []string) string {
	var items []string
	for _, text := range texts {
		items = append(items, escape.JSONString(text))
	}
	return "[" + pyItems(items) + "]"
}

func pyDict(options []jobplan.Option) string {
	var items []string
	for _, o := range options {
		items = append(items, escape.JSONString(o.Name)+": "+escape.JSONString(o.Value))
	}
	return "{" + pyItems(items) + "}"
}

// pyItems gives each item a line, unless all fit on one.
func pyItems(items []string) string {
	if line := strings.Join(items, ", "); len(line) <= commentWidth {
		return line
	}
	return "\n    " + strings.Join(items, ",\n    ") + ",\n"
}

var doubledBraces = strings.NewReplacer("{", "{{", "}", "}}")

// pyFormat writes a format string that has a field for each variable.
func pyFormat(v env.Value) string {
	return escape.JSONString(strings.Join(v.Format(doubledBraces.Replace, func(name string) string { return "{" + name + "}" }), ""))
}
