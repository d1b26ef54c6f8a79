package review

import (
	"regexp"
	"strings"

	"example.com/hudigen/generator/internal/markdown"
)

var (
	// acts matches what a forge makes more of than Markdown does. A backslash stops none of it; a code span stops all.
	acts = regexp.MustCompile(strings.Join([]string{
		`@`,                      // a mention, or an address
		`[#!%~&$^]["\w]`,         // an issue, merge request, milestone, label, epic, snippet or alert
		`\[\[|\[\w+:`,            // GitLab's wiki pages, and its references in brackets
		`://|(?i:www\.)`,         // a link, which the issue at its end is told of
		`(?i:gh)-\d|[A-Z]{2}-\d`, // an issue on GitHub or in Jira
		`\b[0-9a-f]{7,40}\b`,     // a commit
		`:[\w+-]+:`,              // an emoji
		`^/\w`,                   // one of GitLab's quick actions
	}, "|"))
	escape = regexp.MustCompile(`\\([[:punct:]])`)
	// word is a run of text between spaces, code spans and marks of emphasis.
	word = regexp.MustCompile("^(?:\\\\.|[^ `*\\\\])+")
	// sentence parts a word from the punctuation around it.
	sentence = regexp.MustCompile(`^([("]*)(.*?)([.,;)"?]*)$`)
)

// quiet takes a line of the decision record's Markdown, and puts in a code span
// each word that would notify somebody, or link to or close an issue.
func quiet(text string) string {
	var out strings.Builder
	for rest := text; rest != ""; {
		piece := word.FindString(rest)
		if piece == "" {
			piece = spanOrMark(rest)
			out.WriteString(piece)
			rest = rest[len(piece):]
			continue
		}
		rest = rest[len(piece):]
		plain := escape.ReplaceAllString(piece, "$1")
		if !acts.MatchString(plain) {
			out.WriteString(piece)
			continue
		}
		parts := sentence.FindStringSubmatch(plain)
		if !acts.MatchString(parts[2]) {
			parts = []string{plain, "", plain, ""}
		}
		// Two spans that touch would read as one longer fence.
		if parts[1] == "" && strings.HasSuffix(out.String(), "`") {
			parts[1] = " "
		}
		if parts[3] == "" && strings.HasPrefix(rest, "`") {
			parts[3] = " "
		}
		out.WriteString(parts[1] + markdown.Code(parts[2]) + parts[3])
	}
	return out.String()
}

// spanOrMark gives the code span at the start of the text, or else its first byte.
func spanOrMark(text string) string {
	body := strings.TrimLeft(text, "`")
	fence := text[:len(text)-len(body)]
	// The record's fence is longer than any run of backticks inside it.
	if end := strings.Index(body, fence); fence != "" && end >= 0 {
		return text[:end+2*len(fence)]
	}
	return text[:1]
}

// say gives plain text as Markdown that does nothing.
func say(text string) string { return quiet(markdown.Inert(text)) }
