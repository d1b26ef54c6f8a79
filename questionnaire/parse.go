package questionnaire

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/suggest"
)

const agreedGroup = "agreed"

// Parse reads an answers file in YAML or JSON, with nested or dotted keys. It
// checks the form of each answer. The error is a Problems that lists every
// fault; the well-formed answers are returned beside it.
func Parse(file string, data []byte) (Answers, error) {
	r := reading{file: file}
	root, faults := form.Load(data)
	switch {
	case faults != nil:
		r.report("", faults)
	case root.Kind == yaml.MappingNode:
		r.group("", root, false)
	case !form.IsNull(root):
		r.report("", form.Fail(root, "the file is not a map of answers", "write one `key: value` a line, such as stage: prototype"))
	}
	a := r.answers()
	// In a file of another version, the other keys may well be right.
	if i := slices.IndexFunc(r.problems, func(p Problem) bool { return p.Key == KeyVersion }); i >= 0 {
		return a, r.problems[i : i+1]
	}
	for _, p := range halfOverrides(a) {
		r.problems = append(r.problems, p)
		a.Clear(p.Key)
	}
	return a, r.problems.err()
}

// reading collects the answers and the problems of one document.
type reading struct {
	file         string
	said, agreed Answers
	lines        map[string]int // of each key so far, to find repeats
	problems     Problems
}

func (r *reading) report(key Key, faults form.Faults) {
	for _, f := range faults {
		r.problems = append(r.problems, Problem{File: r.file, Line: f.Line, Key: key, Message: f.Message, Fix: f.Fix})
	}
}

// answers lays what was said over what was agreed.
func (r *reading) answers() Answers {
	a := r.said
	a.file = r.file
	for _, q := range questions() {
		for _, entry := range q.parts(&r.agreed) {
			a.take(&r.agreed, &q, entry)
		}
	}
	return a
}

func (r *reading) group(prefix string, n *yaml.Node, agreed bool) {
	for key, value := range form.Entries(n) {
		if name, faults := form.Scalar(oneLine, "write a plain name")(key); faults != nil {
			r.report(Key(strings.TrimSuffix(prefix, ".")), form.Fail(key, "bad key: "+faults[0].Message, faults[0].Fix))
		} else {
			r.read(prefix+name, value, key.Line, agreed)
		}
	}
}

// read takes in the value at a dotted path, which may name an answer, an entry or a group.
func (r *reading) read(path string, n *yaml.Node, line int, agreed bool) {
	if rest, ok := cutGroup(path, agreedGroup); ok && !agreed {
		path, agreed = rest, true
	}
	key := canonical(path)
	q, entry := find(key)
	prefix := string(key) + "."
	switch {
	case key == agreedGroup && !agreed:
		prefix, agreed = "", true
	case q == nil && !isGroup(path):
		p := unknownKey(path)
		p.File, p.Line = r.file, line
		r.problems = append(r.problems, p)
		return
	case q == nil, q.shape == shapeMap && key == q.key:
	case q.shape == shapeMap && q.key != KeyOverrides && n.Kind == yaml.MappingNode: // a dotted name, nested
	default:
		r.report(key, r.answer(q, entry, n, Origin{File: r.file, Line: line, Agreed: agreed}))
		return
	}
	if n.Kind == yaml.MappingNode {
		r.group(prefix, n, agreed)
	} else if !form.IsNull(n) {
		r.report(key, form.Fail(n, "expected a map", groupFix(key)))
	}
}

func (r *reading) answer(q *question, entry string, n *yaml.Node, origin Origin) form.Faults {
	id := fmt.Sprint(origin.Agreed, q.keyOf(entry))
	if first, ok := r.lines[id]; ok {
		return form.Faults{{Line: origin.Line, Message: fmt.Sprintf("the key is given twice, first on line %d", first), Fix: "remove one"}}
	}
	if r.lines == nil {
		r.lines = map[string]int{}
	}
	r.lines[id] = origin.Line
	into := &r.said
	if origin.Agreed {
		into = &r.agreed
	}
	var faults form.Faults
	switch {
	case q.shape == shapeMap && !isEntryName(entry):
		faults = form.Fail(n, "the entry needs a name of one line, without control characters", "write it like "+string(q.key)+".NAME")
	case q.key == KeyOverrides:
		entry, faults = readOverride(q, into, entry, n)
	case entry == "" && (form.IsNull(n) || q.isText() && n.Kind == yaml.ScalarNode && n.Style&yaml.TaggedStyle == 0 && strings.TrimSpace(n.Value) == ""):
		return nil // not answered
	default:
		faults = q.read(into, entry, n)
	}
	if faults == nil && q.key != KeyVersion {
		into.note(q, entry, origin)
	}
	return faults
}

func isEntryName(name string) bool {
	tidy, faults := form.Scalar(oneLine, "")(form.Word(name))
	return faults == nil && tidy == name
}

// readOverride reads overrides.NAME or one of its two parts, and returns NAME.
func readOverride(q *question, into *Answers, entry string, n *yaml.Node) (string, form.Faults) {
	name, part, _ := strings.Cut(entry, ".")
	if !slices.Contains(overridable, name) {
		return name, form.Fail(n, "not a decision that can be overridden", form.Advise(name, overridable))
	}
	o := into.Overrides[DecisionName(name)]
	var faults form.Faults
	switch part {
	case "":
		return name, q.read(into, name, n)
	case "value":
		o.Value, faults = overrideValue(n)
	case "reason":
		o.Reason, faults = reason(n)
	default:
		faults = form.Fail(n, "not a part of an override", form.Advise(part, []string{"value", "reason"}))
	}
	if faults == nil {
		q.copy(into, &Answers{Overrides: map[DecisionName]Override{DecisionName(name): o}}, name)
	}
	return name, faults
}

// halfOverrides reports the overrides of which only one part was set.
func halfOverrides(a Answers) Problems {
	var conflicts []Conflict
	for _, name := range overridable {
		key, part := KeyOverrides.Entry(name), "reason"
		o, ok := a.Overrides[DecisionName(name)]
		if o.Value == "" {
			part = "value"
		}
		if ok && (o.Value == "" || o.Reason == "") {
			conflicts = append(conflicts, Conflict{Key: key, Message: "an override needs a " + part, Fix: "also set " + string(key.Entry(part))})
		}
	}
	return Locate(a, conflicts)
}

func cutGroup(path, group string) (rest string, ok bool) {
	if len(path) > len(group) && strings.EqualFold(path[:len(group)+1], group+".") {
		return path[len(group)+1:], true
	}
	return path, false
}

// canonical spells a key as we do. The names of tags and properties keep their case.
func canonical(path string) Key {
	for _, key := range []Key{KeyTableTags, KeyProperties} {
		if entry, ok := cutGroup(path, string(key)); ok {
			return key.Entry(entry)
		}
	}
	if entry, ok := cutGroup(path, string(KeyAccept)); ok {
		return KeyAccept.Entry(strings.ToLower(entry))
	}
	return Key(strings.ReplaceAll(strings.ToLower(path), "-", "_"))
}

// under lists the names that may follow prefix, which is "" or ends in a dot.
func under(prefix string) []string {
	var names []string
	for _, key := range Keys() {
		if rest, ok := strings.CutPrefix(string(key), prefix); ok {
			name, _, _ := strings.Cut(rest, ".")
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

func isGroup(path string) bool { return len(under(string(canonical(path))+".")) > 0 }

func groupFix(key Key) string {
	if names := under(string(key) + "."); len(names) > 0 {
		return "give its answers one by one: " + strings.Join(names, ", ")
	}
	return "write one `name: value` a line under it"
}

// nearestKey returns the key or group that an unknown one was probably meant to be, or "".
func nearestKey(path string) Key {
	path = string(canonical(path))
	group, name := "", path
	if dot := strings.LastIndex(path, "."); dot >= 0 {
		group, name = path[:dot+1], path[dot+1:]
	}
	var all []string
	for _, key := range Keys() {
		all = append(all, string(key))
	}
	siblings := under(group)
	if group == "" {
		siblings = append(siblings, agreedGroup)
	}
	if near := suggest.Nearest(name, siblings); near != "" {
		return Key(group + near)
	}
	for _, key := range all { // the right name in the wrong place
		if key == name || strings.HasSuffix(key, "."+name) {
			return Key(key)
		}
	}
	if isGroup(strings.TrimSuffix(group, ".")) {
		return ""
	}
	return Key(suggest.Nearest(path, all))
}

func unknownKey(path string) Problem {
	p := Problem{Key: Key(fmt.Sprintf("%.100s", path)), Message: "unknown key"}
	group, _, _ := strings.Cut(string(canonical(path)), ".")
	switch near := nearestKey(path); {
	case near != "":
		p.Fix = "write " + string(near)
	case isGroup(group):
		p.Fix = "under " + group + ", use one of " + strings.Join(under(group+"."), ", ")
	default:
		p.Fix = "use one of " + strings.Join(append(under(""), agreedGroup), ", ")
	}
	return p
}
