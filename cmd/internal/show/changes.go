package show

import (
	"fmt"

	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/change"
)

// DescribeChange says which decision moves, and why.
func DescribeChange(c change.Change) string {
	return fmt.Sprintf("%s %s to %s, because %s", c.Subject(), c.From, c.To, c.Because)
}

// DescribeColumns says which columns change, and to what effect.
func DescribeColumns(c change.Group) string {
	return fmt.Sprintf("%s: %s. %s", c.Subject(), c.List(), c.Effect)
}

// WarnOfMoves tells someone who only looks at a design that regen would refuse it, or its columns.
func WarnOfMoves(out *ui.Printer, result *generator.Result) {
	for _, c := range result.Changes() {
		if c.OneWay {
			out.Message(ui.Wary, "one-way", DescribeChange(c)+". "+c.Cost+" `hudigen regen` needs --allow-rewrite for it.")
		}
	}
	for _, c := range result.BreakingColumns() {
		out.Message(ui.Wary, "breaking", DescribeColumns(c)+" `hudigen regen` needs --allow-rewrite for it.")
	}
}
