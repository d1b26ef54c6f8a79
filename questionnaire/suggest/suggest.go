// Package suggest finds the word that a mistyped one was meant to be.
//
// The package serves the hudigen command and is not a stable API.
package suggest

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longest bounds the quadratic comparison; nobody mistypes a longer word.
const longest = 200

// Nearest returns the candidate closest to word, ignoring case, or "" if none
// is near. Of equally near candidates the first wins.
func Nearest(word string, among []string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	length := utf8.RuneCountInString(word)
	if length == 0 || length > longest {
		return ""
	}
	best, limit := "", min(length-1, max(1, length/3), 4)
	for _, candidate := range among {
		lower := strings.ToLower(candidate)
		if gap := utf8.RuneCountInString(lower) - length; gap > limit || -gap > limit {
			continue
		}
		distance := levenshtein.ComputeDistance(word, lower)
		if distance == 2 && swapped(word, lower) {
			distance = 1
		}
		if distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	if best != "" {
		return best
	}
	return completion(word, among)
}

// swapped reports whether two words differ only in the order of two neighbouring letters.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// completion returns the only candidate that starts with word.
func completion(word string, among []string) string {
	found := ""
	for _, candidate := range among {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(candidate), word) {
			if found != "" {
				return ""
			}
			found = candidate
		}
	}
	return found
}
