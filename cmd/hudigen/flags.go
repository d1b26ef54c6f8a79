package main

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	q "example.com/hudigen/questionnaire"
)

func setFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "set", KeepSpace: true, Usage: "Give one answer by its dotted name, as `KEY=VALUE`; repeatable"}
}

func strictFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "strict", Destination: into, Usage: "Exit 1 if a warning is not accepted"}
}

func jsonFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "json", Destination: into, Usage: "Print the design as one JSON document, and nothing else, on standard output"}
}

// applySets lays the values of --set over the answers, in order, and returns every problem that they have.
func applySets(answers *q.Answers, sets []string) error {
	var problems q.Problems
	for _, set := range sets {
		key, value, ok := strings.Cut(set, "=")
		if !ok || strings.TrimSpace(key) == "" {
			problems = append(problems, q.Problem{
				File: "--set", Key: q.Key(set), Message: "this is not KEY=VALUE", Fix: "write it like --set size.projected=2TB",
			})
			continue
		}
		found, _ := errors.AsType[q.Problems](answers.Set(q.Key(key), value))
		for _, p := range found {
			p.File, p.Line = "--set", 0
			problems = append(problems, p)
		}
	}
	if problems == nil {
		return nil
	}
	return problems
}
