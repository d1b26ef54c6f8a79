package regen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
)

// obstacle gives all that keeps a pipeline from being written, as one verdict.
func (o *options) obstacle(s *survey) error {
	var reasons []string
	refused := s.Refusals
	if err := show.Verdict(s.Result, o.strict); err != nil {
		reason := err.Error()
		if o.check && !s.Result.Blocked() {
			reason += " That takes a run without --check:\n\t" + s.again("--set", shell.Word("accept."+s.Result.Open()[0].ID+"=REASON"))
		}
		reasons = append(reasons, reason)
	}
	if refused.MovesPins {
		reasons = append(reasons, oneWayRefusal(s))
	}
	if len(refused.Columns) > 0 {
		reasons = append(reasons, columnsRefusal(s))
	}
	if len(refused.Edits) > 0 {
		reasons = append(reasons, o.editRefusal(s, refused.Edits))
	}
	if len(refused.Stranded) > 0 {
		reasons = append(reasons, fmt.Sprintf("the job would no longer run your code in %s.\n"+
			"Fix: take the change back. Or go on, which keeps the file, and before you deploy move its logic to source.transform or to the file that README.md then marks as yours:\n\t%s",
			strings.Join(refused.Stranded, " and "), s.again("--force")))
	}
	if reasons == nil {
		return nil
	}
	return command.VerdictError(s.Dir + ": " + strings.Join(reasons, "\nAlso, "))
}

func oneWayRefusal(s *survey) string {
	lines := []string{"the answers move a one-way decision."}
	for _, c := range s.Changes {
		if c.OneWay {
			lines = append(lines, fmt.Sprintf("The %s would go from %s to %s. %s", c.Subject(), c.From, c.To, c.Cost))
		}
	}
	lines = append(lines, "Fix: take the change back, or allow it, and the decision record gains the migration steps:", "\t"+s.again("--allow-rewrite 'REASON'"))
	var flags []string
	keeping := s.Refusals.Keeping
	for _, name := range slices.Sorted(maps.Keys(keeping)) {
		flags = append(flags, "--set", shell.Word(fmt.Sprintf("%s={value: %s, reason: The table exists}", name, keeping[name])))
	}
	if flags != nil {
		lines = append(lines, "Or have the new answers and keep the table as it is:", "\t"+s.again(flags...))
	}
	if flags := s.keepingKeys(); flags != nil {
		lines = append(lines, "Or, if the database's key is not meant to be the table's, say so:", "\t"+s.again(flags...))
	}
	return strings.Join(lines, "\n")
}

// editRefusal shows the edits, unless --check has already, and says what would keep each.
func (o *options) editRefusal(s *survey, edits []generator.Edit) string {
	lines := []string{"a generated file was edited by hand."}
	if len(edits) > 1 {
		lines[0] = fmt.Sprintf("%d generated files were edited by hand.", len(edits))
	}
	var flags []string
	for _, e := range edits {
		if !o.check {
			o.Out.Quoting(func() { o.Out.Diff(s.Path(e.Path)+" (generated)", s.Path(e.Path)+" (edited)", e.Was, e.Is) })
		}
		for _, advice := range e.Advice {
			lines = append(lines, e.Path+": "+advice)
		}
		for _, set := range e.Sets {
			key, _, _ := strings.Cut(set, "=")
			lines = append(lines, e.Path+": The answer "+key+" would keep that setting.")
			flags = append(flags, "--set", shell.Word(set))
		}
	}
	return strings.Join(append(lines, "Fix: move what you want to keep, then write over the edits:", "\t"+s.again(append(flags, "--force")...)), "\n")
}

// granted gives what this call allows, which a command that goes on from it must allow too.
func (o *options) granted() (flags []string) {
	if o.reason != "" {
		flags = append(flags, "--allow-rewrite", shell.Word(o.reason))
	}
	if o.force {
		flags = append(flags, "--force")
	}
	return flags
}
