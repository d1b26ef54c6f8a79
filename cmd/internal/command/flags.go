package command

import (
	"github.com/urfave/cli/v2"

	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

// SetFlag is --set.
func SetFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "set", KeepSpace: true, Usage: "Give one answer by its dotted name, as `KEY=VALUE`; repeatable"}
}

// StrictFlag is --strict.
func StrictFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "strict", Destination: into, Usage: "Exit 1 if a warning is not accepted"}
}

// JSONFlag is --json.
func JSONFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "json", Destination: into, Usage: "Print the design as one JSON document, and nothing else, on standard output"}
}

// ApplySets lays the values of --set over the answers, in order, and returns every problem that they have.
func ApplySets(answers *q.Answers, sets []string) error {
	var problems q.Problems
	for _, set := range sets {
		for _, p := range q.AsProblems(answers.Apply(set)) {
			p.File, p.Line = "--set", 0
			problems = append(problems, p)
		}
	}
	if problems == nil {
		return nil
	}
	return problems
}

// LineageLevels are the values of lineage's --level, which completion offers too.
var LineageLevels = []string{string(graph.Tables), string(graph.Jobs), string(graph.Columns)}
