package catalogue

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxSlips is the most letters that count as mistyped in a key of any length.
	maxSlips = 3
	// lettersPerSlip keeps short keys from matching everything.
	lettersPerSlip = 5
	// minWords is the fewest words that two keys must share before one word
	// more, less or different reads as a mistake and not as another key.
	minWords = 3
)

// Nearest returns the likeliest right key for a mistyped one, in its current
// spelling, or "" when none is close. Mistyped letters and separators are tried
// first, then keys that differ by one word.
func Nearest(name string) string {
	if e, ok := keys().find(name); ok {
		return e.Name
	}
	typed := words(name)
	letters := strings.Join(typed, "")
	slips := min(maxSlips, len(strings.TrimPrefix(letters, "hoodie"))/lettersPerSlip)

	var best candidate
	for spelling, e := range keys().exact {
		known := words(spelling)
		c := candidate{name: e.Name, alias: spelling != e.Name}
		c.distance = levenshtein.ComputeDistance(letters, strings.Join(known, ""))
		if c.distance > slips {
			if !oneWordApart(typed, known) {
				continue
			}
			c.otherWord = true
		}
		if best.name == "" || c.before(best) {
			best = c
		}
	}
	return best.name
}

type candidate struct {
	name      string
	distance  int
	otherWord bool
	alias     bool
}

// before is a total order, so the answer does not depend on the order of a map.
func (c candidate) before(d candidate) bool {
	switch {
	case c.otherWord != d.otherWord:
		return d.otherWord
	case c.distance != d.distance:
		return c.distance < d.distance
	case c.alias != d.alias:
		return d.alias
	}
	return c.name < d.name
}

func words(key string) []string {
	return strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return strings.ContainsRune("._- ", r) })
}

// oneWordApart ignores order, so it also finds swapped words. The first word
// must be among the shared ones: Spark's and Kafka's keys are not ours to correct.
func oneWordApart(typed, known []string) bool {
	left := make(map[string]int, len(known))
	for _, w := range known {
		left[w]++
	}
	if len(typed) == 0 || left[typed[0]] == 0 {
		return false
	}
	shared := 0
	for _, w := range typed {
		if left[w] > 0 {
			left[w]--
			shared++
		}
	}
	return shared >= minWords && shared >= max(len(typed), len(known))-1
}
