package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/hudigen/questionnaire/column"
)

// exactDigits is how many digits a double always keeps.
const exactDigits = 15

// values is what the values of one field of a sample have shown.
type values struct {
	kinds []column.Kind
	// whole and scale are the most digits before and after the point, and digits the most in one number.
	whole, scale, digits int
	// local is a value that reads as a number or a date only by some country's rules.
	local string
	// word is the first value that is only text.
	word string
	// grouped is a number such as 1.234, as long as no other has shown that the point is a decimal one.
	grouped string
	pointed bool

	element *values
	names   []string
	fields  map[string]*values
}

var spellings = sync.OnceValue(func() (s struct{ number, moment, local, grouped *regexp.Regexp }) {
	s.number = regexp.MustCompile(`^-?((0|[1-9]\d*)(\.\d+)?|\.\d+)([eE]([-+]?\d{1,2}|[-+][12]\d\d))?$`)
	s.grouped = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)
	s.moment = regexp.MustCompile(`^[T ]([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?( ?(Z|UTC|[-+]\d\d(:?\d\d)?))?$`)
	s.local = regexp.MustCompile(`^(\d{1,4}[-./ ](\d\d?|\pL{3,9})[-./ ]\d{1,4}([T ].*)?|\pL{3,9} \d\d?, \d{4}.*|` + // dates
		`[-(]?\p{Sc}? ?\d[\d.,' \x{a0}\x{202f}]*[.,' \x{a0}\x{202f}]\d+ ?[\p{Sc}%)]?|[-(]?\p{Sc} ?\d+|\d+ ?[\p{Sc}%])$`) // amounts
	return s
})

// kindOfText gives the kind that Spark can cast a text to without loss. Leading zeros and a plus make a code, and no number.
func kindOfText(text string) column.Kind {
	s := spellings()
	if slices.Contains([]string{"NaN", "Infinity", "-Infinity", "inf", "-inf"}, text) {
		return column.Double
	}
	if s.number.MatchString(text) {
		if _, err := strconv.ParseInt(text, 10, 64); err == nil {
			return column.BigInt
		}
		return column.Double
	}
	if day := text[:strings.IndexAny(text+" ", "T ")]; strings.Count(day, "-") == 2 {
		switch _, err := time.Parse("2006-1-2", day); {
		case err == nil && day == text:
			return column.Date
		case err == nil && s.moment.MatchString(text[len(day):]):
			return column.Timestamp
		}
	}
	if _, ok := truthOf(text); ok {
		return column.Boolean
	}
	return column.String
}

// truthOf reads a boolean as people write it.
func truthOf(text string) (on, ok bool) {
	on = strings.EqualFold(text, "true") || strings.EqualFold(text, "yes")
	return on, on || strings.EqualFold(text, "false") || strings.EqualFold(text, "no")
}

func (v *values) add(kind column.Kind, text string) {
	if !slices.Contains(v.kinds, kind) {
		if v.kinds = append(v.kinds, kind); kind == column.String {
			v.word = text
		}
		if kindOfText(text) == column.String && spellings().local.MatchString(text) && strings.Count(text, ".") != 3 { // which is an address
			v.local = text
		}
	}
	if kind == column.Double && !v.pointed {
		if v.grouped, v.pointed = text, !spellings().grouped.MatchString(text); v.pointed {
			v.grouped = ""
		}
	}
	if (kind == column.BigInt || kind == column.Double) && !strings.ContainsAny(text, "eE") {
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
		v.whole, v.scale, v.digits = max(v.whole, len(whole)), max(v.scale, len(fraction)), max(v.digits, len(whole)+len(fraction))
	}
}

func (v *values) field(name string) *values {
	if v.fields[name] == nil {
		if v.fields == nil {
			v.fields = map[string]*values{}
		}
		v.names, v.fields[name] = append(v.names, name), &values{}
	}
	return v.fields[name]
}

func (v *values) within(kinds ...column.Kind) bool {
	return !slices.ContainsFunc(v.kinds, func(k column.Kind) bool { return !slices.Contains(kinds, k) })
}

// inferred gives the table of a sample.
func (t *table) inferred(row *values, rows int) {
	t.sample = true
	count := fmt.Sprintf("%d rows", rows)
	if rows == 1 {
		count = "1 row"
	}
	t.note("The types are inferred from %s, and every column is taken as nullable. Check them: an amount of money wants a decimal.", count)
	t.columns = t.inferFields(row)
}

func (t *table) inferFields(v *values) []column.Column {
	return fieldsOf(t, v.names, func(name string) column.Column {
		return t.field(name, "", func() (column.Type, bool) { return t.infer(v.fields[name]), false })
	})
}

func (t *table) infer(v *values) column.Type {
	text := plain(column.String)
	switch {
	case v == nil || v.kinds == nil:
		return t.instead(text, "the sample has no value")
	case v.within(column.Array):
		return t.array(func() column.Type { return t.infer(v.element) })
	case v.within(column.Struct):
		return t.inferObject(v)
	case v.local != "":
		return t.instead(text, "Spark cannot read %.40q as a number or a date, so convert it in source.transform", v.local)
	case v.within(column.BigInt):
		return plain(column.BigInt)
	case v.within(column.BigInt, column.Double):
		return t.inferNumber(v)
	case len(v.kinds) == 1:
		return plain(v.kinds[0])
	case v.within(column.Date, column.Timestamp):
		return plain(column.Timestamp)
	}
	if v.word != "" {
		other := v.kinds[slices.IndexFunc(v.kinds, func(k column.Kind) bool { return k != column.String })]
		return t.instead(text, "some values read as %s, but not %.40q", other, v.word)
	}
	return t.instead(text, "some values read as %s, and others as %s", v.kinds[0], v.kinds[1])
}

// inferNumber keeps a long whole number exact. A long fraction is how a double prints.
func (t *table) inferNumber(v *values) column.Type {
	switch {
	case v.whole <= exactDigits && v.digits <= exactDigits+5:
		return plain(column.Double)
	case v.whole+v.scale <= maxPrecision:
		return t.decimal(maxPrecision, v.scale)
	}
	return t.unknown(fmt.Sprintf("a number of %d digits", v.whole+v.scale))
}

// inferObject takes an object for a map if some key is no valid name, unless it also has a valid one and values of several kinds.
func (t *table) inferObject(v *values) column.Type {
	valid := func(name string) bool { return column.CheckName(name) == nil }
	at := slices.IndexFunc(v.names, func(name string) bool { return !valid(name) })
	seen := column.Seen{Titles: true}
	refused := func(name string) bool { return seen.Add(name) != nil }
	mixed := slices.ContainsFunc(v.names, func(name string) bool { return !v.fields[name].within(v.fields[v.names[0]].kinds...) })
	if at < 0 || mixed && slices.ContainsFunc(v.names, valid) && !slices.ContainsFunc(v.names, refused) {
		return t.record(nil, func() []column.Column { return t.inferFields(v) })
	}
	value := v.fields[v.names[0]]
	if mixed || slices.ContainsFunc(v.names, func(name string) bool { return v.fields[name].names != nil }) {
		value = &values{kinds: []column.Kind{column.String}}
	}
	m := t.mapOf(plain(column.String), func() column.Type { return t.infer(value) })
	return t.instead(m, "an object whose key %.40q looks like data", v.names[at])
}
