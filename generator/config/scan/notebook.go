package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/hudigen/generator/config"
)

type notebook struct {
	// Cells is an array, so that decoding drops those past the limit.
	Cells    [maxCells + 1]*savedCell `json:"cells"`
	Metadata struct {
		Kernel struct{ Language string } `json:"kernelspec"`
	} `json:"metadata"`
}

type savedCell struct {
	Type   string          `json:"cell_type"`
	Source json.RawMessage `json:"source"`
}

func (c *savedCell) isTooLarge() bool {
	return c != nil && c.Type == "code" && len(c.Source) > maxFileBytes
}

// cell is the text of a code cell. A notebook's lines are those of its JSON, where each line of a spread cell has its own.
type cell struct {
	source
	spread bool
}

// magicLine matches a line that the kernel hands to another program, such as a shell.
var magicLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^|=)\s*[%!]`) })

// notebookJobs reads the cells of a Jupyter notebook as one program.
func (r *reading) notebookJobs(s source) []config.Job {
	var book notebook
	if err := json.Unmarshal([]byte(s.text), &book); err != nil {
		r.skip(s.at.File, "it is not a notebook's JSON")
		return nil
	}
	if book.Cells[maxCells] != nil || slices.ContainsFunc(book.Cells[:], (*savedCell).isTooLarge) {
		r.skip(s.at.File, fmt.Sprintf("it has more than %d cells, or more than %d MiB of code in one", maxCells, maxFileBytes>>20))
		return nil
	}
	language := pythonForm
	if strings.EqualFold(book.Metadata.Kernel.Language, "scala") {
		language = scalaForm
	}
	var cells []cell
	for c := range book.codeCells(s) {
		if cells = append(cells, c); !r.withinLimits(s.at.File, language, c.text) {
			return nil
		}
	}
	var tokens []token
	for _, c := range cells {
		if strings.HasPrefix(strings.TrimLeft(c.text, "%"), "sql") && c.text[0] == '%' {
			call := tokenise(language, `spark.sql("")`, c.at.Line+1)
			_, call[len(call)-1].inner[0].text, _ = strings.Cut(r.plainCell(sqlForm, c), "\n")
			tokens = append(tokens, call...)
		} else {
			tokens = append(tokens, tokenise(language, r.plainCell(language, c), c.at.Line)...)
		}
	}
	return r.interpret(language, s.at, tokens)
}

// codeCells finds each code cell in the JSON that the notebook came from.
func (book *notebook) codeCells(s source) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		rest, at := s.text, s.at
		for _, saved := range &book.Cells {
			if saved == nil {
				continue
			}
			i := max(0, strings.Index(rest, string(saved.Source)))
			at.Line, rest = at.Line+strings.Count(rest[:i], "\n"), rest[i:]
			lines := []string{""}
			if saved.Type != "code" || json.Unmarshal(saved.Source, &lines[0]) != nil && json.Unmarshal(saved.Source, &lines) != nil {
				continue
			}
			c := cell{source{text: strings.Join(lines, ""), at: at}, bytes.ContainsRune(saved.Source, '\n')}
			if c.spread {
				c.at.Line++
			}
			if !yield(c) {
				return
			}
		}
	}
}

// plainCell mends a cell's non-breaking spaces, and notes the notebook's first. Beside a magic line, one may do no harm.
func (r *reading) plainCell(kind form, c cell) string {
	text, line := plainSpaces(kind, c.text)
	if file := r.files[c.at.File]; line > 0 && file != nil && file.flaws == nil && (kind == sqlForm || !magicLine().MatchString(text)) {
		if c.spread {
			c.at = c.line(line)
		}
		file.flaws = []config.Flaw{{Kind: config.NoBreakSpace, Language: languages[kind], At: c.at}}
	}
	return text
}
