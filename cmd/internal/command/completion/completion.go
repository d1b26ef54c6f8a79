// Package completion is `hudigen completion`.
package completion

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
)

var shells = []string{"bash", "zsh", "fish"}

//go:embed scripts/hudigen.*
var completionScripts embed.FS

// Command is `hudigen completion`.
func Command(s *ui.Streams) command.Command {
	return command.Command{
		Command: &cli.Command{
			Name: "completion", ArgsUsage: "SHELL",
			Usage: "Print the script that completes hudigen in a shell",
			Description: "SHELL is one of " + strings.Join(shells, ", ") + ". With the script loaded, Tab completes commands, flags, paths, " +
				"the keys and choices of --set, and the words of explain.\n" +
				"To load it in every shell, put the line for yours in its start-up file: in zsh, after compinit.",
			Action: func(c *cli.Context) error {
				shell, err := command.OnlyArgument(c)
				if err != nil {
					return err
				}
				script, err := completionScript(shell)
				if err == nil {
					_, err = s.Out.File.Write(script)
				}
				return err
			},
		},
		Examples: []string{
			`eval "$(hudigen completion bash)"`,
			`eval "$(hudigen completion zsh)"`,
			"hudigen completion fish | source",
		},
	}
}

func completionScript(shell string) ([]byte, error) {
	if name := strings.ToLower(shell); slices.Contains(shells, name) {
		return completionScripts.ReadFile("scripts/hudigen." + name)
	}
	return nil, command.Misuse(fmt.Sprintf("there is no completion for %.80q", shell), "use one of "+strings.Join(shells, ", "))
}
