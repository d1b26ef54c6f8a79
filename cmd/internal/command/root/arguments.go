package root

import (
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/generator/hudi"
)

// call is a command line that has been checked against the commands.
type call struct {
	command *command.Command // nil when the overview is wanted
	help    bool
	// args has the flags first, since urfave/cli takes whatever follows a positional argument as another.
	args []string
}

func readCall(all []command.Command, args []string) (call, error) {
	help := false
	for len(args) > 0 && (args[0] == "help" || isHelp(args[0])) {
		help, args = true, args[1:]
	}
	if len(args) == 0 {
		return call{}, nil
	}
	cmd, err := command.Find(all, args[0])
	if err != nil {
		return call{}, err
	}
	flags := args[1:]
	if end := slices.Index(flags, "--"); end >= 0 {
		flags = flags[:end]
	}
	if help || slices.ContainsFunc(flags, isHelp) {
		return call{command: cmd, help: true}, nil
	}
	arranged, err := flagsFirst(cmd, args[1:])
	return call{command: cmd, args: arranged}, err
}

func isHelp(arg string) bool { return arg == "--help" || arg == "-h" }

func flagsFirst(cmd *command.Command, args []string) ([]string, error) {
	var flags, positional []string
	seen := map[string]bool{}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			positional = append(positional, args...)
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			positional = append(positional, arg)
			continue
		}
		typed, value, joined := strings.Cut(arg, "=")
		flag, err := command.FindFlag(cmd, typed)
		if err != nil {
			return nil, err
		}
		name := command.FlagName(flag)
		if seen[name] && flag.TakesValue() && !command.Repeats(flag) {
			return nil, command.Misuse(name+" is given twice", "give it once")
		}
		seen[name] = true
		if flag.TakesValue() {
			// A forgotten value must not swallow --dry-run.
			if !joined && len(args) > 0 && !strings.HasPrefix(args[0], "--") {
				value, args = args[0], args[1:]
			}
			if value == "" {
				return nil, command.Misuse(name+" needs a value", "write "+synopsis(flag))
			}
			arg = name + "=" + value
		}
		flags = append(flags, arg)
	}
	if slices.ContainsFunc(positional, func(arg string) bool { return strings.Contains(arg, "://") && hudi.MayBeSecret("", arg) }) { // any other refusal would print it
		return nil, command.Misuse("an argument is a URL with a password, and no flag stands before it", command.SeeHelp(cmd.Name))
	}
	return slices.Concat(flags, []string{"--"}, positional), nil
}
