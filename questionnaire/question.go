package questionnaire

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
)

// question is the one definition of an answer, for files, --set and the interview alike.
type question struct {
	key    Key
	label  string // a short noun phrase
	prompt string // empty if the interview never asks
	help   string
	round  asking.Round
	after  Key    // the question that it follows in the interview
	about  Key    // it is asked again when this answer changes
	skip   string // describes the option of giving no answer
	none   string // describes the option of giving an empty list
	// own marks an answer that belongs to one pipeline, and so cannot be a team's default.
	own bool
	// These mean what they do in a Description.
	recordLabel               string
	shownElsewhere, outOfLock bool
	field
}

// choice is a value with its plain description.
type choice struct{ value, means string }

// codec reads, writes and copies one kind of value.
type codec[T any] struct {
	shape   asking.Shape
	choices []choice // all values, or the usual ones
	example string   // a right value, where there are no choices
	read    form.Reader[T]
	write   func(T) *yaml.Node
	clone   func(T) T // nil if assignment copies
}

// field is a codec bound to its place in Answers. For a map answer, entry names
// the entry to work on; it is empty otherwise.
type field struct {
	shape   asking.Shape
	choices []choice
	example string
	read    func(a *Answers, entry string, n *yaml.Node) form.Faults
	write   func(a *Answers, entry string) *yaml.Node
	copy    func(to, from *Answers, entry string)
	clear   func(a *Answers, entry string)
	same    func(a, b *Answers, entry string) bool
	entries func(a *Answers) []string // sorted; nil unless the answer is a map
}

// at binds the codec to a field.
func (c codec[T]) at(place func(*Answers) *T) field {
	return field{
		shape: c.shape, choices: c.choices, example: c.example,
		read: func(a *Answers, _ string, n *yaml.Node) form.Faults {
			value, faults := c.read(n)
			if faults == nil {
				*place(a) = value
			}
			return faults
		},
		write: func(a *Answers, _ string) *yaml.Node { return c.write(*place(a)) },
		copy: func(to, from *Answers, _ string) {
			value := *place(from)
			if c.clone != nil {
				value = c.clone(value)
			}
			*place(to) = value
		},
		clear: func(a *Answers, _ string) { *place(a) = *new(T) },
		same:  func(a, b *Answers, _ string) bool { return reflect.DeepEqual(place(a), place(b)) },
	}
}

// mapAt binds the codec to each entry of a map.
func mapAt[K ~string, T any](c codec[T], place func(*Answers) *map[K]T) field {
	put := func(a *Answers, entry string, value T) {
		if *place(a) == nil {
			*place(a) = map[K]T{}
		}
		(*place(a))[K(entry)] = value
	}
	return field{
		shape: asking.Map, example: c.example,
		read: func(a *Answers, entry string, n *yaml.Node) form.Faults {
			value, faults := c.read(n)
			if faults == nil {
				put(a, entry, value)
			}
			return faults
		},
		write: func(a *Answers, entry string) *yaml.Node { return c.write((*place(a))[K(entry)]) },
		copy:  func(to, from *Answers, entry string) { put(to, entry, (*place(from))[K(entry)]) },
		clear: func(a *Answers, entry string) {
			if delete(*place(a), K(entry)); len(*place(a)) == 0 {
				*place(a) = nil
			}
		},
		same: func(a, b *Answers, entry string) bool {
			return reflect.DeepEqual((*place(a))[K(entry)], (*place(b))[K(entry)])
		},
		entries: func(a *Answers) []string {
			var names []string
			for _, name := range slices.Sorted(maps.Keys(*place(a))) {
				names = append(names, string(name))
			}
			return names
		},
	}
}

// questions lists every question in file order.
var questions = sync.OnceValue(func() []question {
	return slices.Concat(pipelineQuestions(), sourceQuestions(), recordQuestions(), readQuestions(), operationQuestions())
})

var questionsByKey = sync.OnceValue(func() map[Key]*question {
	all := questions()
	byKey := make(map[Key]*question, len(all))
	for i := range all {
		byKey[all[i].key] = &all[i]
	}
	return byKey
})

// find returns the question that a key names, and the entry if it names one of a map answer.
func find(key Key) (q *question, entry string) {
	byKey := questionsByKey()
	if q, ok := byKey[key]; ok {
		return q, ""
	}
	for at := range len(key) {
		if key[at] == '.' {
			if q, ok := byKey[key[:at]]; ok && q.shape == asking.Map {
				return q, string(key[at+1:])
			}
		}
	}
	return nil, ""
}

// parts lists what is stored one by one: a map's entries, or the whole answer as "".
func (q *question) parts(a *Answers) []string {
	if q.shape == asking.Map {
		return q.entries(a)
	}
	return []string{""}
}

func (q *question) keyOf(entry string) Key {
	if entry == "" {
		return q.key
	}
	return q.key.Entry(entry)
}

func (q *question) values() []string {
	values := make([]string, len(q.choices))
	for i, c := range q.choices {
		values[i] = c.value
	}
	return values
}

// Keys lists every answer in file order.
func Keys() []Key {
	keys := make([]Key, len(questions()))
	for i, q := range questions() {
		keys[i] = q.key
	}
	return keys
}

// isText reports whether anything unquoted is the answer itself.
func (f field) isText() bool { return f.shape == asking.Text || f.shape == asking.LongText }
