// Package settings turns a design into Hudi's configuration: what the bundle
// states, and what the submit script fills in from the environment.
package settings

import (
	"fmt"
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/shape"
	q "example.com/hudigen/questionnaire"
)

// Group is one of the bundle's five sections.
type Group int

// The groups, in the bundle's order.
const (
	Table Group = iota
	Writer
	Reader
	Platform
	Tuning
)

// Setting is one line of the bundle.
type Setting struct {
	Group  Group
	Key    string
	Value  string
	Reason string
	// Shared marks what every writer of the table must set alike.
	Shared bool
}

// Bound is a setting whose value is known only where the pipeline runs.
type Bound struct {
	Key    string
	Value  env.Value
	Shared bool
}

// Bundle is a writer's whole configuration.
type Bundle struct {
	Settings []Setting
	Bound    []Bound
	// Conflicts are the entries of the answer properties that cannot be used.
	Conflicts []q.Conflict
	// Shape is the SQL that makes the table's rows, which the streamer takes as a setting.
	Shape shape.Plan

	// others is what other writers set, where they spell their keys differently.
	others *Bundle
}

// For gives the configuration of the design's writer.
func For(d *design.Design) Bundle {
	b := &builder{Bundle: Bundle{Shape: shape.For(d)}, d: d}
	if d.Writer.FlinkJob() {
		b.flink()
	} else {
		b.spark()
	}
	b.keepAdopted()
	b.fitRelease()
	b.extras()
	return b.Bundle
}

func (b *builder) spark() {
	b.shared(func() {
		b.table()
		b.merging()
	})
	b.operation()
	b.shared(b.index)
	b.shared(b.statistics)
	b.services()
	b.shared(func() {
		b.retention()
		b.concurrency()
	})
	if b.d.Writer.Streamer() {
		b.streamerSource()
	}
	b.catalogs()
	b.metrics()
	b.shared(b.fileFormat)
	b.bloomFilter()
}

// In gives the settings of one group.
func (b Bundle) In(group Group) []Setting {
	var within []Setting
	for _, s := range b.Settings {
		if s.Group == group {
			within = append(within, s)
		}
	}
	return within
}

// Shared gives the part that every writer of the table must set alike.
func (b Bundle) Shared() Bundle {
	if b.others != nil {
		return *b.others
	}
	return Bundle{
		Settings: slices.DeleteFunc(slices.Clone(b.Settings), func(s Setting) bool { return !s.Shared }),
		Bound:    slices.DeleteFunc(slices.Clone(b.Bound), func(s Bound) bool { return !s.Shared }),
	}
}

// Properties gives what the bundle states, by key.
func (b Bundle) Properties() map[string]string {
	properties := make(map[string]string, len(b.Settings))
	for _, s := range b.Settings {
		properties[s.Key] = s.Value
	}
	return properties
}

type builder struct {
	Bundle
	d       *design.Design
	sharing bool
}

// shared marks what add sets as binding on every writer.
func (b *builder) shared(add func()) {
	b.sharing = true
	add()
	b.sharing = false
}

func (b *builder) set(group Group, key string, value any, reason string, args ...any) {
	b.Settings = append(b.Settings, Setting{group, key, fmt.Sprint(value), fmt.Sprintf(reason, args...), b.sharing})
}

func (b *builder) bind(key string, value env.Value) {
	b.Bound = append(b.Bound, Bound{key, value, b.sharing})
}

// setOrBind states a variable's default in the bundle, if it has one, and lets the environment replace it.
func (b *builder) setOrBind(group Group, key string, v env.Variable, reason string) {
	if v.Default != "" {
		b.set(group, key, v.Default, "%s %s replaces it.", reason, v.Name)
	}
	b.bind(key, v.Value())
}

// reasonFor gives a decision's reason, or the team's if they overrode it.
func (b *builder) reasonFor(name q.DecisionName) string {
	decision, _ := b.d.Decision(name)
	if decision.OverrideReason != "" {
		return "The team's override: " + decision.OverrideReason
	}
	return decision.Reason
}
