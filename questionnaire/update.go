package questionnaire

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/form"
)

// Changed lists the answers, and the entries of map answers, that differ from earlier ones. A table that only one side has is one key.
func (a Answers) Changed(earlier Answers) []Key {
	keys := a.changedHere(earlier)
	for _, pair := range pairTables(a, earlier) {
		if pair.now == nil || pair.was == nil {
			keys = append(keys, KeyTables.Entry(pair.name))
			continue
		}
		for _, key := range pair.now.Own.changedHere(pair.was.Own) {
			keys = append(keys, pair.now.Key(key))
		}
	}
	return keys
}

// changedHere is Changed without the tables.
func (a Answers) changedHere(earlier Answers) (keys []Key) {
	for _, q := range Questions {
		entries := slices.Concat(q.parts(&a), q.parts(&earlier))
		slices.Sort(entries)
		for _, entry := range slices.Compact(entries) {
			key := q.keyOf(entry)
			if a.Has(key) != earlier.Has(key) || a.origins[key].Agreed != earlier.origins[key].Agreed || a.Has(key) && !q.same(&a, &earlier, entry) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// Sets gives the KEY=VALUE pairs that turn earlier answers into these, through Apply.
func (a Answers) Sets(earlier Answers) []string {
	var sets []string
	for _, key := range a.changedHere(earlier) {
		set := string(key) + "=" + a.Text(key)
		switch q, entry := Find(key); {
		case a.origins[key].Agreed:
			set = agreedGroup + "." + set
		case a.Has(key):
		case entry != "":
			set = string(q.Key) + "=" + cmp.Or(a.Text(q.Key), "{}")
		case !q.isText():
			set += removal
		}
		if !slices.Contains(sets, set) {
			sets = append(sets, set)
		}
	}
	for _, pair := range pairTables(a, earlier) {
		key := string(KeyTables.Entry(pair.name))
		switch {
		case pair.now == nil:
			sets = append(sets, key+"="+removal)
		case pair.was == nil:
			sets = append(sets, key+"="+form.OneLine(pair.now.tree()))
		default:
			for _, set := range pair.now.Own.Sets(pair.was.Own) {
				sets = append(sets, key+"."+set)
			}
		}
	}
	return sets
}

// Update gives the text of an answers file with these answers in it. It
// rewrites only the values that differ, so comments and layout stay. The error is a Problems.
func (a Answers) Update(file string, stored []byte) ([]byte, error) {
	earlier, err := parseAsWritten(file, stored) // a malformed answer may be the one that is being put right
	if problems := AsProblems(err); problems.unreadable() {
		return nil, problems
	}
	changed := a.Changed(earlier)
	if len(changed) == 0 {
		return stored, nil
	}
	text := form.Open(stored, spelling)
	for _, key := range a.changedHere(earlier) {
		a.store(text, nil, &earlier, key)
	}
	a.storeTables(text, earlier)
	updated := text.Bytes()
	if again, err := Parse(file, updated); err != nil || len(a.Changed(again)) > 0 {
		if err := a.Storable(); err != nil {
			return nil, err
		}
		return nil, Locate(earlier, []Conflict{{
			Key: changed[0], RestsOn: changed, Message: "the file cannot be changed in place, as with a value that an alias shares",
			Fix: "make the change in an editor, then run `hudigen regen`",
		}})
	}
	return updated, nil
}

// spelling gives every spelling of a path in the file the same form.
func spelling(path string) string {
	if name, rest, ok := cutTable(path); ok {
		return strings.Join([]string{string(KeyTables), name, spelling(string(rest))}, ".")
	}
	if rest, agreed := cutGroup(path, agreedGroup); agreed {
		return agreedGroup + "." + string(canonical(rest))
	}
	return string(canonical(path))
}

// store brings one answer in the text up to date. within is the path to a table's answers, or nil.
func (a *Answers) store(text *form.Document, within []string, earlier *Answers, key Key) {
	q, entry := Find(key)
	path, other := slices.Concat(within, q.path(entry)), slices.Concat(within, []string{agreedGroup}, q.path(entry))
	origin, given := a.Origin(key)
	if origin.Agreed {
		path, other = other, path
	}
	remove := func(path []string) {
		if text.Delete(path); q.Key == KeyOverrides { // whose parts may have dotted names of their own
			text.Delete(append(slices.Clone(path), "value"))
			text.Delete(append(slices.Clone(path), "reason"))
		}
	}
	if !given {
		remove(path)
		remove(other)
		return
	}
	var was *yaml.Node
	if before, had := earlier.Origin(key); had && before.Agreed == origin.Agreed {
		was = q.write(earlier, entry)
	}
	if now := q.write(a, entry); q.Key == KeyOverrides && was != nil {
		for part, value := range form.Entries(now) { // they may be on lines of their own
			if form.OneLine(value) != form.OneLine(form.Child(was, part.Value)) {
				text.Set(append(slices.Clone(path), part.Value), nil, value)
			}
		}
	} else if key == KeyColumns && within != nil && !text.IsList(path) {
		text.Set(path, nil, columnLines(a.Columns))
	} else {
		text.Set(path, was, now)
	}
	remove(other)
}
