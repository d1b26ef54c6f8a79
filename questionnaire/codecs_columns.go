package questionnaire

import (
	"fmt"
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
