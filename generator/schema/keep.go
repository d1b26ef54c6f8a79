package schema

import (
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
)

// keep takes from a pipeline's columns what the file does not tell: a comment that it lacks, the
// type for which we chose a stand-in and, as a sample proves little, any type that its values fit.
func (t *table) keep(stored []column.Column) {
	guessed := map[string]bool{}
	for _, s := range t.standIns {
		guessed[strings.Join(s.path, ".")] = true
	}
	taken := map[string]string{}
	t.keepFields(t.columns, stored, "", func(path string, read, stored column.Type) bool {
		if guessed[path] && read.Element == nil && read.Fields == nil {
			taken[path] = stored.String() + ", as the pipeline has it"
			return true
		}
		return t.sample && fits(read.Kind, stored.Kind)
	})
	for i, s := range t.standIns {
		if kept, ok := taken[strings.Join(s.path, ".")]; ok {
			t.standIns[i].taken = kept
		}
	}
}

func (t *table) keepFields(read, stored []column.Column, within string, stays func(path string, read, stored column.Type) bool) {
	byName := make(map[string]column.Column, len(stored))
	for _, c := range stored {
		byName[c.Name] = c
	}
	for i := range read {
		c := &read[i]
		old, ok := byName[c.Name]
		if !ok {
			continue
		}
		if c.Comment == "" {
			c.Comment = old.Comment
		}
		if t.sample {
			c.NotNull = old.NotNull
		}
		now, was := &c.Type, old.Type
		for now.Element != nil && now.Kind == was.Kind {
			now, was = now.Element, *was.Element
		}
		if stays(within+c.Name, *now, was) {
			*now = was
		} else {
			t.keepFields(now.Fields, was.Fields, within+c.Name+".", stays)
		}
	}
}

// fits reports whether values from which we infer one kind may well be of another.
func fits(inferred, stored column.Kind) bool {
	return slices.Contains(map[column.Kind][]column.Kind{
		column.BigInt:    {column.TinyInt, column.SmallInt, column.Int, column.Float, column.Double, column.Decimal, column.String},
		column.Double:    {column.Float, column.Decimal, column.String},
		column.Decimal:   {column.Double, column.String},
		column.Boolean:   {column.String},
		column.Date:      {column.String},
		column.Timestamp: {column.TimestampNTZ, column.String},
		column.String:    {column.Binary},
		column.Struct:    {column.Map},
		column.Map:       {column.Struct},
	}[inferred], stored)
}
