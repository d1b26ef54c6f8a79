package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/hudi/catalogue"
)

const (
	// writeConfig is the class through which writers read their settings.
	writeConfig = "org.apache.hudi.config.HoodieWriteConfig"
	// tableVersion is an enum that is written as a number: a constant's position.
	tableVersion = "org.apache.hudi.common.table.HoodieTableVersion"
)

// merge makes one entry of each key, sorted by name.
func merge(found facts) []catalogue.Entry {
	declared := map[string][]declaration{}
	for _, d := range found.Declarations {
		declared[d.Key] = append(declared[d.Key], d)
	}
	entries := map[string]catalogue.Entry{}
	for _, e := range undeclared {
		if classes := found.Literals[strings.TrimSuffix(e.Name, "*")]; len(classes) > 0 {
			e.Scope, e.Source = scopeOf(e.Name), shortName(slices.Min(classes))
			entries[e.Name] = e
		}
	}
	for key, declarations := range declared {
		entries[key] = entryOf(declarations, found.Enums)
	}
	// A key that is also another's alias is that key's old name.
	for _, d := range found.Declarations {
		for _, alias := range d.Aliases {
			if alias != d.Key {
				delete(entries, alias)
			}
		}
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b catalogue.Entry) int { return cmp.Compare(a.Name, b.Name) })
}

func entryOf(declarations []declaration, enums map[string][]string) catalogue.Entry {
	slices.SortStableFunc(declarations, func(a, b declaration) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Class, b.Class))
	})
	first := declarations[0]
	e := catalogue.Entry{Name: first.Key, Scope: scopeOf(first.Key), Source: shortName(first.Class)}
	if first.Default != nil {
		e.Default, e.HasDefault = *first.Default, true
	}
	enum := parsedAs[e.Name]
	for _, d := range declarations {
		e.Aliases = append(e.Aliases, d.Aliases...)
		e.Values = append(e.Values, d.Values...)
		enum = cmp.Or(enum, d.Enum)
	}
	e.Aliases = slices.DeleteFunc(sortedSet(e.Aliases), func(alias string) bool { return alias == e.Name })
	e.Values = sortedSet(e.Values)
	e.Type = typeOf(e, declarations)
	switch {
	case enum == tableVersion:
		e.Type = catalogue.Int
		e.Default = strconv.Itoa(slices.Index(enums[enum], e.Default))
	case len(e.Values) == 0:
		e.Values = enums[enum]
	}
	return e
}

// rank settles which of a key's declarations gives the default: a class that
// has one before a class that has none, and the write config before the others.
func rank(d declaration) int {
	switch {
	case d.Default == nil:
		return 2
	case d.Class == writeConfig:
		return 0
	}
	return 1
}

// scopeOf allows for the few streamer keys that the Spark bundle declares.
func scopeOf(key string) catalogue.Scope {
	if strings.HasPrefix(key, "hoodie.streamer.") {
		return catalogue.Streamer
	}
	return catalogue.Core
}

// shortName drops the package, and the marks of inner classes and Scala objects.
func shortName(class string) string {
	outer, _, _ := strings.Cut(class[strings.LastIndex(class, ".")+1:], "$")
	return outer
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}
