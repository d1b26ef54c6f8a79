package scan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
)

const suppressMark = "hudigen:ignore"

var commentMarks = []string{"#", "//", "--", "/*"}

// suppressions finds the comments that silence a finding. One that follows code speaks of its own line; one that
// stands alone speaks of the next line of code, and of those that backslashes join to it.
func suppressions(file, text string) (all []config.Suppression) {
	if !strings.Contains(text, suppressMark) {
		return nil
	}
	waiting := 0 // all[waiting:] still take in lines
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if formOf(file) == notebookForm { // each line of a cell is a string of JSON
			line = strings.TrimSpace(strings.TrimSuffix(strings.Trim(line, `",`), `\n`))
		}
		here := config.Place{File: file, Line: i + 1}
		before, after, marked := strings.Cut(line, suppressMark)
		before = strings.TrimSpace(before)
		if marked && slices.ContainsFunc(commentMarks, func(mark string) bool { return strings.HasSuffix(before, mark) }) {
			after, _, _ = strings.Cut(after, "*/")
			words := append(strings.Fields(after), "")
			reason := strings.Trim(strings.Join(words[1:], " "), " `-:")
			all = append(all, config.Suppression{ID: strings.TrimSuffix(words[0], ":"), Reason: reason, At: here})
		}
		if isComment(line) {
			continue
		}
		for j := waiting; j < len(all); j++ {
			if all[j].Through = here.Line; all[j].Covers.Line == 0 {
				all[j].Covers = here
			}
		}
		if !strings.HasSuffix(line, `\`) || len(all)-waiting > maxItems {
			waiting = len(all)
		}
	}
	return all
}

// isComment takes a blank line for one, and a flag such as --op for none.
func isComment(line string) bool {
	return line == "" || line == "--" || config.HasAnyPrefix(line, "#", "//", "/*", "-- ", "--"+suppressMark)
}
