package generator

import (
	"example.com/hudigen/generator/check"
	"example.com/hudigen/generator/config"
	q "example.com/hudigen/questionnaire"
)

// CheckOptions says what to judge by.
type CheckOptions struct {
	// Release is Hudi's. If it is empty, each job is judged by the release in the
	// name of one of its bundles, else by the answers', else by the latest.
	Release q.Release
	// Answers are facts about the workload, which may be few. Nil means none.
	Answers *q.Answers
}

type (
	// CheckResult is what Check found. As JSON it is the document that --json prints.
	CheckResult = check.Result
	// CheckFinding is one fault, with its place.
	CheckFinding = check.Finding
	// CheckUnknown is something that the files do not show.
	CheckUnknown = check.Unknown
	// CheckRule is one kind of finding.
	CheckRule = check.Rule
)

// Check judges configuration that people wrote. The error is a
// questionnaire.Problems, and means that the answers cannot be used.
func Check(scan config.Scan, options CheckOptions) (*CheckResult, error) {
	return check.Check(scan, options.Release, options.Answers)
}

// CheckRules lists every kind of finding that Check can give.
func CheckRules() []CheckRule { return check.All() }
