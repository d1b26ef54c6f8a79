package questionnaire

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/form"
)

// The answers about where the team departs from the advice.
const (
	KeyOverrides  Key = "overrides"
	KeyAccept     Key = "accept"
	KeyProperties Key = "properties"
)

// Override replaces a derived decision. The advisor checks the value.
type Override struct {
	Value  string
	Reason string
}

var overridesQuestions = []Question{
	{
		Key: KeyOverrides, Label: "Overrides", ShownElsewhere: true,
		Help:  "Decisions that you make yourself, each with a value and a reason.",
		field: mapAt(override(), func(a *Answers) *map[DecisionName]Override { return &a.Overrides }),
	},
	{
		Key: KeyAccept, Label: "Accepted warnings", ShownElsewhere: true, OutOfLock: true,
		Help:  "Warnings that you live with, each with the reason.",
		field: mapAt(acceptance(), func(a *Answers) *map[string]string { return &a.Accept }),
	},
	{
		Key: KeyProperties, Label: "Further properties", ShownElsewhere: true, OutOfLock: true,
		Help:  "Hudi settings beyond the derived ones.",
		field: mapAt(forEngines(prose("gzip")), func(a *Answers) *map[string]string { return &a.Properties }),
	},
}

// DecisionName names a design decision.
type DecisionName string

// Overridable reports whether the answers may override the decision.
func (name DecisionName) Overridable() bool { return slices.Contains(overridable, string(name)) }

// The decisions that overrides may set.
const (
	DecideWriter          DecisionName = "writer"
	DecideTableVersion    DecisionName = "table_version"
	DecideTableType       DecisionName = "table_type"
	DecideOperation       DecisionName = "operation"
	DecideIndex           DecisionName = "index"
	DecideBuckets         DecisionName = "buckets"
	DecideIndexFileGroups DecisionName = "index_file_groups"
	DecideCompaction      DecisionName = "compaction"
	DecideClustering      DecisionName = "clustering"
	DecideConcurrency     DecisionName = "concurrency"
	DecideLock            DecisionName = "lock"
	DecideLookback        DecisionName = "lookback"
	DecideMetaFields      DecisionName = "meta_fields"
	DecideFileFormat      DecisionName = "file_format"
	DecideLayout          DecisionName = "layout"
)

// overridable lists the decisions that overrides may set.
var overridable = []string{
	string(DecideWriter), string(DecideTableVersion), string(DecideTableType), string(DecideOperation), string(DecideIndex),
	string(DecideBuckets), string(DecideIndexFileGroups), string(DecideCompaction), string(DecideClustering),
	string(DecideConcurrency), string(DecideLock), string(DecideLookback), string(DecideMetaFields), string(DecideFileFormat),
	string(DecideLayout),
}

const overrideExample = "{value: BLOOM, reason: Keys only grow}"

// The parts of an override, which may also be set one by one.
var (
	overrideValue = form.Scalar(oneLine, "give one value")
	reason        = filled(form.AnyText, "a reason")
)

func override() codec[Override] {
	return codec[Override]{
		example: overrideExample,
		read: func(n *yaml.Node) (o Override, faults form.Faults) {
			if n.Kind == yaml.ScalarNode {
				return o, form.Fail(n, "an override needs a value and a reason", "write it like "+overrideExample)
			}
			faults = form.Record(n, overrideExample, form.Required("value", overrideValue, &o.Value), form.Required("reason", reason, &o.Reason))
			return o, faults
		},
		write: func(o Override) *yaml.Node {
			n := form.Mapping()
			form.Put(n, "value", form.Word(o.Value))
			form.Put(n, "reason", form.Prose(o.Reason))
			return n
		},
	}
}

func acceptance() codec[string] { return codec[string]{read: reason, write: form.Prose} }
