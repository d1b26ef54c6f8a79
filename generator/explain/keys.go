package explain

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

var readBy = map[catalogue.Scope]string{
	catalogue.Core: "Hudi's core", catalogue.Streamer: "the streamer alone", catalogue.Flink: "the Flink connector alone", catalogue.Cloud: "a cloud bundle",
}

var holds = map[catalogue.Type]string{
	catalogue.Bool: "true or false", catalogue.Int: "a whole number", catalogue.Long: "a whole number",
	catalogue.Double: "a number", catalogue.String: "text", catalogue.Class: "the name of a Java class",
}

// hudiKey describes a key as the newest release that has it does.
func hudiKey(name string) (Topic, bool) {
	var entry catalogue.Entry
	var having []string
	for _, release := range releases.Names() {
		if e, ok := catalogue.For(release).Lookup(name); ok {
			entry, having = e, append(having, string(release))
		}
	}
	if having == nil {
		return Topic{}, false
	}
	t := Topic{Name: name, Kind: "a Hudi key", Text: slices.Concat(standing(name), purpose(entry), []string{howToSet(entry.Name)})}
	t.note("Takes", holds[entry.Type])
	if len(entry.Values) > 0 {
		t.Facts[0].Text = "one of " + strings.Join(entry.Values, ", ")
	}
	if entry.HasDefault && entry.Default != "" {
		t.note("Hudi's default", entry.Default)
	}
	t.note("Other names", strings.Join(slices.DeleteFunc(entry.Aliases, func(alias string) bool { return alias == name }), ", "))
	t.note("Read by", readBy[entry.Scope])
	if entry.Scope == catalogue.Core { // the other modules' keys are listed for the latest release alone
		t.note("Releases", strings.Join(having, ", "))
		t.note("Declared in", entry.Source)
	}
	return t, true
}

// standing says what became of a name that is not the latest release's own.
func standing(name string) []string {
	switch fate := catalogue.For(releases.Latest).Fate(name); {
	case fate.Outcome == catalogue.Renamed:
		return []string{fmt.Sprintf("It is an older name for `%s`, and Hudi still reads it.", fate.Name)}
	case fate.Outcome == catalogue.Removed && fate.Name != "":
		return []string{fmt.Sprintf("Hudi %s and later ignore it, and read `%s`.", fate.Release, fate.Name)}
	case fate.Outcome == catalogue.Removed:
		return []string{fmt.Sprintf("Hudi %s and later ignore it.", fate.Release)}
	}
	return nil
}

//go:embed meanings.tsv
var meanings string

// meaning gives our words for the key itself, or else for the first kind that its class belongs to.
func meaning(entry catalogue.Entry) []string {
	for line := range strings.Lines(meanings) {
		switch name, means, _ := strings.Cut(strings.TrimSpace(line), "\t"); {
		case name == entry.Name:
			return []string{means}
		case strings.Contains(entry.Source, name):
			return []string{"It is a setting for " + means + "."}
		}
	}
	return nil
}

// purpose says what the key is for: by its meaning, by the decision or answer that owns it, and by the first example that sets it.
func purpose(entry catalogue.Entry) []string {
	text := meaning(entry)
	if owner, ok := settings.Owner(entry.Name); ok {
		owned := fmt.Sprintf("It follows from the answer `%s`. %s", owner, q.About(owner).Help)
		for _, d := range catalogueOfDecisions() {
			if owner == q.KeyOverrides.Entry(string(d.Name)) {
				owned = fmt.Sprintf("It belongs to the decision `%s`. %s", d.Name, d.Means)
			}
		}
		text = append(text, owned)
	}
	for _, name := range q.Examples() {
		data, _ := q.Example(name) // the built-in examples are well formed
		answers, _ := q.Parse(name, data)
		for _, s := range settings.For(design.Derive(answers)).Settings {
			if s.Key == entry.Name || slices.Contains(entry.Aliases, s.Key) {
				return append(text, fmt.Sprintf("The example %s sets it to `%s`. %s", name, s.Value, s.Reason))
			}
		}
	}
	return text
}

func howToSet(name string) string {
	if owner, ok := settings.Owner(name); ok {
		return "In a generated pipeline, change `" + string(owner) + "`."
	}
	if hudi.IsSecret(name, "") {
		return "It is a secret: in a generated pipeline it goes in `EXTRA_PROPERTIES_FILE`."
	}
	return "In a generated pipeline, give it under `" + string(q.KeyProperties) + "`. Hudi's own configuration reference says more."
}
