package odd

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	q "example.com/hudigen/questionnaire"
)

// A Parser gives the strings that it reads in a passage: the values of literals, names and comments.
type Parser func(passage string) ([]string, error)

// Parsers has one for each language. A nil one leaves its language to another test.
type Parsers map[Language]Parser

// prose are the slots whose white space may shrink to single blanks anywhere but in the answers file.
// The others are values, which may lose theirs only where a document shows them.
var prose = regexp.MustCompile(`^(table\.(description|owner|tags\..*)|accept\.\*|.*\.(comment|reason))$`)

// plainName matches text that needs no quoting in any language but Markdown.
var plainName = regexp.MustCompile(`^[\w-]+$`)

// coded matches a character as a regular expression spells it by its number.
var coded = regexp.MustCompile(`\\x\{([0-9a-f]{1,6})\}`)

// report is what reading some pipelines showed.
type report struct {
	faults []string
	// read lists the slots whose text was read back whole in each language.
	read map[Language][]string
}

// check has each file of each pipeline read by the parser of its language.
func check(pipelines []Pipeline, parsers Parsers) report {
	all := report{read: map[Language][]string{}}
	seen := map[string]bool{}
	for _, p := range pipelines {
		for _, file := range slices.Sorted(maps.Keys(p.Files)) {
			text := p.Files[file]
			if seen[file+text] {
				continue
			}
			seen[file+text] = true
			r := reading{Pipeline: &p, report: &all, parsers: parsers, file: file}
			if file == p.Result.RecordPath() && p.Answers.Has(q.KeyNotes) { // the team's own Markdown, copied as it is
				var ok bool
				if text, ok = strings.CutSuffix(text, "\n\n"+pictures.Replace(p.Answers.Notes)+"\n"); !ok {
					r.fault("it does not end with the notes")
				}
			}
			if strings.ContainsFunc(text, drives) {
				r.fault("it would drive the terminal that shows it")
			}
			r.read(languageOf(strings.TrimPrefix(file, stagedDir)), filled(file, text))
		}
	}
	return all
}

// reading is that of one file.
type reading struct {
	*Pipeline
	report  *report
	parsers Parsers
	file    string
}

func (r reading) fault(format string, args ...any) {
	r.report.faults = append(r.report.faults, fmt.Sprintf("%s, %s: %s", r.Case, r.file, fmt.Sprintf(format, args...)))
}

func (r reading) read(language Language, passage string) {
	parse, known := r.parsers[language]
	if !known {
		r.fault("this test has no parser for it")
	}
	if parse == nil {
		return
	}
	pieces, err := parse(passage)
	if err != nil {
		r.fault("it is not %s: %v", language, err)
		return
	}
	if marker, ok := commentMarkers[language]; ok {
		pieces = append(pieces, comments(passage, marker))
	}
	all := strings.Join(pieces, " ")
	for _, t := range r.Texts {
		if written, read := strings.Count(passage, t.Mark), strings.Count(all, t.Mark); read < written && !plainName.MatchString(t.String()) {
			r.fault("%s is there %d times, and is text of %s only %d times", t.Slot, written, language, read)
		}
	}
	for _, piece := range pieces {
		if !mark.MatchString(piece) {
			continue
		}
		if found := sourceCondition.FindStringSubmatch(piece); found != nil && r.file == "lineage.json" {
			r.compare(language, found[1])
			r.read(SparkSQL, "SELECT "+found[2])
		} else if inner, text := r.within(language, piece); inner != "" && text != passage {
			r.read(inner, text)
		} else {
			r.compare(language, piece)
		}
	}
}

func (r reading) compare(language Language, piece string) {
	for _, t := range r.Texts {
		marks := strings.Count(piece, t.Mark)
		if marks == 0 {
			continue
		}
		got, want := piece, t.String()
		file := languageOf(r.file)
		inDocument := (file == markdown || file == forgeMarkdown) && language != yamlText
		if _, commented := commentMarkers[language]; inDocument || commented && prose.MatchString(t.Slot) {
			want = pictures.Replace(want)
		}
		switch {
		case t.Slot == string(q.KeySourceClass) && strings.HasSuffix(want, "$"+got): // a nested class's own name, which is its message's
			want = got
		case t.Slot == string(q.KeySourceSkipColumns) && strings.HasPrefix(r.file, "conf/debezium."): // which matches it by a pattern
			got = coded.ReplaceAllStringFunc(got, func(code string) string {
				letter, _ := strconv.ParseInt(coded.FindStringSubmatch(code)[1], 16, 32) // the digits are few
				return string(rune(letter))
			})
		case file == forgeMarkdown: // which parts two code spans by a blank
			got, want = strings.ReplaceAll(folded(got), " ", ""), strings.ReplaceAll(folded(want), " ", "")
		case file == markdown, prose.MatchString(t.Slot) && r.file != "hudigen.yaml":
			got, want = folded(got), folded(want)
		}
		if strings.Count(got, want) != marks {
			r.fault("%s is %q, and in %s it reads %q", t.Slot, t, language, piece)
		} else if !slices.Contains(r.report.read[language], t.Slot) {
			r.report.read[language] = append(r.report.read[language], t.Slot)
		}
	}
}

func folded(text string) string { return strings.Join(strings.Fields(text), " ") }

func drives(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// commentMarkers are those of the languages whose parsers drop comments, and in whose comments we put text.
var commentMarkers = map[Language]string{HudiProperties: "# ", envFile: "# ", FlinkSQL: "-- "}

// comments gives the text of a file's comments as one string, since a long one is wrapped.
func comments(text, marker string) string {
	var all []string
	for line := range strings.Lines(text) {
		if comment, ok := strings.CutPrefix(strings.TrimLeft(line, " "), marker); ok {
			all = append(all, comment)
		}
	}
	return folded(strings.Join(all, ""))
}
