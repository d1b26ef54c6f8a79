package sqltext

import (
	"errors"
	"slices"
	"strings"
)

// Query is one SELECT, as the user wrote it. The zero Query is empty.
type Query struct {
	tokens []token
}

// Dialect says whose rules end a quoted literal.
type Dialect int

// The dialects.
const (
	Spark Dialect = iota
	Flink
)

// Parse checks that sql is a single query that reads the source.
func Parse(sql string, dialect Dialect) (Query, error) {
	tokens, err := lex(sql, dialect == Spark)
	if err != nil {
		return Query{}, err
	}
	for len(tokens) > 0 && (!tokens[len(tokens)-1].meaningful() || tokens[len(tokens)-1].is(";")) {
		tokens = tokens[:len(tokens)-1]
	}
	q := Query{tokens}
	code := q.code()
	switch {
	case len(code) == 0 || !slices.ContainsFunc([]string{"select", "with", "("}, code[0].is):
		return Query{}, errors.New("it does not start with SELECT or WITH")
	case slices.ContainsFunc(code, func(t token) bool { return t.is(";") }):
		return Query{}, errors.New("it holds more than one statement")
	case !balanced(code):
		return Query{}, errors.New("its parentheses do not pair up")
	case !slices.ContainsFunc(code, func(t token) bool { return t.kind == source }):
		return Query{}, errors.New("it never reads " + SourceMark)
	case strings.Contains(strings.ReplaceAll(q.Text(SourceMark), RunDateMark, ""), "${"):
		return Query{}, errors.New("it uses a ${...} variable other than " + RunDateMark)
	}
	return q, nil
}

func (t token) meaningful() bool { return t.kind != blank && t.kind != comment }

func (q Query) code() []token {
	return slices.DeleteFunc(slices.Clone(q.tokens), func(t token) bool { return !t.meaningful() })
}

func (t token) nesting() int {
	switch {
	case t.is("("):
		return 1
	case t.is(")"):
		return -1
	}
	return 0
}

func balanced(code []token) bool {
	depth := 0
	for _, t := range code {
		if depth += t.nesting(); depth < 0 {
			return false
		}
	}
	return depth == 0
}

// Empty reports whether there is no query.
func (q Query) Empty() bool { return len(q.tokens) == 0 }

// Text gives the query as written, reading from the relation called from.
func (q Query) Text(from string) string {
	var b strings.Builder
	for _, t := range q.tokens {
		if t.kind == source {
			t.text = from
		}
		b.WriteString(t.text)
	}
	return strings.TrimSpace(b.String())
}

// OneLine gives a Spark query in a form that survives Hudi's properties
// parser, which ends a value at a newline and shrinks each run of white space,
// even inside a literal.
func (q Query) OneLine(from string) string {
	var b strings.Builder
	for _, t := range q.tokens {
		switch {
		case t.kind == source:
			b.WriteString(from)
		case t.kind == literal:
			b.WriteString(protect(t.text))
		case t.kind == rawLiteral:
			b.WriteString(protect(strings.ReplaceAll(t.text[1:], `\`, `\\`)))
		case t.meaningful():
			b.WriteString(t.text)
		case strings.HasPrefix(t.text, "/*+"):
			b.WriteString(t.text) // a hint, not a remark
		default:
			b.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// UsesRunDate reports whether the query needs RUN_DATE.
func (q Query) UsesRunDate() bool {
	return strings.Contains(q.raw(), RunDateMark) && strings.Contains(q.OneLine(""), RunDateMark)
}
