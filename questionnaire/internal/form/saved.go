package form

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/questionnaire/plaintext"
)

// This file turns a text, as people and their editors save it, into the YAML that was meant. Every line keeps its number.

// decode gives UTF-8 with LF line ends.
func decode(saved []byte) []byte { return []byte(plaintext.UnixLines(string(plaintext.Decode(saved)))) }

// tidy takes decoded text with LF line ends.
func tidy(data []byte) []byte {
	if bytes.ContainsAny(data, "\t"+hardSpaces) && !json.Valid(data) {
		data = []byte(plainSpaces(string(data)))
	}
	if json.Valid(data) {
		return jsonAsYAML(data)
	}
	return data
}

// jsonAsYAML rewrites what JSON allows and YAML does not: tabs for layout, surrogate pairs and \/.
func jsonAsYAML(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '\t':
			out = append(out, ' ')
		case '"':
			start := at
			at = closingQuote(data, at)
			var text string
			if quoted := data[start : at+1]; bytes.ContainsRune(quoted, '\\') && json.Unmarshal(quoted, &text) == nil {
				out = strconv.AppendQuote(out, text)
			} else {
				out = append(out, quoted...)
			}
		default:
			out = append(out, data[at])
		}
	}
	return out
}

// closingQuote finds the double quote that closes the one at open, or else the end of the text.
func closingQuote[T string | []byte](text T, open int) int {
	at := open + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return min(at, len(text))
}

// hardSpaces come with text that is copied from a page or a chat, or typed in East Asian scripts. YAML takes them for letters.
const (
	hardSpaces = "\u00a0\u2007\u202f\u3000"
	blanks     = " \t" + hardSpaces
)

// plainSpaces puts spaces where tabs and hard spaces lay the text out, and leaves those within values alone.
// A tab that indents counts as two spaces, unless other lines are indented with spaces: then nothing tells its width.
func plainSpaces(text string) string {
	tab := either(strings.HasPrefix(text, " ") || strings.Contains(text, "\n "), "\t", "  ")
	var out strings.Builder
	out.Grow(len(text))
	owner, margin := -1, "" // within a block of text: the column of its key, and what its first line is indented with
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, blanks)
		lead := line[:len(line)-len(body)]
		indent, empty := strings.ReplaceAll(softened(lead), "\t", tab), strings.TrimSpace(body) == ""
		if owner >= 0 && !empty && len(indent) <= owner {
			owner = -1
		}
		if owner >= 0 && margin == "" && !empty {
			margin = blockMargin(lead, owner)
		}
		switch rest, within := strings.CutPrefix(line, margin); {
		case owner >= 0 && margin != "" && within:
			out.WriteString(strings.ReplaceAll(softened(margin), "\t", tab) + rest)
		case empty:
			out.WriteString(body)
		case body[0] == '#':
			out.WriteString(strings.ReplaceAll(indent, "\t", " ") + body)
		default:
			dashes, entry, opens := plainEntry(body)
			if out.WriteString(indent + dashes + entry); opens && owner < 0 {
				owner, margin = len(indent)+len(dashes), ""
			}
		}
	}
	return out.String()
}

// blockMargin tells a block's indentation from the blanks that its text may start with.
func blockMargin(lead string, owner int) string {
	if spaces := len(lead) - len(strings.TrimLeft(lead, " ")); spaces > owner {
		return lead[:spaces]
	}
	return lead
}

func softened(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(hardSpaces, r) {
			return ' '
		}
		return r
	}, text)
}

// softenedAround leaves alone the one quoted text that there may be.
func softenedAround(text string) string {
	from, to := strings.IndexAny(text, `"'`), strings.LastIndexAny(text, `"'`)
	if from < 0 {
		return softened(text)
	}
	return softened(text[:from]) + text[from:to] + softened(text[to:])
}

const (
	gap          = `[` + blanks + `]`
	singleQuoted = `'(?:[^']|'')*'`
	doubleQuoted = `"(?:[^"\\]|\\.)*"`
	keyForm      = `(?:[\pL\d_.-]+|` + doubleQuoted + `|` + singleQuoted + `)` + gap + `*:`
)

var (
	entryStart    = regexp.MustCompile(`^((?:-` + gap + `+)*)(` + keyForm + `(?:` + gap + `+|\n|$))?`)
	blockStart    = regexp.MustCompile(`^(?:[&!]\S+ +)*[|>][-+\d]{0,2}` + gap + `*(?:#.*)?\n?$`)
	flowMark      = regexp.MustCompile(doubleQuoted + `|` + singleQuoted + `|[\[{,]` + gap + `*(?:` + keyForm + gap + `+)?|` + gap + `*[\]}]`)
	quoteOrRemark = regexp.MustCompile(doubleQuoted + `|` + singleQuoted + `|` + gap + `#.*`)
	lastGap       = regexp.MustCompile(gap + `+(?:#.*)?\n?$`)
)

// longestLine is past what anybody types or pastes, and bounds the time that patterns take.
const longestLine = 10_000

// plainEntry tidies a line after its indentation, and reports whether a block of text follows it.
func plainEntry(body string) (dashes, entry string, opens bool) {
	if len(body) > longestLine || !strings.ContainsAny(body, "|>\t"+hardSpaces) {
		return "", body, false
	}
	m := entryStart.FindStringSubmatch(body)
	key, value := softenedAround(m[2]), body[len(m[0]):]
	opens = blockStart.MatchString(value)
	switch {
	case !strings.ContainsAny(value, hardSpaces):
	case opens:
		value = softened(value)
	case value[0] == '[' || value[0] == '{':
		value = flowMark.ReplaceAllStringFunc(value, softenedAround)
		fallthrough
	default:
		// After a closing quote or bracket no blank is text. In a plain value only those at the very end are stray.
		end := lastGap.FindString(value[afterQuotes(value):])
		if before := strings.TrimSuffix(value, end); !strings.Contains(end, "#") || isClosed(before) {
			value = before + softened(end)
		}
	}
	return strings.ReplaceAll(softened(m[1]), "\t", " "), key + value, opens
}

// afterQuotes gives the end of the last quoted text in a value, since a # within one starts no comment.
func afterQuotes(value string) (end int) {
	for _, at := range quoteOrRemark.FindAllStringIndex(value, -1) {
		if strings.ContainsRune(`"'`, rune(value[at[0]])) {
			end = at[1]
		}
	}
	return end
}

func isClosed(value string) bool {
	return len(value) > 1 && slices.Contains([]string{"[]", "{}", `""`, "''"}, value[:1]+value[len(value)-1:])
}
