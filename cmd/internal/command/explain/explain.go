// Package explain is `hudigen explain`.
package explain

import (
	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/explain"
)

// Command is `hudigen explain`.
func Command(s *ui.Streams) command.Command {
	return command.Command{
		Command: &cli.Command{
			Name: "explain", ArgsUsage: "WORD",
			Usage:       "Say what a finding, a decision, an answer or a Hudi key means",
			Description: "Explains WORD in plain words. For a word that it does not know, it gives the nearest names.",
			Action: func(c *cli.Context) error {
				word, err := command.OnlyArgument(c)
				if err != nil {
					return err
				}
				topics, err := explain.Lookup(word)
				for _, topic := range topics {
					printTopic(s.Out, topic)
				}
				return err
			},
		},
		Examples: []string{
			"hudigen explain partitions-too-small",
			"hudigen explain table_type",
			"hudigen explain records.ordering",
			"hudigen explain hoodie.index.type",
		},
	}
}

func printTopic(out *ui.Printer, topic explain.Topic) {
	out.Heading(topic.Name + ": " + topic.Kind)
	for _, text := range topic.Text {
		out.Paragraph(text)
	}
	var values, facts []ui.Pair
	for _, v := range topic.Values {
		values = append(values, ui.Pair{Label: v.Value, Text: v.Means})
	}
	for _, f := range topic.Facts {
		facts = append(facts, ui.Pair(f))
	}
	if values != nil {
		out.Heading("Values")
		out.Pairs(values)
	}
	if facts != nil {
		out.Heading("Facts")
		out.Pairs(facts)
	}
}
