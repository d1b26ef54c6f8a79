package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/hudigen/generator/hudi/releases"
)

const (
	// maxSlips is the most letters that count as mistyped. Three already turn "max" into "small".
	maxSlips = 2
	// lettersPerSlip keeps short keys from matching everything.
	lettersPerSlip = 5
	// minWords is the fewest words that two keys must share before one word
	// more, less or different reads as a mistake and not as another key.
	minWords = 3
)

// Nearest is [Catalogue.Nearest] for the latest release.
func Nearest(name string) string { return For(releases.Latest).Nearest(name) }

// Nearest returns the likeliest right key for a mistyped one, in its current
// spelling, or "" when none is close. Mistyped letters and separators are tried
// first, then keys that differ by one word or by the order of their words.
func (c *Catalogue) Nearest(name string) string {
	keys := c.keys()
	if e, ok := keys.find(name); ok {
		return e.Name
	}
	typed := words(name)
	letters := strings.Join(typed, "")
	slips := min(maxSlips, len(strings.TrimPrefix(letters, "hoodie"))/lettersPerSlip)

	var misspelt, misworded []candidate
	for spelling, e := range keys.exact {
		known := words(spelling)
		near := candidate{name: e.Name, distance: levenshtein.ComputeDistance(letters, strings.Join(known, ""))}
		if near.distance <= slips {
			misspelt = append(misspelt, near)
			continue
		}
		near.shared, near.leading = sharedWords(typed, known), leadingWords(typed, known)
		// Without the first word it is Spark's or Kafka's key, and not ours to correct.
		if near.leading > 0 && near.shared >= max(minWords, len(typed)-1, len(known)-1) {
			misworded = append(misworded, near)
		}
	}
	for _, candidates := range [][]candidate{misspelt, misworded} {
		if len(candidates) > 0 {
			return slices.MinFunc(candidates, likelier).name
		}
	}
	return ""
}

type candidate struct {
	name                      string
	distance, shared, leading int
}

// likelier puts the better candidate first. Keys run from the general to the
// particular, and people remember the general part best. The name settles
// ties, so that the answer does not depend on the order of a map.
func likelier(a, b candidate) int {
	return cmp.Or(b.shared-a.shared, b.leading-a.leading, a.distance-b.distance, cmp.Compare(a.name, b.name))
}

func words(key string) []string {
	return strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return strings.ContainsRune("._- ", r) })
}

// sharedWords counts the words that both keys have, in any order.
func sharedWords(a, b []string) int {
	left := slices.Clone(b)
	for _, w := range a {
		if at := slices.Index(left, w); at >= 0 {
			left = slices.Delete(left, at, at+1)
		}
	}
	return len(b) - len(left)
}

// leadingWords counts the words with which both keys start.
func leadingWords(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
