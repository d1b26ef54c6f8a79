package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	q "example.com/hudigen/questionnaire"
)

// mostSuggestions bounds the searches for a nearest key, each of which takes milliseconds.
const mostSuggestions = 20

// extras adds the team's further keys, checked as ours are.
func (b *builder) extras() {
	given := b.d.Workload.Properties
	seen := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name, message, fix := b.checkExtra(key, given[key])
		if first, again := seen[name]; again && message == "" {
			message, fix = "it is another name for "+first, "keep one of the two"
		}
		if message != "" {
			b.Conflicts = append(b.Conflicts, q.Conflict{Key: q.KeyProperties.Entry(key), Message: message, Fix: fix})
			continue
		}
		seen[name] = key
		// What remains of ours under this name is tuning, which the team may replace.
		b.Settings = slices.DeleteFunc(b.Settings, func(s Setting) bool { return s.Key == name })
		b.set(Tuning, key, given[key], "The team's own, from hudigen.yaml.")
	}
}

// checkExtra gives a key's canonical name and, if it cannot be used, why and what to do.
func (b *builder) checkExtra(key, value string) (name, message, fix string) {
	keys := catalogue.For(b.d.Release())
	entry, known := keys.Lookup(key)
	name = key
	if known && !strings.HasSuffix(entry.Name, "*") {
		name = entry.Name
	}
	switch {
	case hudi.IsSecret(key, value):
		return name, "no secret goes into a generated file", "put it in the file that EXTRA_PROPERTIES_FILE names"
	case !known || strings.ContainsAny(key, "= \t\n"):
		if message, fix = b.otherRelease(key); message != "" {
			return name, message, fix
		}
		if len(b.Conflicts) >= mostSuggestions {
			return name, "Hudi has no such key, and would ignore it", "correct it, or remove it"
		}
		if near := keys.Nearest(key); near != "" {
			return name, "Hudi has no such key, and would ignore it", "write " + near
		}
		return name, "Hudi has no such key, and would ignore it", "remove it; settings of a source's client go in the file that EXTRA_PROPERTIES_FILE names"
	case entry.Scope == catalogue.Flink && !b.d.Writer.FlinkJob():
		return name, "only Flink reads this key", "use the Spark writer's key"
	case entry.Scope == catalogue.Streamer && !b.d.Writer.Streamer():
		return name, fmt.Sprintf("only the streamer reads this key, and the writer is %s", b.d.Writer), "remove it"
	case value != strings.Join(strings.Fields(value), " "):
		return name, "Hudi's parser would change the white space in this value", "write it on one line, with single spaces"
	}
	if owner, owned := Owner(name); owned {
		return name, "a design decision owns this key", "remove it, and set " + string(owner)
	}
	if name == hudi.Metadata || name == hudi.TimelineServer {
		return name, "the design's indexes rely on this key as it is", "remove it"
	}
	if slices.ContainsFunc(b.Bound, func(s Bound) bool { return s.Key == name }) {
		return name, "the submit script sets this key from the environment", "remove it, and see env.example"
	}
	if slices.ContainsFunc(b.Settings, func(s Setting) bool { return s.Key == name && s.Group != Tuning }) {
		return name, "the design sets this key, and its decision record relies on the value", "remove it"
	}
	if err := entry.Check(value); err != nil {
		return name, err.Error(), "correct the value"
	}
	return name, "", ""
}
