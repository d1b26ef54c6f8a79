package schema

import (
	"strings"
	"unicode/utf8"
)

// head is the start of a text file, which is all that is read of a sample.
type head struct {
	text string
	// cut means that the file goes on, and wide that it is in UTF-16.
	cut, wide bool
}

// quirks lists the ways in which a sample differs from the files that a generated pipeline reads.
type quirks []string

func (h head) quirks() (found quirks) {
	found.add(h.wide, "is in UTF-16")
	// The cut may fall within a character.
	found.add(!h.wide && strings.Contains(h.text[:max(0, len(h.text)-utf8.UTFMax)], string(utf8.RuneError)), "has bytes that are not UTF-8")
	return found
}

func (q *quirks) add(present bool, quirk string) {
	if present {
		*q = append(*q, quirk)
	}
}

// noteQuirks takes what the pipeline reads, as a noun phrase.
func (t *table) noteQuirks(found quirks, wanted string) {
	if found != nil {
		t.note("This sample %s. The pipeline would misread such files, or fail on them: it reads %s.", strings.Join(found, ", and "), wanted)
	}
}

func refuseLongRow() error {
	return refuse("its first row is longer than "+sampled.String()+", which is all that is read of a sample", "give a schema, or a sample with shorter values")
}
