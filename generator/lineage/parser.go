package lineage

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/sqltext"
)

type parser struct {
	tokens    sqltext.Tokens
	at, depth int
	// skipped counts the tokens that were passed over, which looking ahead may do many times.
	skipped int
}

func parse(tokens sqltext.Tokens) *query {
	p := &parser{tokens: tokens}
	q := p.query()
	if p.peek(0).Class != sqltext.End {
		p.fail()
	}
	return q
}

func (p *parser) peek(ahead int) sqltext.Token {
	if p.at+ahead >= len(p.tokens) {
		return sqltext.Token{}
	}
	return p.tokens[p.at+ahead]
}

func (p *parser) fail() {
	t := p.peek(0)
	if t.Class == sqltext.End {
		panic(giveUp{why: "it ends too soon"})
	}
	panic(giveUp{why: fmt.Sprintf("hudigen does not understand %s on its line %d", clip(t.Text, 40), t.Line)})
}

// descend counts a level of nesting, until its result is called.
func (p *parser) descend() func() {
	p.depth++
	checkDepth(p.depth)
	return func() { p.depth-- }
}

// rest gives the tokens that have not been read.
func (p *parser) rest() sqltext.Tokens { return p.tokens[min(p.at, len(p.tokens)):] }

func (p *parser) sees(choices ...string) bool { return p.rest().Starts(choices...) }

func (p *parser) take(choices ...string) bool {
	rest := p.rest()
	if !rest.Take(choices...) {
		return false
	}
	p.at = len(p.tokens) - len(rest)
	return true
}

func (p *parser) expect(choices ...string) {
	if !p.take(choices...) {
		p.fail()
	}
}

func isAmong(t sqltext.Token, words string) bool {
	return t.Class == sqltext.Word && among(t.Text, words)
}

// among looks for a word in a list that has a space on both sides of each.
func among(word, words string) bool { return strings.Contains(words, " "+strings.ToLower(word)+" ") }

func (p *parser) name() string {
	if !p.peek(0).IsName() {
		p.fail()
	}
	p.at++
	return p.peek(-1).Value()
}

func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.take(",") {
		items = append(items, item())
	}
	return items
}

// names reads a list of names in parentheses, if there is one.
func (p *parser) names() []string {
	if !p.take("(") {
		return nil
	}
	names := list(p, p.name)
	p.expect(")")
	return names
}

// skipToClose passes over all before the parenthesis that closes the open one.
func (p *parser) skipToClose() {
	for depth := 0; depth > 0 || !p.sees(")"); p.at++ {
		switch p.skipped++; {
		case p.skipped > mostSkipped:
			panic(tooMuchWork)
		case p.peek(0).Class == sqltext.End:
			p.fail()
		case p.sees("("):
			depth++
		case p.sees(")"):
			depth--
		}
	}
}

// clauses are the words that go on with a query, and so are no alias without AS.
const clauses = " from where group having window qualify order sort cluster distribute limit offset fetch union intersect except minus" +
	" join inner cross left right full semi anti natural on using lateral pivot unpivot tablesample match_recognize for select "

// aliases reads `[AS] name`, or `AS (name, ...)`, if either comes next.
func (p *parser) aliases() []string {
	switch as := p.take("as"); {
	case as && p.sees("("):
		return p.names()
	case as || (p.peek(0).IsName() && !isAmong(p.peek(0), clauses)):
		return []string{p.name()}
	}
	return nil
}
