package show

import (
	"fmt"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// Verdict fails a design that has an error finding or, if strict, an open warning.
func Verdict(result *generator.Result, strict bool) error {
	switch open := result.Open(); {
	case result.Blocked():
		return command.VerdictError(fmt.Sprintf("the design cannot be built: %s.", IDs(ErrorFindings(result))))
	case strict && len(open) > 0:
		return command.VerdictError(fmt.Sprintf("--strict allows no open warning: %s. Fix: change the answers, or give a reason, as in --set 'accept.%s=REASON'.",
			IDs(open), open[0].ID))
	}
	return nil
}

// ErrorFindings gives the findings that block the design.
func ErrorFindings(result *generator.Result) (found []q.Finding) {
	for _, f := range result.Findings {
		if f.Severity == q.Error {
			found = append(found, f)
		}
	}
	return found
}

// IDs joins the findings' ids with commas.
func IDs(findings []q.Finding) string {
	var names []string
	for _, f := range findings {
		names = append(names, f.ID)
	}
	return strings.Join(names, ", ")
}
