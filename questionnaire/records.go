package questionnaire

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
)

// columnPath names a column, or a field inside one as order.id.
func columnPath(example string) codec[string] {
	c := checked(example, func(path string) error {
		if strings.Count(path, ".") > column.MaxDepth {
			return fmt.Errorf("%.80q is nested more than %d deep", path, column.MaxDepth)
		}
		for name := range strings.SplitSeq(path, ".") {
			if err := column.CheckName(name); err != nil {
				return fmt.Errorf("%w; a source's column of that name is stored as %.80s", err, column.ValidName(name))
			}
		}
		return nil
	})
	c.shape = asking.Column
	return c
}

func columnNames(example string) codec[[]string] {
	name := columnPath(example)
	return listOf(asking.Names, name, form.Words(name.read))
}

func columnList() codec[[]column.Column] { return anyColumns(column.ParseList, false) }

// sourceColumns may have any names, until renameColumns has seen them.
func sourceColumns() codec[[]column.Column] { return anyColumns(column.ParseSourceList, true) }

func anyColumns(parse func(string) ([]column.Column, error), titles bool) codec[[]column.Column] {
	const example = "{name: id, type: bigint, nullable: false}"
	pasted := form.ScalarOf(form.AnyText, parse, "write them like `id bigint not null, price decimal(18,2)`")
	read := func(n *yaml.Node) ([]column.Column, form.Faults) {
		if n.Kind == yaml.ScalarNode {
			return pasted(n)
		}
		seen, types := column.Seen{Titles: titles}, column.Types{Titles: titles}
		readType := form.ScalarOf(form.AnyText, types.Parse, `write a type like bigint, string or "decimal(18,2)"`)
		readName := form.Scalar(func(name string) (string, error) { return name, seen.Add(name) }, "rename the column")
		return form.List(column.MaxColumns, func(n *yaml.Node) (c column.Column, faults form.Faults) {
			nullable := true
			faults = form.Record(n, example,
				form.Required("name", readName, &c.Name), form.Required("type", readType, &c.Type),
				form.Optional("nullable", form.Bool, &nullable), form.Optional("comment", form.AnyText, &c.Comment))
			c.NotNull = !nullable
			return c, faults
		}, func(c column.Column) string { return c.Name })(n)
	}
	write := func(c column.Column) *yaml.Node {
		row := form.Row("name", c.Name, "type", c.Type.String())
		if c.NotNull {
			form.Put(row, "nullable", form.Plain("false"))
		}
		if c.Comment != "" {
			form.Put(row, "comment", form.Word(c.Comment))
		}
		return row
	}
	c := notEmpty(listOf(asking.Columns, codec[column.Column]{example: example, write: write}, read))
	c.clone = column.Clone
	return c
}

// filled is free text that may not be blank.
func filled(read form.Reader[string], what string) form.Reader[string] {
	return func(n *yaml.Node) (string, form.Faults) {
		text, faults := read(n)
		if faults == nil && strings.TrimSpace(text) == "" {
			return "", form.Fail(n, what+" is required", "give one")
		}
		return text, faults
	}
}

func marker() codec[Marker] {
	const example = "{column: op, equals: D}"
	name := columnPath("op")
	return codec[Marker]{
		shape: asking.Marker, example: example,
		write: func(m Marker) *yaml.Node { return form.Row("column", m.Column, "equals", m.Equals) },
		read: func(n *yaml.Node) (m Marker, faults form.Faults) {
			faults = form.Record(n, example, form.Required("column", name.read, &m.Column), form.Required("equals", filled(form.Text, "a value"), &m.Equals))
			return m, faults
		},
	}
}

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

var actions = []option[Action]{{Upserts, "Changes rows, and may add some"}, {Inserts, "Only adds rows"}, {Erases, "Only removes rows"}}

// Actions lists what another writer may do.
func Actions() []Choice { return oneOf(actions...).choices }

func oneLine(text string) (string, error) {
	if strings.ContainsAny(text, "\n\t") {
		return "", errors.New("expected one line without tabs")
	}
	return text, nil
}

func otherWriters() codec[[]OtherWriter] {
	const example = "{name: backfill, does: upsert}"
	does, name := oneOf(actions...), form.Scalar(oneLine, "give a short name")
	read := func(n *yaml.Node) (w OtherWriter, faults form.Faults) {
		faults = form.Record(n, "["+example+"], or [] for none", form.Required("name", name, &w.Name), form.Required("does", does.read, &w.Does))
		return w, faults
	}
	write := func(w OtherWriter) *yaml.Node { return form.Row("name", w.Name, "does", string(w.Does)) }
	c := listOf(asking.Writers, codec[OtherWriter]{write: write}, form.List(form.MaxItems, read, func(w OtherWriter) string { return w.Name }))
	c.example = "[] for none, or [" + example + "]"
	return c
}

// overridable lists the decisions that overrides may set.
var overridable = []string{
	string(DecideWriter), string(DecideTableVersion), string(DecideTableType), string(DecideOperation), string(DecideIndex),
	string(DecideBuckets), string(DecideIndexFileGroups), string(DecideCompaction), string(DecideClustering),
	string(DecideConcurrency), string(DecideLock), string(DecideLookback), string(DecideMetaFields), string(DecideFileFormat),
	string(DecideLayout),
}

// Overridable reports whether the answers may override the decision.
func (name DecisionName) Overridable() bool { return slices.Contains(overridable, string(name)) }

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
