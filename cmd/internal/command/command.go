// Package command has what the commands share: their flags, the kinds of error and the exit codes. Each command is a package below it.
package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/questionnaire/suggest"
)

// Command is a subcommand, with the examples that its help shows: one at least.
type Command struct {
	*cli.Command
	Examples []string
}

// Find looks a command up by its name, and suggests the nearest if there is none.
func Find(all []Command, name string) (*Command, error) {
	if name == "--version" {
		name = "version"
	}
	var names []string
	for i, cmd := range all {
		if cmd.Name == name {
			return &all[i], nil
		}
		names = append(names, cmd.Name)
	}
	fix := "use one of " + strings.Join(names, ", ")
	if strings.HasPrefix(name, "-") {
		return nil, Misuse(fmt.Sprintf("%.80q comes before any command", name), "put the command first; "+fix)
	}
	if near := nearestCommand(name, names); near != "" {
		fix = fmt.Sprintf("did you mean `hudigen %s`?", near)
	}
	return nil, Misuse(fmt.Sprintf("there is no command %.80q", name), fix)
}

// nearestCommand also knows a name that is written out or cut short, as in regenerate or comp.
func nearestCommand(typed string, names []string) string {
	const shortest = 3 // or every word that starts like pr would mean it
	if near := suggest.Nearest(typed, names); near != "" {
		return near
	}
	for _, name := range names {
		if min(len(typed), len(name)) >= shortest && (strings.HasPrefix(typed, name) || strings.Contains(name, typed)) {
			return name
		}
	}
	return ""
}

// FindFlag looks one of the command's flags up as it was typed, and suggests the nearest if there is none.
func FindFlag(cmd *Command, typed string) (cli.DocGenerationFlag, error) {
	name := strings.TrimPrefix(typed[1:], "-")
	var names []string
	for _, flag := range cmd.Documented() {
		if slices.Contains(flag.Names(), name) {
			return flag, nil
		}
		names = append(names, flag.Names()[0])
	}
	fix := SeeHelp(cmd.Name)
	if near := suggest.Nearest(name, names); near != "" {
		fix = fmt.Sprintf("did you mean --%s?", near)
	}
	return nil, Misuse(fmt.Sprintf("`hudigen %s` has no flag %.80s", cmd.Name, typed), fix)
}

// Documented gives the flags, as the help and completion need them.
func (c *Command) Documented() (flags []cli.DocGenerationFlag) {
	for _, flag := range c.Flags {
		if documented, ok := flag.(cli.DocGenerationFlag); ok {
			flags = append(flags, documented)
		}
	}
	return flags
}

// FlagName gives the flag as it is typed.
func FlagName(flag cli.Flag) string { return "--" + flag.Names()[0] }

// Repeats reports whether the flag may be given more than once.
func Repeats(flag cli.Flag) bool {
	_, ok := flag.(*cli.StringSliceFlag)
	return ok
}

// Placeholder gives the name of a flag's value, which its usage holds in backquotes, or "".
func Placeholder(flag cli.DocGenerationFlag) string {
	_, rest, _ := strings.Cut(flag.GetUsage(), "`")
	name, _, _ := strings.Cut(rest, "`")
	return name
}

// OnlyArgument returns the command's one positional argument.
func OnlyArgument(c *cli.Context) (string, error) {
	if c.Args().First() == "" {
		return "", Misuse(fmt.Sprintf("`hudigen %s` needs a %s", c.Command.Name, c.Command.ArgsUsage), SeeHelp(c.Command.Name))
	}
	return c.Args().First(), RefuseBeyond(c, 1)
}

// RefuseBeyond refuses positional arguments after the first n.
func RefuseBeyond(c *cli.Context, n int) error {
	if c.NArg() <= n {
		return nil
	}
	return Misuse(fmt.Sprintf("%.80q is one argument too many", c.Args().Get(n)), "remove it, or quote a value that has spaces")
}

// SeeHelp is the fix that points to a command's help.
func SeeHelp(name string) string { return fmt.Sprintf("see `hudigen %s --help`", name) }
