package explain

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/internal/rules"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// Names lists each word once, with the kind of its first meaning. Hudi's keys are the latest release's.
func Names() (names []q.Choice) {
	for _, t := range ours() {
		if !slices.ContainsFunc(names, func(c q.Choice) bool { return c.Value == t.Name }) {
			names = append(names, q.Choice{Value: t.Name, Means: t.Kind})
		}
	}
	for _, name := range catalogue.For(releases.Latest).Names() {
		names = append(names, q.Choice{Value: name, Means: "a Hudi key"})
	}
	return names
}

// Entries lists the warnings that can be accepted, the parts of each override, or the Hudi keys that are the user's to set.
func Entries(key q.Key) (entries []q.Choice) {
	switch key {
	case q.KeyAccept:
		for _, rule := range rules.All() {
			if rule.Severity == q.Warning || rule.Milder == q.Warning {
				entries = append(entries, q.Choice{Value: rule.ID})
			}
		}
	case q.KeyOverrides:
		for _, d := range catalogueOfDecisions() {
			if d.SetBy == "" {
				entries = append(entries, q.Choice{Value: string(d.Name) + ".value"}, q.Choice{Value: string(d.Name) + ".reason"})
			}
		}
	case q.KeyProperties:
		for _, name := range catalogue.For(releases.Latest).Names() {
			if _, owned := settings.Owner(name); !owned && !hudi.IsSecret(name, "") {
				entries = append(entries, q.Choice{Value: name})
			}
		}
	}
	return entries
}

// OverrideValues lists the choices for overrides.NAME.value, each with what it gains.
func OverrideValues(key q.Key) (values []q.Choice) {
	for _, d := range catalogueOfDecisions() {
		if d.SetBy == "" && key == q.KeyOverrides.Entry(string(d.Name)).Entry("value") {
			for _, o := range record.Options(d.Name) {
				values = append(values, q.Choice{Value: o.Value, Means: o.Gains})
			}
		}
	}
	return values
}
