package questionnaire

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
)

const (
	agreedGroup = "agreed"
	// MaxFileSize is the size of the largest answers file.
	MaxFileSize Bytes = form.MaxBytes
)

// Parse reads an answers file in YAML or JSON, with nested or dotted keys. It
// checks the form of each answer. The error is a Problems that lists every
// fault; the well-formed answers are returned beside it.
func Parse(file string, data []byte) (Answers, error) {
	a, err := parseAsWritten(file, data)
	a.renameColumns()
	for i := range a.Tables {
		a.Tables[i].Own.renameColumns()
	}
	return a, err
}

func parseAsWritten(file string, data []byte) (Answers, error) {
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
	for key, count := range r.entries {
		if count > form.MaxItems { // nothing is gained by judging each of them
			a.Clear(key)
		}
	}
	// In a file of another version, the other keys may well be right.
	if i := slices.IndexFunc(r.problems, func(p Problem) bool { return p.Key == KeyVersion }); i >= 0 {
		return a, r.problems[i : i+1]
	}
	if len(r.problems) > form.MaxFaults {
		stop := r.problems[form.MaxFaults]
		return a, append(r.problems[:form.MaxFaults], Problem{
			File: file, Line: stop.Line, Message: fmt.Sprintf("reading stopped here, after %d problems", form.MaxFaults), Fix: "check that this is the answers file, and correct those above",
		})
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
	lines        map[given]int // of each key so far, to find repeats
	entries      map[Key]int   // how many each map answer has so far
	problems     Problems
	tables       tableReadings
	inTable      bool
}

// given is a key as said, or as agreed.
type given struct {
	key    Key
	agreed bool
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
	for _, q := range Questions {
		for _, entry := range q.parts(&r.agreed) {
			a.take(&r.agreed, &q, entry)
		}
	}
	a.Tables = r.tableAnswers()
	return a
}

func (r *reading) group(prefix string, n *yaml.Node, agreed bool) {
	for key, value := range form.Entries(n) {
		if len(r.problems) > form.MaxFaults {
			return
		}
		if name, faults := form.Scalar(oneLine, "write a plain name")(key); faults != nil {
			r.report(Key(strings.TrimSuffix(prefix, ".")), form.Fail(key, "bad key: "+faults[0].Message, faults[0].Fix))
		} else {
			r.read(prefix+name, value, key.Line, agreed)
		}
	}
}

// read takes in the value at a dotted path, which may name an answer, an entry or a group.
func (r *reading) read(path string, n *yaml.Node, line int, agreed bool) {
	if name, rest, ok := cutTable(path); ok && !agreed && !r.inTable {
		r.readTable(name, rest, n, line)
		return
	}
	if rest, ok := cutGroup(path, agreedGroup); ok && !agreed {
		path, agreed = rest, true
	}
	key := canonical(path)
	q, entry := Find(key)
	prefix := string(key) + "."
	switch {
	case key == agreedGroup && !agreed:
		prefix, agreed = "", true
	case q == nil && !isGroup(path):
		p := unknownKey(path)
		p.File, p.Line = r.file, line
		r.problems = append(r.problems, p)
		return
	case q == nil, q.Shape == asking.Map && key == q.Key:
	case q.Shape == asking.Map && q.Key != KeyOverrides && n.Kind == yaml.MappingNode: // a dotted name, nested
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

func (r *reading) answer(q *Question, entry string, n *yaml.Node, origin Origin) form.Faults {
	if first, ok := r.firstLine(q, entry, origin.Agreed); ok {
		return form.Faults{{Line: origin.Line, Message: fmt.Sprintf("the key is given twice, first on line %d", first), Fix: "remove one"}}
	}
	if r.lines == nil {
		r.lines, r.entries = map[given]int{}, map[Key]int{}
	}
	r.lines[given{q.keyOf(entry), origin.Agreed}] = origin.Line
	if r.entries[q.Key]++; r.entries[q.Key] > form.MaxItems {
		return form.Fail(n, fmt.Sprintf("%s has more than %d entries", q.Key, form.MaxItems), "keep fewer")
	}
	into := &r.said
	if origin.Agreed {
		into = &r.agreed
	}
	var faults form.Faults
	switch {
	case q.Shape == asking.Map && !IsEntryName(entry):
		faults = form.Fail(n, "the entry needs a name of one line, without control characters", "write it like "+string(q.Key)+".NAME")
	case q.Key == KeyOverrides:
		entry, faults = readOverride(q, into, entry, n)
	case entry == "" && (form.IsNull(n) || q.isText() && n.Kind == yaml.ScalarNode && n.Style&yaml.TaggedStyle == 0 && strings.TrimSpace(n.Value) == ""):
		return nil // not answered
	default:
		faults = q.read(into, entry, n)
	}
	if text := form.Trim(n.Value); faults == nil && q.Shape == asking.Banded && twoWayForm.MatchString(text) {
		if origin.Ambiguous = text; origin.Line == 0 {
			faults = form.Fail(n, fmt.Sprintf("%q %s", text, TwoWays), TwoWaysFix)
		}
	}
	if faults == nil && q.Key != KeyVersion {
		into.note(q, entry, origin)
	}
	return faults
}

// firstLine finds where a key was given before. An override that is given whole repeats each of its parts.
func (r *reading) firstLine(q *Question, entry string, agreed bool) (int, bool) {
	same := []string{entry}
	if name, _, isPart := strings.Cut(entry, "."); q.Key == KeyOverrides && isPart {
		same = append(same, name)
	} else if q.Key == KeyOverrides {
		same = append(same, name+".value", name+".reason")
	}
	for _, entry := range same {
		if line, ok := r.lines[given{q.keyOf(entry), agreed}]; ok {
			return line, true
		}
	}
	return 0, false
}

// IsEntryName reports whether an entry of a map answer may be called so.
func IsEntryName(name string) bool {
	tidy, faults := form.Scalar(oneLine, "")(form.Word(name))
	return faults == nil && tidy == name
}

// readOverride reads overrides.NAME or one of its two parts, and returns NAME.
func readOverride(q *Question, into *Answers, entry string, n *yaml.Node) (string, form.Faults) {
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
