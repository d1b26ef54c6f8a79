// Package jsonschema is `hudigen json-schema`.
package jsonschema

import (
	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// Command is `hudigen json-schema`.
func Command(s *ui.Streams) command.Command {
	return command.Command{
		Command: &cli.Command{
			Name:        "json-schema",
			Usage:       "Print the JSON Schema of " + generator.AnswersPath + ", for editors",
			Description: "Prints a JSON Schema with which an editor completes and checks the keys and choices of " + generator.AnswersPath + ".",
			Action: func(c *cli.Context) error {
				if err := command.RefuseBeyond(c, 0); err != nil {
					return err
				}
				schema, err := q.JSONSchema()
				if err == nil {
					_, err = s.Out.File.Write(schema)
				}
				return err
			},
		},
		Examples: []string{"hudigen json-schema > hudigen.schema.json"},
	}
}
