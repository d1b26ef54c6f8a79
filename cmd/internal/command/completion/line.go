package completion

import (
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	q "example.com/hudigen/questionnaire"
)

// Request is the first argument when a completion script asks what may come next. The words typed so far follow
// it, the last of them unfinished. It is no command, so that those words never reach one.
const Request = "__complete"

// offer is what may stand at the cursor: paths, which the shell finds itself, or else words.
type offer struct {
	paths pathKind
	words []q.Choice
}

type pathKind string

const (
	anyPath     pathKind = "files"
	directories pathKind = "directories"
)

// PrintOffer gives the kind of path, if any, on the first line. Each further line has a word, a tab and its meaning.
// A word that ends in = or . is unfinished, and takes no space after it.
func PrintOffer(out io.Writer, all []command.Command, typed []string) error {
	if len(typed) == 0 {
		typed = []string{""}
	}
	current := typed[len(typed)-1]
	found := offerAfter(all, typed[:len(typed)-1], current)
	var text strings.Builder
	text.WriteString(string(found.paths) + "\n")
	for _, word := range found.words {
		if strings.HasPrefix(word.Value, current) {
			text.WriteString(word.Value + "\t" + strings.ReplaceAll(word.Means, "`", "") + "\n")
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func offerAfter(all []command.Command, before []string, current string) (found offer) {
	if len(before) == 0 || len(before) == 1 && before[0] == "help" {
		for _, cmd := range all {
			found.words = append(found.words, q.Choice{Value: cmd.Name, Means: cmd.Usage})
		}
		if len(before) == 0 {
			found.words = append(found.words, q.Choice{Value: "help", Means: "Show a command's flags and examples"}, helpFlag)
		}
		return found
	}
	cmd, err := command.Find(all, before[0])
	if err != nil {
		return offer{}
	}
	line := readLine(cmd, before[1:])
	isFlag := !line.flagsEnded && strings.HasPrefix(current, "-")
	switch name, value, joined := strings.Cut(current, "="); {
	case line.waiting != nil && !strings.HasPrefix(current, "--"):
		return flagValues(line.waiting, current)
	case isFlag && joined:
		if flag, err := command.FindFlag(cmd, name); err == nil {
			found = flagValues(flag, value)
			found.words = prefixed(name+"=", found.words, "")
		}
		return found
	case isFlag:
		return line.flagsLeft(cmd)
	case line.arguments == 0 && cmd.ArgsUsage != "", strings.Contains(cmd.ArgsUsage, "..."):
		return valuesOf(strings.Trim(cmd.ArgsUsage, "[.]"), current)
	case line.flagsEnded:
		return offer{}
	default:
		return line.flagsLeft(cmd)
	}
}

var helpFlag = q.Choice{Value: "--help", Means: "Show the help"}

// typedLine is what the finished words say. Unlike a call, it may hold mistakes.
type typedLine struct {
	given      []cli.DocGenerationFlag
	waiting    cli.DocGenerationFlag // the flag that still lacks its value
	arguments  int
	flagsEnded bool
}

func readLine(cmd *command.Command, words []string) (line typedLine) {
	for _, word := range words {
		isValue := line.waiting != nil && !strings.HasPrefix(word, "--")
		line.waiting = nil
		switch name, _, joined := strings.Cut(word, "="); {
		case isValue:
		case line.flagsEnded || word == "-" || !strings.HasPrefix(word, "-"):
			line.arguments++
		case word == "--":
			line.flagsEnded = true
		default:
			if flag, err := command.FindFlag(cmd, name); err == nil {
				line.given = append(line.given, flag)
				if flag.TakesValue() && !joined {
					line.waiting = flag
				}
			}
		}
	}
	return line
}

func (l typedLine) flagsLeft(cmd *command.Command) (found offer) {
	for _, flag := range cmd.Documented() {
		if command.Repeats(flag) || !slices.Contains(l.given, flag) {
			found.words = append(found.words, q.Choice{Value: command.FlagName(flag), Means: flag.GetUsage()})
		}
	}
	found.words = append(found.words, helpFlag)
	return found
}
