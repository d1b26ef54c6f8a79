package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

var (
	suppressionInvalid = finding.Warning("suppression-invalid",
		"A hudigen:ignore comment names no finding, or gives no reason, so it suppresses nothing.")
	suppressionUnused = finding.Warning("suppression-unused",
		"A hudigen:ignore comment names a finding that its line does not have. Left there, it would hide the next one.")

	suppressionRules = []Rule{{Kind: suppressionInvalid}, {Kind: suppressionUnused}}
)

func allIDs() []string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// checkAccept refuses an accepted id that neither the design nor check has.
func checkAccept(answers *q.Answers) error {
	if answers == nil {
		return nil
	}
	ids := allIDs()
	for _, rule := range rules.All() {
		ids = append(ids, rule.ID)
	}
	var conflicts []q.Conflict
	for _, id := range slices.Sorted(maps.Keys(answers.Accept)) {
		if !slices.Contains(ids, id) {
			conflicts = append(conflicts, q.Conflict{Key: q.KeyAccept.Entry(id), Message: fmt.Sprintf("there is no finding called %q", id), Fix: nearestID(id, ids)})
		}
	}
	if len(conflicts) > 0 {
		return q.Locate(*answers, conflicts)
	}
	return nil
}

func nearestID(id string, ids []string) string {
	if near := suggest.Nearest(id, ids); near != "" {
		return "Write " + near + "."
	}
	return "Write the id that the finding shows."
}

// suppress accepts the findings that a comment or the answers give a reason for. Only a comment can accept an error.
func (a *audit) suppress(comments []config.Suppression, answers *q.Answers) {
	type subject struct{ file, id string }
	bySubject := map[subject][]identity{}
	for key, f := range a.findings {
		bySubject[subject{f.File, f.ID}] = append(bySubject[subject{f.File, f.ID}], key)
		if answers != nil && f.Severity != q.Error && answers.Accept[f.ID] != "" {
			a.accept(key, answers.Accept[f.ID])
		}
	}
	// A comment is not unused if its finding cannot be known, or needs answers that this run lacks.
	undecided := map[subject]bool{}
	for u := range a.unknown {
		undecided[subject{u.File, u.ID}] = true
	}
	ids, workload := allIDs(), workloadRules()
	for _, c := range comments {
		invalid := Finding{ID: suppressionInvalid.ID, Severity: suppressionInvalid.Severity}
		switch {
		case !slices.Contains(ids, c.ID):
			invalid.Message, invalid.Fix = fmt.Sprintf("There is no finding called %q, so this comment suppresses nothing.", masked(c.ID)), nearestID(c.ID, ids)
			a.add(invalid, c.At)
			continue
		case strings.TrimSpace(c.Reason) == "":
			invalid.Message, invalid.Fix = "This comment gives no reason, so it suppresses nothing.", "Say why after the id."
			a.add(invalid, c.At)
			continue
		}
		about := subject{cmp.Or(c.Covers.File, c.At.File), c.ID}
		used := undecided[about] || answers == nil && slices.ContainsFunc(workload, func(r Rule) bool { return r.ID == c.ID })
		for _, key := range bySubject[about] {
			if line := key.at.Line; line >= c.Covers.Line && line <= max(c.Covers.Line, c.Through) {
				a.accept(key, c.Reason)
				used = true
			}
		}
		if !used {
			a.add(Finding{ID: suppressionUnused.ID, Severity: suppressionUnused.Severity, Message: "There is no " + c.ID + " finding here to suppress.", Fix: "Remove the comment."}, c.At)
		}
	}
}

func (a *audit) accept(key identity, reason string) {
	f := a.findings[key]
	f.Accepted, f.Reason = true, masked(reason)
	a.findings[key] = f
}
