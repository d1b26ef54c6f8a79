package sqltext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The placeholders that a transform may use.
const (
	SourceMark  = "<SRC>"
	RunDateMark = "${RUN_DATE}"
)

// The limits leave room for a SELECT that casts and renames each of 10,000 columns.
const (
	maxBytes  = 1 << 20
	maxTokens = 300_000
	// maxName keeps short the names that lineage compares again and again.
	maxName = 1000
	// MaxDepth is how deep brackets may nest, and what a parser may take for its own limit.
	MaxDepth = 200
)

// ErrTooLarge marks the errors of a query that is past a limit.
var ErrTooLarge = errors.New("it is too large")

// Query is one SELECT, as the user wrote it. The zero Query is empty.
type Query struct {
	tokens []Token
}

// Parse checks that sql is a single query that reads the source.
func Parse(sql string, dialect Dialect) (Query, error) {
	tokens, err := lex(sql, dialect)
	if err != nil {
		return Query{}, err
	}
	for len(tokens) > 0 && (tokens[len(tokens)-1].IsGap() || tokens[len(tokens)-1].Is(";")) {
		tokens = tokens[:len(tokens)-1]
	}
	q := Query{tokens}
	code := q.Tokens()
	switch {
	case len(code) == 0 || !slices.ContainsFunc([]string{"select", "with", "("}, code[0].Is):
		return Query{}, errors.New("it does not start with SELECT or WITH")
	case slices.ContainsFunc(code, func(t Token) bool { return t.Is(";") }):
		return Query{}, errors.New("it holds more than one statement")
	case !balanced(code):
		return Query{}, errors.New("its parentheses do not pair up")
	case !slices.ContainsFunc(code, func(t Token) bool { return t.Class == Source }):
		return Query{}, errors.New("it never reads " + SourceMark)
	case strings.Contains(strings.ReplaceAll(q.Text(SourceMark), RunDateMark, ""), "${"):
		return Query{}, errors.New("it uses a ${...} variable other than " + RunDateMark)
	}
	return q, nil
}

// lex gives all the tokens of a query that is within the limits, with plain spaces for those that the engines do not know.
func lex(sql string, dialect Dialect) ([]Token, error) {
	if len(sql) > maxBytes {
		return nil, fmt.Errorf("%w, with more than %dMB", ErrTooLarge, maxBytes>>20)
	}
	var tokens []Token
	lexer, depth := NewLexer(sql, dialect), 0
	for t := lexer.Next(); t.Class != End; t = lexer.Next() {
		switch {
		case t.Class == Blank:
			t.Text = strings.Map(plainSpace, t.Text)
		case t.Is("("), t.Is("["):
			depth++
		case t.Is(")"), t.Is("]"):
			depth--
		}
		switch {
		case t.Unclosed:
			return nil, fmt.Errorf("the quote or comment that opens on its line %d never closes", t.Line)
		case depth > MaxDepth:
			return nil, fmt.Errorf("%w, with brackets nested more than %d deep on its line %d", ErrTooLarge, MaxDepth, t.Line)
		case len(t.Text) > maxName && !t.IsGap() && !t.isLiteral():
			return nil, fmt.Errorf("%w, with a name of more than %d bytes on its line %d", ErrTooLarge, maxName, t.Line)
		case len(tokens) == maxTokens:
			return nil, fmt.Errorf("%w, with more than %d words, marks and gaps", ErrTooLarge, maxTokens)
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

func plainSpace(r rune) rune {
	if r >= utf8.RuneSelf {
		return ' '
	}
	return r
}

// Tokens gives the query for a parser.
func (q Query) Tokens() Tokens { return slices.DeleteFunc(slices.Clone(q.tokens), Token.IsGap) }

func balanced(code Tokens) bool {
	for len(code) > 0 {
		if !code.Starts("(") {
			if code.Pop().Is(")") {
				return false
			}
		} else if _, closed := code.Group(); !closed {
			return false
		}
	}
	return true
}

// Empty reports whether there is no query.
func (q Query) Empty() bool { return len(q.tokens) == 0 }

// Text gives the query as written, reading from the relation called from.
func (q Query) Text(from string) string {
	var b strings.Builder
	for _, t := range q.tokens {
		if t.Class == Source {
			t.Text = from
		}
		b.WriteString(t.Text)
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
		case t.Class == Source:
			b.WriteString(from)
		case t.isRaw():
			b.WriteString(protect(strings.ReplaceAll(t.Text[1:], `\`, `\\`)))
		case t.isLiteral():
			b.WriteString(protect(t.Text))
		case !t.IsGap(), strings.HasPrefix(t.Text, hintStart):
			b.WriteString(t.Text)
		default:
			b.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// UsesRunDate reports whether the query needs RUN_DATE.
func (q Query) UsesRunDate() bool {
	return slices.ContainsFunc(q.tokens, func(t Token) bool { return strings.Contains(t.Text, RunDateMark) }) &&
		strings.Contains(q.OneLine(""), RunDateMark)
}
