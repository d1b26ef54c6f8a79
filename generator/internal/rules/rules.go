// Package rules finds what a user should know about a workload and its design.
// Every rule is a pure function of the design, and copes with incomplete answers.
package rules

import (
	"fmt"
	"maps"
	"slices"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

// Rule is a kind of finding, with its test of a design.
type Rule struct {
	finding.Kind
	check func(*design.Design) []hit
}

// hit is what a rule says about one workload.
type hit struct {
	message, fix string
	restsOn      []q.Key
	mild, choice bool
}

// All lists the rules by topic.
func All() []Rule {
	return slices.Concat(amountRules, columnRules, transformRules, mergingRules, followingRules, feedRules, partitionRules, tableRules, []Rule{cannotKeepUp}, retentionRules, expiryRules, erasureRules, writerRules, readerRules, pinRules)
}

// Check gives the design's errors, then its warnings, then its notes, each in the order of All.
func Check(d *design.Design) []q.Finding {
	var findings []q.Finding
	for _, rule := range All() {
		for _, h := range rule.check(d) {
			f := q.Finding{ID: rule.ID, Severity: rule.Severity, Message: h.message, Fix: h.fix, RestsOn: words.Distinct(h.restsOn)}
			_, accepted := d.Workload.Accept[rule.ID]
			if h.mild || h.choice && (accepted || d.TableExists() && rule.ID != UnconfirmedID && rule.ID != UncheckedID || d.OfForeignJob()) {
				f.Severity = rule.Milder
			} else if h.choice {
				f.Acceptable, f.Fix = true, f.Fix+" To accept it, give a reason in accept."+rule.ID+"."
			}
			f.Accepted = accepted && f.Severity != q.Error
			findings = append(findings, f)
		}
	}
	return finding.BySeverity(findings)
}

// CheckAccepted reports each accepted id that names no rule, or one that is always an error, or whose reason has lapsed.
func CheckAccepted(d *design.Design) []q.Conflict {
	all := All()
	ids := make([]string, len(all))
	for i, rule := range all {
		ids[i] = rule.ID
	}
	var conflicts []q.Conflict
	for _, id := range slices.Sorted(maps.Keys(d.Workload.Accept)) {
		c := q.Conflict{Key: q.KeyAccept.Entry(id)}
		switch i := slices.Index(ids, id); {
		case i < 0:
			c.Message, c.Fix = fmt.Sprintf("there is no finding called %q", id), "remove it; hudigen design lists this pipeline's findings"
			if near := suggest.Nearest(id, ids); near != "" {
				c.Fix = "write " + near
			}
		case !all[i].Acceptable():
			c.Message, c.Fix = id+" is an error, which cannot be accepted", "remove it, and change the answer that the finding names"
		case id == UncheckedID && d.WritesEscapes():
			c.Message, c.Fix = "the job now writes the values that you looked for, so this no longer holds", "remove it"
		default:
			continue
		}
		conflicts = append(conflicts, c)
	}
	return conflicts
}

func found(message, fix string, restsOn ...[]q.Key) []hit {
	return []hit{{message: message, fix: fix, restsOn: slices.Concat(restsOn...)}}
}

// milder lowers the hits to their rule's Milder severity.
func milder(hits []hit) []hit {
	for i := range hits {
		hits[i].mild = true
	}
	return hits
}

// milderIfStored lets regen go on for a table that was made before the rule.
func milderIfStored(d *design.Design, hits []hit) []hit {
	if d.TableExists() {
		return milder(hits)
	}
	return hits
}

// unlessChosen marks a harm that no design of ours avoids. A new pipeline has it only if the team accepts it, and then as a warning.
func unlessChosen(hits []hit) []hit {
	for i := range hits {
		hits[i].choice = true
	}
	return hits
}

// mustChoose is the kind for the hits of unlessChosen, where check knows the same kind as a warning or a note.
func mustChoose(kind finding.Kind) finding.Kind {
	kind.Severity, kind.Milder = q.Error, q.Warning
	kind.Explanation += " Where no job would notice, `new` stops until `accept` gives a reason. It is then a warning."
	return kind
}

func on(keys ...q.Key) []q.Key { return keys }

// answersBehind gives what the decisions rest on: the overrides among them first, then
// the answers behind the derived ones.
func answersBehind(d *design.Design, names ...q.DecisionName) []q.Key {
	var overrides, answers []q.Key
	for _, name := range names {
		decision, _ := d.Decision(name)
		if d.Overridden(name) {
			overrides = append(overrides, q.KeyOverrides.Entry(string(name)))
		} else {
			answers = append(answers, decision.RestsOn...)
		}
	}
	return append(overrides, answers...)
}

// partitioningAnswers gives what the partition levels rest on; only auto looks past the answer itself.
func partitioningAnswers(d *design.Design) []q.Key {
	if d.Workload.Partition.By.Auto {
		return answersBehind(d, design.DecidePartitioning)
	}
	return on(q.KeyPartitionBy)
}
