package rules_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

// complaint is a finding, or what is wrong with the answer key.
type complaint struct {
	key          q.Key
	message, fix string
}

// complaints gives what keeps the answers from a pipeline, and the findings.
func complaints(a q.Answers) (all []complaint) {
	result, err := generator.Derive(a, nil)
	problems, _ := errors.AsType[q.Problems](err)
	if err == nil {
		problems = result.Unsupported
		for _, f := range result.Findings {
			all = append(all, complaint{"", f.Message, f.Fix})
		}
	}
	for _, p := range problems {
		all = append(all, complaint{p.Key, p.Message, p.Fix})
	}
	return all
}

const value = `(\[.*?\]|[\w.-]*\w)`

var (
	alternative = regexp.MustCompile(`[,;] or |\. Otherwise |; otherwise `)
	setting     = regexp.MustCompile(`(?:\b[Ss]et |\b[Mm]ake |\b[Rr]aise |\b[Ll]ower | and )(engine|storage|stage|[a-z]+\.[a-z_]+) (?:to )?` + value)
	writing     = regexp.MustCompile(`^write (?:one of )?` + value + `(?:$|,| or )`)
	overrides   = regexp.MustCompile(`the override of (\w+) or (\w+)`)
	removal     = regexp.MustCompile(`^[Rr]emove (it|the override|[a-z]+\.[a-z_]+)\b`)
)

// follow applies what one way of a fix says exactly, and gives the keys that it changed.
func (c complaint) follow(way string, a *q.Answers) (changed []q.Key) {
	set := func(key q.Key, value string) {
		if strings.HasPrefix(string(key), string(q.KeyOverrides)+".") {
			value = "{value: " + value + ", reason: The fix says so.}"
		}
		if a.Set(key, value) == nil { // or else it is a word of prose
			changed = append(changed, key)
		}
	}
	if found := writing.FindStringSubmatch(way); found != nil && c.key != "" {
		set(c.key, found[1])
	}
	if found := removal.FindStringSubmatch(way); found != nil {
		key := q.Key(found[1])
		if !strings.Contains(found[1], ".") {
			key = c.key
		}
		if key != "" {
			a.Clear(key)
			changed = append(changed, key)
		}
	}
	for _, found := range overrides.FindAllStringSubmatch(way, -1) {
		for _, name := range found[1:] {
			a.Clear(q.KeyOverrides.Entry(name))
		}
	}
	if strings.Contains(strings.ToLower(way), "on a schedule") {
		set(q.KeyIngestMode, string(q.Scheduled))
	}
	for _, found := range setting.FindAllStringSubmatch(way, -1) {
		set(q.Key(found[1]), found[2])
	}
	return changed
}

// ends reports whether the complaint is gone once the way is followed. An answer that the way gave may be
// refused in turn, if a fix of that refusal leads on within so many further steps.
func (c complaint) ends(step complaint, way string, from q.Answers, before []complaint, steps int) bool {
	a := from.Clone()
	changed := step.follow(way, &a)
	after := complaints(a)
	refused := slices.IndexFunc(after, func(now complaint) bool { return slices.Contains(changed, now.key) && !slices.Contains(before, now) })
	switch {
	case changed == nil, slices.ContainsFunc(after, func(now complaint) bool { return now.key == c.key && now.message == c.message }):
		return false
	case refused < 0:
		return true
	}
	return steps > 0 && slices.ContainsFunc(alternative.Split(after[refused].fix, -1), func(way string) bool { return c.ends(after[refused], way, a, after, steps-1) })
}

func TestAFixThatNamesAValueWorks(t *testing.T) {
	var workloads []q.Answers
	for _, cases := range cases {
		for _, c := range cases {
			workloads = append(workloads, w.Answers(t, c.fires))
		}
	}
	for random := rand.New(rand.NewPCG(14, 3)); len(workloads) < 4000; {
		workloads = append(workloads, w.Random(random))
	}
	followed, failed := 0, map[string]bool{}
	for _, a := range workloads {
		said := complaints(a)
		for _, c := range said {
			for _, way := range alternative.Split(c.fix, -1) {
				if probe := a.Clone(); c.follow(way, &probe) == nil || failed[way] {
					continue
				}
				followed++
				if failed[way] = !c.ends(c, way, a, said, 2); failed[way] {
					t.Errorf("%s: %s\nThis does not help: %s\n%s", c.key, c.message, way, a.Marshal())
				}
			}
		}
	}
	assert.Greater(t, followed, len(workloads))
}
