package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/launch"
	q "example.com/hudigen/questionnaire"
)

const scalaSources = "job/src/main/scala/"

type scalaView struct {
	jobView
	// Object is the user's object, and the name of its file.
	Object string
	Hudi   string
}

func (p *pipeline) scalaJob(job jobView) []page {
	view := scalaView{jobView: job, Object: "Logic", Hudi: string(p.Design.W.Runtime.Hudi)}
	if job.Hook == jobplan.Source {
		view.Object = "Source"
	}
	return []page{
		{path: "job/build.sbt", template: "writers/scala/build.sbt", data: view},
		{path: scalaSources + "Main.scala", template: "writers/scala/Main.scala", data: view},
		{path: scalaSources + view.Object + ".scala", template: "writers/scala/" + view.Object + ".scala", data: view, users: true},
	}
}

// Required gives the values that the job cannot start without.
func (v scalaView) Required() env.Set { return v.Script.Variables.Required() }

// Optional gives the job's other values.
func (v scalaView) Optional() env.Set {
	return slices.DeleteFunc(v.Script.Variables.Optional(), func(o env.Variable) bool { return o == launch.JobJar })
}

// Decodes reports whether messages are decoded by a package that Spark does not ship with.
func (v scalaView) Decodes() bool { return v.Reader.Kind == q.Kafka && v.Reader.Format != q.JSON }

// Reflects reports whether the job calls classes that the compiler does not have.
func (v scalaView) Reflects() bool { return v.Decodes() || v.StoresPlace() }

// Reports reports whether the job sends a metric of its own.
func (v scalaView) Reports() bool { return v.Aside != nil && v.Aside.Gauge != "" }

// Functions names those of Spark's functions that the job imports.
func (v scalaView) Functions() []string {
	names := v.readingFunctions()
	if v.Sweep != nil {
		names = append(names, "when")
	}
	if v.Compare != nil {
		names = append(names, "col", "lit", "struct")
	}
	if v.Compare != nil && v.Overlap != nil {
		names = append(names, "min")
	}
	if v.Emptying != nil && v.Emptying.Day != "" {
		names = append(names, "col")
	}
	if v.Aside != nil {
		names = append(names, "expr")
	}
	if v.Deleted != nil {
		names = append(names, "expr", "max", "min")
	}
	if v.Deleted != nil && v.Deleted.Filters {
		names = append(names, "col", "struct")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (v scalaView) readingFunctions() []string {
	switch r := v.Reader; {
	case r.ByID && r.Sifts:
		return nil
	case v.Flow == jobplan.Cursor:
		return []string{"col", "lit", "max"}
	case v.Flow == jobplan.Overlapping:
		return []string{"col", "expr", "greatest", "least", "lit", "max", "when"}
	case r.Format == q.CSV:
		return []string{"col", "input_file_name", "lit"}
	case r.OptionalColumns != nil:
		return []string{"lit"}
	case r.AsText && r.Placed:
		return []string{"col", "expr", "lit", "to_json"}
	case r.AsText:
		return []string{"expr", "lit", "to_json"}
	case r.ByID && r.Placed:
		return []string{"col", "expr", "lit"}
	case r.ByID:
		return []string{"col", "expr"}
	case r.Placed:
		return []string{"col", "from_json", "lit"}
	case v.Decodes():
		return []string{"col"}
	case r.Kind == q.Kafka:
		return []string{"col", "from_json"}
	}
	return nil
}

// scalaString writes a string literal. Scala 2.12 reads \u escapes before all else, but not after
// a doubled backslash, and escape.JSONString never spells a quote, a backslash or a line break as one.
// The compilers refuse the characters that change the direction of text, unless they are escaped.
func scalaString(text string) string {
	var out strings.Builder
	for _, r := range escape.JSONString(text) {
		if unicode.Is(unicode.Bidi_Control, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// scalaValue writes an expression that looks each variable up in the job's settings.
func scalaValue(v env.Value) string {
	return strings.Join(v.Format(scalaString, func(name string) string { return "settings(" + scalaString(name) + ")" }), " + ")
}
