package questionnaire

import (
	"fmt"
	"strings"
)

// describe gives an answer as a person would say it.
func describe(a Answers, q *question) string {
	var parts []string
	switch q.shape {
	case shapeText, shapeLongText:
		return q.write(&a, "").Value
	case shapeMarker:
		return a.Records.DeleteWhen.Column + " = " + a.Records.DeleteWhen.Equals
	case shapeColumns:
		const shown = 12
		rows := q.write(&a, "").Content
		for _, row := range rows[:min(shown, len(rows))] {
			parts = append(parts, row.Content[1].Value) // the name comes first
		}
		if len(rows) > shown {
			parts = append(parts, fmt.Sprintf("and %s more", Count(len(rows)-shown)))
		}
	case shapeScheme:
		for _, l := range a.Partition.By.Levels {
			parts = append(parts, l.describe())
		}
	case shapeWriters:
		for _, w := range a.Operations.OtherWriters {
			parts = append(parts, fmt.Sprintf("%s (%s)", w.Name, w.Does))
		}
	case shapeMany, shapeNames:
		for _, item := range q.write(&a, "").Content {
			parts = append(parts, item.Value)
		}
	}
	if parts == nil {
		return spoken(a.Text(q.key))
	}
	return strings.Join(parts, ", ")
}

func (l Level) describe() string {
	switch {
	case l.Grain == "":
		return fmt.Sprintf("%s (%s values)", l.Column, l.Values)
	case l.From != "":
		return fmt.Sprintf("%s (%s of %s)", l.Column, l.Grain, l.From)
	}
	return fmt.Sprintf("%s by %s", l.Column, l.Grain)
}

// spoken is a value as a person would say it.
func spoken(value string) string {
	if word, ok := map[string]string{"true": "yes", "false": "no", emptyList: "none", "0s": "0", "0 bytes": "0"}[value]; ok {
		return word
	}
	return value
}
