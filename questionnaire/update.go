package questionnaire

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/form"
)

// Changed lists the answers, and the entries of map answers, that differ from earlier ones.
func (a Answers) Changed(earlier Answers) []Key {
	var keys []Key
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
	for _, key := range a.Changed(earlier) {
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
	text := form.Open(stored, func(path string) string {
		if rest, agreed := cutGroup(path, agreedGroup); agreed {
			return agreedGroup + "." + string(canonical(rest))
		}
		return string(canonical(path))
	})
	for _, key := range changed {
		a.store(text, &earlier, key)
	}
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

// store brings one answer in the text up to date.
func (a *Answers) store(text *form.Document, earlier *Answers, key Key) {
	q, entry := Find(key)
	path := q.path(entry)
	other := append([]string{agreedGroup}, path...)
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
	} else {
		text.Set(path, was, now)
	}
	remove(other)
}
