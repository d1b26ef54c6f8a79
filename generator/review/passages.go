package review

import (
	"fmt"
	"strings"
	"sync"
	"text/template"

	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/lineage/graph"
)

// passages may call these functions, which blueprints/review/README.md describes.
var passages = sync.OnceValue(func() passage.Set {
	return passage.Parse("review/", template.FuncMap{
		"code":      markdown.Code[string],
		"codes":     codes,
		"say":       say,
		"quiet":     func(fact any) string { return quiet(fmt.Sprint(fact)) },
		"answer":    answer,
		"some":      some,
		"trim":      strings.TrimSpace,
		"hasSuffix": func(suffix, text string) bool { return strings.HasSuffix(text, suffix) },
		"reading":   func(b graph.Break) string { return b.Reading(markdown.Code) },
		"diagram":   graph.Diagram,
	})
})

// Lines gives the lines of a passage that has an item on each.
func (p Pipeline) Lines(name string) []string { return passage.Lines(passages().Text(name, p)) }

// some lists items in a sentence, and counts those beyond the most.
func some(most int, items []string) string {
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return words.And(items)
}

func codes(texts []string) (spans []string) {
	for _, text := range texts {
		spans = append(spans, markdown.Code(text))
	}
	return spans
}

func answer(value string) string {
	if strings.Contains(value, " ") && acts.MatchString(value) { // GitLab may look for "closes #1" in the raw text, where one span would not part the two
		return say(value)
	}
	return markdown.Code(value)
}
