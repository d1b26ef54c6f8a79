package questionnaire

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/suggest"
)

// This file finds the key that a spelling means, or was meant to mean.

func cutGroup(path, group string) (rest string, ok bool) {
	if len(path) > len(group) && strings.EqualFold(path[:len(group)+1], group+".") {
		return path[len(group)+1:], true
	}
	return path, false
}

// canonical spells a key as we do. The names of tags and properties keep their case.
func canonical(path string) Key {
	for _, key := range []Key{KeyTableTags, KeySourceHeaders, KeyProperties} {
		if entry, ok := cutGroup(path, string(key)); ok {
			return key.Entry(entry)
		}
	}
	if entry, ok := cutGroup(path, string(KeyAccept)); ok {
		return KeyAccept.Entry(strings.ReplaceAll(strings.ToLower(entry), "_", "-"))
	}
	names := strings.Split(path, ".")
	for i, name := range names {
		if ours, ok := keyNames[form.Fold(name)]; ok {
			names[i] = ours
		} else {
			names[i] = strings.ReplaceAll(strings.ToLower(name), "-", "_")
		}
	}
	return Key(strings.Join(names, "."))
}

// keyNames maps the folded form of each name that keys are made of to our spelling.
var keyNames = func() map[string]string {
	names := map[string]string{}
	for _, key := range Keys() {
		for name := range strings.SplitSeq(string(key), ".") {
			names[form.Fold(name)] = name
		}
	}
	for _, name := range overridable {
		names[form.Fold(name)] = name
	}
	return names
}()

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
		siblings = append(siblings, agreedGroup, string(KeyTables))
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
		p.Fix = "use one of " + strings.Join(append(under(""), agreedGroup, string(KeyTables)), ", ")
	}
	return p
}
