package questionnaire

import (
	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/form"
)

// Marshal gives the stored answers file: only what was said or agreed, in a fixed order.
func (a Answers) Marshal() []byte {
	root := form.Mapping()
	form.Put(root, string(KeyVersion), form.Plain("1"))
	text := form.Encode(a.tree(root))
	if a.IsDatabase() {
		text = append(text, KeyTables+":\n"...)
	}
	for _, t := range a.Tables { // one at a time, since the encoder keeps all that it is given
		text = append(text, form.EncodeWithin(t.Name, t.tree())...)
	}
	return text
}

// tree adds the answers to a map, all but a database's tables.
func (a Answers) tree(root *yaml.Node) *yaml.Node {
	agreed := form.Mapping()
	for _, q := range Questions {
		for _, entry := range q.parts(&a) {
			origin, ok := a.Origin(q.keyOf(entry))
			if !ok {
				continue
			}
			parent, path := root, q.path(entry)
			if origin.Agreed {
				parent = agreed
			}
			for _, group := range path[:len(path)-1] {
				parent = form.Child(parent, group)
			}
			form.Put(parent, path[len(path)-1], q.write(&a, entry))
		}
	}
	if len(agreed.Content) > 0 {
		form.Put(root, agreedGroup, agreed)
	}
	return root
}

// Storable refuses answers whose stored file would be past the limits of Parse. The error is a Problems.
func (a Answers) Storable() error {
	var r reading
	r.report("", form.Fits(a.Marshal()))
	for i := range r.problems {
		r.problems[i].Message = "the answers cannot be stored: " + r.problems[i].Message
		r.problems[i].Fix = "give fewer columns, or shorter texts"
	}
	return r.problems.err()
}
