package odd

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// A slot is one scalar within an answer.
type slot struct {
	name string
	node *yaml.Node
	// spell writes text in the slot's own language. It is nil where any text stands for itself.
	spell func(string) string
}

// filler knows no list of free-text answers. It offers each fragment to each slot, and keeps those that are taken.
type filler struct {
	t     *testing.T
	seed  uint64
	takes map[string][]string // the fragments, by slot
}

func (f *filler) fill(p *Pipeline) {
	for _, bare := range q.Keys() {
		key := p.Holding(bare)
		var document yaml.Node
		if !p.Answers.Has(key) {
			continue
		}
		require.NoError(f.t, yaml.Unmarshal([]byte(p.Answers.Text(key)), &document), key)
		answer := document.Content[0]
		for _, s := range p.slots(string(bare), answer) {
			// give leaves the slot as it was, unless the text is taken.
			give := func(p *Pipeline, text string) bool {
				if s.name == "columns.name" && column.CheckName(text) != nil { // it would move to source.headers, which has its own slot
					return false
				}
				was := *s.node
				if s.spell != nil {
					text = s.spell(text)
				}
				*s.node = yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
				value, err := yaml.Marshal(answer)
				require.NoError(f.t, err)
				ok := p.try(string(key) + "=" + strings.TrimSpace(string(value)))
				if !ok {
					*s.node = was
				}
				return ok
			}
			if some := f.fragmentsFor(*p, s, give); len(some) > 0 {
				if text := f.draw(p, some, s.name); give(p, text.String()) {
					p.Texts = append(p.Texts, text)
				}
			}
		}
	}
}

// Holding gives an answer's key for the first table of a database that has its own, and else the key as it is.
// A source.table stays plain: the mirror tests give odd ones to the databases themselves.
func (p *Pipeline) Holding(key q.Key) q.Key {
	for _, t := range p.Answers.Tables {
		if t.Own.Has(key) && !p.Answers.Has(key) && key != q.KeySourceTable {
			return t.Key(key)
		}
	}
	return key
}

// draw gives each slot of each pipeline a stream of its own, so that a new case or question changes no other text.
func (f *filler) draw(p *Pipeline, from []string, slot string) Text {
	stream := crc32.ChecksumIEEE([]byte(p.Case + slot))
	return draw(rand.New(rand.NewPCG(f.seed, uint64(stream))), from, slot, len(p.Texts))
}

// fragmentsFor finds what a slot takes, in the first pipeline where it takes any text.
func (f *filler) fragmentsFor(p Pipeline, s slot, give func(*Pipeline, string) bool) []string {
	takes := func(fragment string) bool {
		trial, was := p, *s.node
		defer func() { *s.node = was }()
		return give(&trial, "a"+fragment+"z")
	}
	if _, known := f.takes[s.name]; !known && takes("") {
		f.takes[s.name] = taken(fragments, takes)
	}
	return f.takes[s.name]
}

// taken tries fragments together, and then each half, since most answers take nearly all.
func taken(some []string, takes func(string) bool) []string {
	switch half := len(some) / 2; {
	case takes(strings.Join(some, "")):
		return some
	case half > 0:
		return slices.Concat(taken(some[:half], takes), taken(some[half:], takes))
	}
	return nil
}

// slots lists the scalars of an answer. Of a list it takes the last item, which is the one that widen added.
func (p *Pipeline) slots(name string, n *yaml.Node) []slot {
	switch {
	case n.Kind == yaml.SequenceNode && len(n.Content) > 0:
		return p.slots(name, n.Content[len(n.Content)-1])
	case n.Kind == yaml.MappingNode:
		var all []slot
		named := !strings.HasSuffix(name, "*") && strings.HasPrefix(q.About(q.Key(name)).Example, "{NAME:")
		for entry := range slices.Chunk(n.Content, 2) {
			if named {
				all = append(all, slot{name: name + ".NAME", node: entry[0]})
				all = append(all, p.slots(name+".*", entry[1])...)
			} else {
				all = append(all, p.slots(name+"."+entry[0].Value, entry[1])...)
			}
		}
		return all
	case n.Kind != yaml.ScalarNode:
		return nil
	case name == string(q.KeySourceTransform):
		query := strings.TrimSpace(n.Value)
		return []slot{{name, n, func(text string) string {
			return "SELECT * FROM (" + query + "\n) t -- it's \"all\n" + "WHERE " + p.literal(text) + " <> ''"
		}}}
	case strings.HasPrefix(n.Value, "struct<a:"):
		return []slot{{name, n, func(text string) string { return "struct<a: string comment " + sparkLiteral(text) + ">" }}}
	}
	return []slot{{name: name, node: n}}
}

func (p *Pipeline) onFlink() bool { return p.Result.Design.Writer.FlinkJob() }

// literal quotes text as a user of the pipeline's engine would.
func (p *Pipeline) literal(text string) string {
	if p.onFlink() {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return sparkLiteral(text)
}

func sparkLiteral(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}

// rewrite makes the pipeline the successor of an earlier one, by --allow-rewrite. Its reason is free text too, and no answer.
func (f *filler) rewrite(p *Pipeline, earlier *generator.Result) {
	files, err := earlier.Render()
	require.NoError(f.t, err)
	lock := files[slices.IndexFunc(files, func(file generator.File) bool { return file.Path == generator.LockPath })]
	result, err := generator.Open(p.Answers, nil, lock.Data)
	if err != nil || result.Blocked() {
		return
	}
	reason := f.draw(p, fragments, "rewrite.reason")
	result.AllowRewrite(reason.String())
	p.Result, p.Texts = result, append(p.Texts, reason)
}
