package questionnaire

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/internal/asking"
)

// Validate joins the problems that Parse or Set gave as parsed with every
// missing required answer, every impossible choice and the advisor's conflicts,
// so that all come at once. It leaves out what follows only from an answer that
// could not be read. The error is a Problems. Ignored lists the given answers
// that do not apply.
func Validate(a Answers, adv Advisor, parsed error) (ignored Problems, err error) {
	problems := AsProblems(parsed)
	if problems.unreadable() {
		return nil, problems.err()
	}
	unread := unreadKeys(a, problems)
	advice := adv.Advise(a)
	views := append(guesses(a, adv, unread), advice)
	always := func(holds func(Advice) bool) bool {
		return !slices.ContainsFunc(views, func(v Advice) bool { return !holds(v) })
	}
	problems = append(problems, halfOverrides(a)...)

	var conflicts, idle []Conflict
	for _, c := range advice.Conflicts {
		if !slices.ContainsFunc(append([]Key{c.Key}, c.RestsOn...), func(k Key) bool { return unread[k] }) {
			conflicts = append(conflicts, c)
		}
	}
	for _, q := range Questions {
		standing := advice.Standings[q.Key]
		switch {
		case unread[q.Key], slices.ContainsFunc(conflicts, func(c Conflict) bool { return c.Key == q.Key }):
		case !a.Has(q.Key):
			if always(func(v Advice) bool { return v.Standings[q.Key].Required }) {
				conflicts = append(conflicts, Conflict{Key: q.Key, Message: "this answer is required", Fix: q.howToAnswer(standing)})
			}
		case standing.Idle != "":
			if always(func(v Advice) bool { return v.Standings[q.Key].Idle != "" }) {
				idle = append(idle, Conflict{Key: q.Key, Message: "has no effect: " + standing.Idle, Fix: "remove it"})
			}
		default:
			for _, value := range q.Chosen(a) {
				if always(func(v Advice) bool { return v.Standings[q.Key].Impossible[value] != "" }) {
					message := fmt.Sprintf("%s is not possible here: %s", value, standing.Impossible[value])
					conflicts = append(conflicts, Conflict{Key: q.Key, Message: message, Fix: q.howToAnswer(standing)})
				}
			}
		}
	}
	return Locate(a, idle), append(problems, Locate(a, conflicts)...).err()
}

// unreadKeys lists the answers that the user tried to give.
func unreadKeys(a Answers, problems Problems) map[Key]bool {
	unread := map[Key]bool{}
	for _, p := range problems {
		meant := p.Key
		if q, _ := Find(meant); q == nil && !isGroup(string(meant)) {
			meant = nearestKey(string(meant))
		}
		unread[meant] = !a.Has(meant)
		for _, name := range under(string(meant) + ".") {
			unread[meant.Entry(name)] = !a.Has(meant.Entry(name))
		}
	}
	return unread
}

// guesses gives the advice for each value that an unread answer might have been meant to have.
func guesses(a Answers, adv Advisor, unread map[Key]bool) []Advice {
	var views []Advice
	for _, q := range Questions {
		if !unread[q.Key] {
			continue
		}
		for _, value := range q.values() {
			if guess := a.Clone(); guess.Set(q.Key, value) == nil {
				views = append(views, adv.Advise(guess))
			}
		}
	}
	return views
}

// Chosen lists the values of an answer that is a choice or a list of choices.
func (q *Question) Chosen(a Answers) []string {
	if q.Shape != asking.One && q.Shape != asking.Banded && q.Shape != asking.Many {
		return nil
	}
	return a.Values(q.Key)
}

func (q *Question) howToAnswer(standing Standing) string {
	possible := slices.DeleteFunc(q.values(), func(v string) bool { return standing.Impossible[v] != "" })
	switch {
	case standing.Hint != "":
		return standing.Hint
	case q.Shape == asking.One && len(possible) > 0:
		return "give one of " + strings.Join(possible, ", ")
	case q.Shape == asking.Many && len(possible) > 0:
		return "give any of " + strings.Join(possible, ", ")
	case q.Example == "":
		return "change the answers that rule out every choice"
	}
	return "give a value like " + q.Example
}

// Merge copies those of a team's defaults that apply, are possible and are not
// already answered. Map answers merge by entry. If defaults holds an answer that
// belongs to one pipeline, nothing is copied and the error is a Problems.
//
// While required answers are missing, a default may yet come to apply, so it is
// kept; the interview drops it if it does not.
func (a *Answers) Merge(defaults Answers, adv Advisor) error {
	var refused []Conflict
	for _, q := range Questions {
		if q.Own && defaults.Has(q.Key) {
			refused = append(refused, Conflict{Key: q.Key, Message: "this belongs to one pipeline and cannot be a team's default", Fix: "remove it"})
		}
	}
	if defaults.IsDatabase() {
		refused = append(refused, Conflict{Key: defaults.Tables[0].Key(""), Message: "this belongs to one pipeline and cannot be a team's default", Fix: "remove it"})
	}
	if err := Locate(defaults, refused).err(); err != nil {
		return err
	}
	// One default may decide whether another applies, so all go in before any is judged.
	var copied []*Question
	for i := range Questions {
		q := &Questions[i]
		if defaults.Has(q.Key) && !a.Has(q.Key) {
			copied = append(copied, q)
		}
		for _, entry := range q.parts(&defaults) {
			a.take(&defaults, q, entry)
		}
	}
	for len(copied) > 0 {
		standings := adv.Advise(*a).Standings
		open := slices.ContainsFunc(Keys(), func(key Key) bool { return standings[key].Required && !a.Has(key) })
		i := slices.IndexFunc(copied, func(q *Question) bool {
			return standings[q.Key].Idle != "" && !open || q.Impossible(*a, standings[q.Key])
		})
		if i < 0 {
			break
		}
		a.Clear(copied[i].Key)
		copied = slices.Delete(copied, i, i+1)
	}
	return nil
}

// Impossible reports whether the answer holds a choice that is not on offer.
func (q *Question) Impossible(a Answers, standing Standing) bool {
	return slices.ContainsFunc(q.Chosen(a), func(value string) bool { return standing.Impossible[value] != "" })
}
