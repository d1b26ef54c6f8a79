package scan

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A file past one of these is not read.
const (
	maxFileBytes     = 1 << 20
	maxTableBytes    = 8 << 20  // a table's hoodie.properties holds its schema
	maxNotebookBytes = 16 << 20 // most of a notebook is its output
	// maxWords bounds the words and marks of a script or a program, with the files that it brings in. Each takes some hundred bytes to parse.
	maxWords = 200_000
	// maxBrackets is how many may be open at once, those in texts and comments too.
	maxBrackets = 1000
	// maxLines bounds a properties file.
	maxLines = 10_000
	// maxCells bounds a notebook.
	maxCells = 2000
)

// Past one of these, the rest of a file is not followed.
const (
	// maxOpened bounds the files that one file may bring in, directly or not.
	maxOpened = 500
	// maxDepth bounds the nesting of brackets, blocks, calls and files.
	maxDepth = 100
	// maxSteps bounds the work on one file, which loops and calls could multiply without end.
	maxSteps = 500_000
	// bytesInStep is how much of a file that is brought in counts as a step.
	bytesInStep = 16
	// maxText bounds a text that is built from others, and maxItems a list, a map or a job's settings.
	maxText  = 256 << 10
	maxItems = 4096
)

func sizeLimit(name string) int {
	switch {
	case formOf(name) == notebookForm:
		return maxNotebookBytes
	case filepath.Base(name) == tableFile:
		return maxTableBytes
	}
	return maxFileBytes
}

// withinLimits counts a text before it is parsed, and reports it as not read if it is past a limit.
func (r *reading) withinLimits(name string, kind form, text string) bool {
	why := ""
	switch kind {
	case noForm, notebookForm: // a notebook's cells are counted as they are read
	case propertiesForm:
		if strings.Count(text, "\n") > maxLines {
			why = fmt.Sprintf("it has more than %d lines", maxLines)
		}
	default:
		words, brackets := measure(text)
		if r.words += words; brackets > maxBrackets {
			why = fmt.Sprintf("it has more than %d brackets open at once", maxBrackets)
		} else if r.words > maxWords {
			why = fmt.Sprintf("the files of its job have more than %d words and marks", maxWords)
		}
	}
	if why != "" {
		r.skip(name, why)
	}
	return why == ""
}

// measure knows no language, so it counts what is in texts and comments too.
func measure(text string) (words, deepest int) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
		if text[i] > ' ' && (i == 0 || !isNameByte(text[i]) || !isNameByte(text[i-1])) {
			words++
		}
	}
	return words, deepest
}
