package questionnaire

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
)

// option is a choice of one of the typed sets.
type option[T ~string] struct {
	value T
	means string
}

func is[T ~string](value T, means string) option[T] { return option[T]{value, means} }

func oneOf[T ~string](options ...option[T]) codec[T] {
	c := codec[T]{shape: asking.One, write: func(v T) *yaml.Node { return form.Word(string(v)) }}
	values := make([]T, len(options))
	for i, o := range options {
		values[i] = o.value
		c.choices = append(c.choices, Choice{string(o.value), o.means})
	}
	c.read = form.Choice(values...)
	return c
}

func anyOf[T ~string](options ...option[T]) codec[[]T] {
	one := oneOf(options...)
	c := listOf(asking.Many, one, form.Words(one.read))
	c.example = ""
	return c
}

// someOf is anyOf without the empty list.
func someOf[T ~string](options ...option[T]) codec[[]T] { return notEmpty(anyOf(options...)) }

func listOf[T any](s asking.Shape, item codec[T], read form.Reader[[]T]) codec[[]T] {
	return codec[[]T]{
		shape: s, choices: item.choices, example: "[" + item.example + "]", read: read, clone: slices.Clone[[]T],
		write: func(values []T) *yaml.Node {
			items := make([]*yaml.Node, len(values))
			for i, v := range values {
				items[i] = item.write(v)
			}
			return form.Sequence(items)
		},
	}
}

func notEmpty[T any](c codec[[]T]) codec[[]T] {
	read := c.read
	c.read = func(n *yaml.Node) ([]T, form.Faults) {
		values, faults := read(n)
		if faults == nil && len(values) == 0 {
			return nil, form.Fail(n, "the list is empty", "name at least one")
		}
		return values, faults
	}
	return c
}

func yesOrNo(yes, no string) codec[bool] {
	return codec[bool]{
		shape: asking.One, choices: []Choice{{"true", yes}, {"false", no}}, read: form.Bool,
		write: func(b bool) *yaml.Node { return form.Plain(strconv.FormatBool(b)) },
	}
}

func prose(example string) codec[string] {
	return codec[string]{example: example, read: form.AnyText, write: form.Prose}
}

// filled is free text that may not be blank.
func filled(read form.Reader[string], what string) form.Reader[string] {
	return func(n *yaml.Node) (string, form.Faults) {
		text, faults := read(n)
		if faults == nil && strings.TrimSpace(text) == "" {
			return "", form.Fail(n, what+" is required", "give one")
		}
		return text, faults
	}
}

func oneLine(text string) (string, error) {
	if strings.ContainsAny(text, "\n\t") {
		return "", errors.New("expected one line without tabs")
	}
	return text, nil
}

// forEngines is text that an engine reads as a setting or as SQL, where a control character has no sure way in.
func forEngines(c codec[string]) codec[string] {
	c.read = form.Text
	return c
}

func longProse(example string) codec[string] {
	c := prose(example)
	c.shape = asking.LongText
	return c
}

// checked is one word that check accepts.
func checked(example string, check func(string) error) codec[string] {
	parse := func(text string) (string, error) { return text, check(text) }
	return codec[string]{example: example, read: form.Scalar(parse, "write a name like "+example), write: form.Word}
}

// matching makes a check from a pattern and the rule that it stands for.
func matching(pattern, rule string) func(string) error {
	compiled := regexp.MustCompile(pattern)
	return func(text string) error {
		if !compiled.MatchString(text) {
			return fmt.Errorf("%.80q %s", text, rule)
		}
		return nil
	}
}

func checkIdentifier(text string) error {
	if column.CheckName(text) != nil || len(text) > 128 { // the Hive metastore's limit
		return fmt.Errorf("%.80q is not an identifier: Hudi and the catalogs take up to 128 of A-Z, a-z, 0-9 and _, and no digit first", text)
	}
	return nil
}

func date() codec[string] {
	return codec[string]{example: "2026-03-31", read: form.Scalar(parseDate, "write it as YYYY-MM-DD"), write: form.Plain}
}

// measure is a typed amount, with the usual ones as bands.
func measure[T any](parse func(string) (T, error), format func(T) string, example string, bands []Choice) codec[T] {
	return codec[T]{
		shape: asking.Banded, choices: bands, example: example, read: form.Scalar(parse, "write it like "+example),
		write: func(v T) *yaml.Node { return form.Plain(format(v)) },
	}
}

func period(bands ...Choice) codec[time.Duration] {
	return measure(ParseDuration, FormatDuration, "90s, 5m, 48h, 7d or daily", bands)
}

func periodOrZero(bands ...Choice) codec[time.Duration] {
	return measure(parseDuration, FormatDuration, "0, 48h, 7d or 3y", bands)
}

func count(parse func(string) (Count, error), bands ...Choice) codec[Count] {
	return measure(parse, Count.String, "200M, 40B or 1,000,000", bands)
}

func tableSize(parse func(string) (Bytes, error), bands ...Choice) codec[Bytes] {
	return measure(func(text string) (Bytes, error) {
		size, err := parse(text)
		if err != nil || size == 0 {
			return size, err
		}
		if _, unit, _ := quantity(text, "a size"); unit == "" {
			return 0, fmt.Errorf("%q is ambiguous: a table's size needs a unit", text)
		}
		if size < KB {
			return 0, fmt.Errorf("%q means %s, too few for a table", text, size)
		}
		return size, nil
	}, Bytes.exact, "500GB or 1.5TB", bands)
}

// smallSize is the size of a record or a key, where a bare number is bytes.
func smallSize[T ~int64](limit Bytes, example string, bands ...Choice) codec[T] {
	return measure(func(text string) (T, error) {
		size, err := positive(parseBytes)(text)
		if err == nil && size > limit {
			err = fmt.Errorf("%q is more than %s", text, limit)
		}
		return T(size), err
	}, func(size T) string { return strings.TrimSuffix(Bytes(size).exact(), " bytes") }, example, bands)
}

// version is checked but not kept: there is only one.
func version() field {
	return codec[int]{example: "1", write: func(int) *yaml.Node { return form.Plain("1") }, read: func(n *yaml.Node) (int, form.Faults) {
		number, err := strconv.ParseFloat(form.Trim(n.Value), 64)
		switch {
		case err == nil && number == 1:
			return 1, nil
		case errors.Is(err, strconv.ErrRange), number > 1:
			return 0, form.Fail(n, fmt.Sprintf("version %.20s is newer than this hudigen reads", n.Value), "install a newer hudigen")
		}
		return 0, form.Fail(n, fmt.Sprintf("%.20q is not a version of the answers file", n.Value), "write version: 1")
	}}.at(func(*Answers) *int { return new(int) })
}
