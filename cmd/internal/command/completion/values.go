package completion

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/generator/explain"
	q "example.com/hudigen/questionnaire"
)

func flagValues(flag cli.DocGenerationFlag, typed string) offer {
	if command.FlagName(flag) == "--example" { // its NAME is one of ours, where other flags take a new one
		return offer{words: bare(q.Examples())}
	}
	return valuesOf(command.Placeholder(flag), typed)
}

// valuesOf goes by the name that the help gives to an argument or to a flag's value.
func valuesOf(placeholder, typed string) offer {
	switch placeholder {
	case "FILE", "PATH":
		return offer{paths: anyPath}
	case "DIR":
		return offer{paths: directories}
	case "KEY=VALUE":
		return offer{words: settable(typed)}
	case "RELEASE":
		return offer{words: q.About(q.KeyRuntimeHudi).Choices}
	case "LEVEL":
		return offer{words: bare(command.LineageLevels)}
	case "SHELL":
		return offer{words: bare(shells)}
	case "WORD":
		return offer{words: explain.Names()}
	}
	return offer{}
}

var mapAnswers = []q.Key{q.KeyTableTags, q.KeyOverrides, q.KeyAccept, q.KeyProperties}

// settable completes KEY=VALUE a step at a time: the answer, the entry of a map, then the value.
func settable(typed string) (words []q.Choice) {
	if parts := strings.SplitN(typed, ".", 3); len(parts) == 3 && parts[0] == string(q.KeyTables) && !strings.Contains(parts[1], "=") {
		return prefixed(parts[0]+"."+parts[1]+".", settable(parts[2]), "")
	}
	if key, value, ok := strings.Cut(typed, "="); ok {
		about := q.About(q.Key(key))
		earlier := ""
		if about.Many {
			earlier = value[:strings.LastIndexAny(value, "[,")+1]
		}
		choices := slices.DeleteFunc(slices.Concat(about.Choices, explain.OverrideValues(q.Key(key))), func(c q.Choice) bool {
			return slices.Contains(strings.Split(strings.TrimPrefix(earlier, "["), ","), c.Value)
		})
		return prefixed(key+"="+earlier, choices, "")
	}
	for _, key := range q.Keys() {
		switch group := string(key.Entry("")); {
		case !slices.Contains(mapAnswers, key):
			words = append(words, q.Choice{Value: string(key) + "=", Means: q.About(key).Label})
		case strings.HasPrefix(typed, group):
			return prefixed(group, explain.Entries(key), "=")
		default:
			words = append(words, q.Choice{Value: group, Means: q.About(key).Label})
		}
	}
	return words
}

func bare(values []string) []q.Choice {
	words := make([]q.Choice, len(values))
	for i, value := range values {
		words[i].Value = value
	}
	return words
}

func prefixed(before string, words []q.Choice, after string) []q.Choice {
	whole := make([]q.Choice, len(words))
	for i, word := range words {
		whole[i] = q.Choice{Value: before + word.Value + after, Means: word.Means}
	}
	return whole
}
