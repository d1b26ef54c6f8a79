package design

import (
	"fmt"
	"strconv"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/suggest"
)

// choice is what a rule chose, and why.
type choice[T any] struct {
	value  T
	reason string
	rule   string // tells the cases of a rule apart, whatever their figures
}

func because[T any](value T, format string, args ...any) choice[T] {
	return choice[T]{value, fmt.Sprintf(format, args...), format}
}

// decide records a decision and gives its value: an override that parse
// accepts, else the lock's, else the rule's.
func decide[T any](d *Design, name q.DecisionName, c choice[T], parse func(string) (T, error), restsOn ...q.Key) T {
	derived := fmt.Sprint(c.value)
	decision := Decision{Name: name, Value: derived, Derived: derived, Reason: c.reason, RestsOn: restsOn}
	if override, ok := d.Workload.Overrides[name]; ok {
		value, err := parse(strings.TrimSpace(override.Value))
		if err != nil {
			d.conflict(q.KeyOverrides.Entry(string(name)), fmt.Sprintf("%q is no value for this decision", override.Value), err.Error())
		} else {
			c.value, decision.Value, decision.OverrideReason = value, fmt.Sprint(value), override.Reason
		}
	} else {
		c.value = pin(d, &decision, c)
	}
	d.Decisions = append(d.Decisions, decision)
	return c.value
}

// decideWithoutOverride records a decision that no override can set.
func decideWithoutOverride[T any](d *Design, name q.DecisionName, c choice[T], restsOn ...q.Key) T {
	return decide(d, name, c, nil, restsOn...)
}

// Overridden reports whether the team set the decision.
func (d *Design) Overridden(name q.DecisionName) bool {
	decision, _ := d.Decision(name)
	return decision.OverrideReason != ""
}

// refuse reports an override as impossible. The rules themselves never choose what it refuses.
func (d *Design) refuse(name q.DecisionName, why, fix string) {
	if _, ok := d.Workload.Overrides[name]; ok {
		decision, _ := d.Decision(name)
		d.conflict(q.KeyOverrides.Entry(string(name)), why, fix, decision.RestsOn...)
	}
}

// oneOf parses a choice, ignoring case and the difference between - and _.
func oneOf[T ~string](values []T) func(string) (T, error) {
	plain := strings.NewReplacer("-", "_", " ", "_")
	return func(text string) (T, error) {
		names := make([]string, len(values))
		for i, value := range values {
			names[i] = string(value)
			if strings.EqualFold(plain.Replace(text), plain.Replace(names[i])) {
				return value, nil
			}
		}
		if near := suggest.Nearest(text, names); near != "" {
			return "", fmt.Errorf("write %s, or another of %s", near, strings.Join(names, ", "))
		}
		return "", fmt.Errorf("write one of %s", strings.Join(names, ", "))
	}
}

func fileGroupCount(text string) (int64, error) {
	n, err := strconv.ParseInt(strings.NewReplacer(",", "", "_", "").Replace(text), 10, 64)
	if err != nil || n < 1 || n > MaxFileGroups {
		return 0, fmt.Errorf("write a whole number from 1 to %s", q.Count(MaxFileGroups))
	}
	return n, nil
}
