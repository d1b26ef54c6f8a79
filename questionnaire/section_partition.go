package questionnaire

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
)

// The answers about how the table is divided.
const (
	KeyPartitionBy          Key = "partition.by"
	KeyPartitionStable      Key = "partition.stable"
	KeyPartitionBalanced    Key = "partition.balanced"
	KeyPartitionOddValues   Key = "partition.odd_values"
	KeyPartitionChangeLater Key = "partition.change_later"
)

// Partition says how the table is divided.
type Partition struct {
	By          Scheme
	Stable      bool
	Balanced    bool
	OddValues   OddValues
	ChangeLater bool
}

// OddValues is what a job does about a partition's value that a reader would not get back.
type OddValues string

// The values of OddValues.
const (
	StopAtOdd OddValues = "stop"
	WriteOdd  OddValues = "write"
)

var partitionQuestions = []Question{
	{
		Key: KeyPartitionBy, Label: "Partitioning",
		Round: asking.Round2, After: KeyRecordsKeep,
		Prompt: "How should the table be divided into partitions?",
		Help: "A partition is a directory for one day, country or the like; a query that filters on it skips the others." +
			" Small tables are better left whole. If each run replaces whole days or slices, divide by just what one run covers." +
			" Changing this later means a new table.",
		field: scheme().at(func(a *Answers) *Scheme { return &a.Partition.By }),
		Without: Fallback{"`auto` from `production` on; else `[]`", func(a *Answers) Standing {
			if a.Stage.AtLeast(Production) {
				return Standing{Default: auto}
			}
			return Standing{Default: "[]"}
		}},
	},
	{
		Key: KeyPartitionStable, Label: "Rows stay in their partition", RecordLabel: "A row stays in its partition",
		After: KeyPartitionBy, Concerns: KeyPartitionBy,
		Prompt: "Does a row stay in the same partition for good?",
		Help: "Answer yes only if the value never changes and comes with every update and every delete. A creation date " +
			"usually does; a status or a last-modified date does not. A wrong yes leaves duplicates.",
		field:   yesOrNo("The value never changes, and every update and delete has it", "It can change or be missing, or I am not sure").at(func(a *Answers) *bool { return &a.Partition.Stable }),
		Applies: Condition{Words: "Mutable, partitioned tables"},
		Without: requiredToBuild,
	},
	{
		Key: KeyPartitionBalanced, Label: "Partitions of like size", RecordLabel: "Partitions are of like size",
		Round: asking.Round3, After: KeyRecordsKeySet, Concerns: KeyPartitionBy,
		Prompt:  "Are the partitions of about the same size?",
		Help:    "Days usually are. Countries and customers usually are not.",
		field:   yesOrNo("Within a factor of two or so", "Some are much larger").at(func(a *Answers) *bool { return &a.Partition.Balanced }),
		Applies: Condition{Words: "Partitioned tables"},
		Without: assume("false"),
	},
	{
		Key: KeyPartitionOddValues, Label: "Partition values that readers change",
		After: KeyPartitionStable, Concerns: KeyPartitionBy,
		Prompt: "What should happen to a partition value that would not read back?",
		Help: "An empty text reads as null. Readers that go by a catalog, such as Trino, also see a/b as a%2Fb, and likewise a few other signs." +
			" A filter on the true value then finds nothing.",
		field: oneOf(
			is(StopAtOdd, "Stop the job"),
			is(WriteOdd, "Write it all the same"),
		).at(func(a *Answers) *OddValues { return &a.Partition.OddValues }),
		Applies: Condition{Words: "Tables partitioned by a column of text"},
		Without: assume("stop"),
	},
	{
		Key: KeyPartitionChangeLater, Label: "Plans to repartition", RecordLabel: "Another scheme is planned",
		After:   KeySizeHistory,
		Prompt:  "Do you plan to divide the table differently later?",
		Help:    "A table keeps its partitioning for life, so such a plan means rewriting it.",
		field:   yesOrNo("This is only for now", "This is meant to stay").at(func(a *Answers) *bool { return &a.Partition.ChangeLater }),
		Without: assume("false"),
	},
}

// Scheme is the answer to partition.by: auto, or a list of levels that may be empty.
type Scheme struct {
	Auto   bool
	Levels []Level
}

// Level is one directory level: a category when Values is set, else a time.
type Level struct {
	Column string
	Values Count
	Grain  Grain
	From   string // the column, or Arrival, that the pipeline computes Column from
}

// Arrival as a Level's From stands for the moment that a row is written.
const Arrival = "arrival"

// Grain is the span of one time partition.
type Grain string

// The values of Grain.
const (
	Hourly  Grain = "hour"
	Daily   Grain = "day"
	Monthly Grain = "month"
	Yearly  Grain = "year"
)

const auto = "auto"

var grains = []option[Grain]{{Daily, "One for each day"}, {Monthly, "One for each month"}, {Yearly, "One for each year"}, {Hourly, "One for each hour"}}

// Grains lists how much time a level of partitions may cover.
func Grains() []Choice { return oneOf(grains...).choices }

func level() codec[Level] {
	const example = "{column: order_date, grain: day} or {column: country, values: 200}"
	name, grain, values := columnPath("order_date"), oneOf(grains...), count(parsePositiveCount)
	read := func(n *yaml.Node) (l Level, faults form.Faults) {
		faults = form.Record(n, example,
			form.Required("column", name.read, &l.Column), form.Optional("values", values.read, &l.Values),
			form.Optional("grain", grain.read, &l.Grain), form.Optional("from", name.read, &l.From))
		if strings.EqualFold(l.From, Arrival) {
			l.From = Arrival
		}
		switch {
		case faults != nil:
		case l.Values == 0 && l.Grain == "":
			faults = form.Fail(n, "the level "+l.Column+" needs a grain or a number of values", "write it like "+example)
		case l.Values != 0 && (l.Grain != "" || l.From != ""):
			faults = form.Fail(n, "the level "+l.Column+" is both a category and a time", "keep either values, or grain and from")
		}
		return l, faults
	}
	return codec[Level]{read: read, write: func(l Level) *yaml.Node {
		row := form.Row("column", l.Column, "grain", string(l.Grain), "from", l.From)
		if l.Values != 0 {
			form.Put(row, "values", form.Plain(strconv.FormatInt(int64(l.Values), 10)))
		}
		return row
	}}
}

func scheme() codec[Scheme] {
	one := level()
	levels := listOf(asking.Scheme, one, form.List(form.MaxItems, one.read, func(l Level) string { return l.Column }))
	word := form.Scalar(func(text string) (Scheme, error) {
		if text = strings.ToLower(text); text != auto && text != "none" {
			return Scheme{}, fmt.Errorf("%.40q is neither auto nor a list of levels", text)
		}
		return Scheme{Auto: text == auto}, nil
	}, "write auto, [] or a list like [{column: order_date, grain: day}]")
	return codec[Scheme]{
		shape: asking.Scheme, choices: []Choice{{auto, "Choose for me, from the filters and the size"}, {"[]", "Do not divide it"}},
		example: "auto, [] or [{column: order_date, grain: day}]",
		clone:   func(s Scheme) Scheme { return Scheme{Auto: s.Auto, Levels: levels.clone(s.Levels)} },
		read: func(n *yaml.Node) (Scheme, form.Faults) {
			if n.Kind == yaml.ScalarNode {
				return word(n)
			}
			list, faults := levels.read(n)
			return Scheme{Levels: list}, faults
		},
		write: func(s Scheme) *yaml.Node {
			if s.Auto {
				return form.Word(auto)
			}
			return levels.write(s.Levels)
		},
	}
}
