package check

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
)

var syntaxRules = []Rule{
	fileMisread,
	{
		Kind: finding.ErrorOrWarning("properties-syntax",
			"Hudi reads properties with a parser of its own: only = or a space ends a key, only the first column starts a comment, and there are no escapes, continued lines or variables. "+
				"It is a warning where the line is only lost, or where something else may read or fill in the file first."),
		each: propertiesSyntax, spoils: true,
		cases: []check{
			func(j *job) *hit {
				i := slices.IndexFunc(j.Dropped, func(line config.Value) bool { return strings.HasPrefix(line.Text, hudi.Prefix) })
				if i < 0 {
					return nil
				}
				line := value{key: shownKey(j.Dropped[i].Text), at: j.Dropped[i].At}
				return line.says("Hudi skips a line that has no = and no space, so %s is not set.", line.key).mend("Write %s=VALUE.", line.key).mildIf(true)
			},
			func(j *job) *hit {
				i := slices.IndexFunc(j.Gaps, func(g config.Gap) bool { return g.Repeated })
				if i < 0 {
					return nil
				}
				return value{at: j.Gaps[i].At}.says("This includes a file for the second time, and Hudi stops at that.").mend("Include each file once.")
			},
		},
	},
	{
		Kind: finding.ErrorOrWarning("value-quoted",
			"In a properties file and in Spark SQL's SET, quotes are part of the value. It is a warning where the key takes any text."),
		spoils: true,
		each: func(j *job, s *setting) *hit {
			bare := s.value
			bare.text = strings.Trim(s.text, `'"`)
			if !s.known || len(s.text) != len(bare.text)+2 || s.text[0] != s.text[len(s.text)-1] || strings.ContainsAny(bare.text, `'"`) || s.open {
				return nil
			}
			return s.says("The quotes are part of the value, so Hudi gets %s for %s.", s.value, s.key).
				mend("Write %s=%s.", s.key, bare).mildIf(s.entry.Check(s.text) == nil || j.Is(config.Unknown))
		},
	},
}

func propertiesSyntax(j *job, s *setting) *hit {
	if s.route != config.PropertiesFile && s.route != config.HoodieConf {
		return nil
	}
	if _, meant := catalogue.Lookup(s.key); meant && s.key != s.name {
		return s.says("Only = ends a key here, so Hudi reads another key, and %s is not set.", s.key).mend("Write %s=VALUE.", s.key).mildIf(true)
	}
	query := strings.Contains(s.name, ".sql") || s.name == hudi.CloudOptions
	var h *hit
	switch {
	case !s.known:
		return nil
	case strings.Contains(s.text, " #") && !query && !hudi.IsSecret(s.name, ""):
		h = s.says("A # starts a comment only in the first column, so this one is part of the value of %s.", s.key).mend("Move the comment to a line of its own.")
	case strings.HasSuffix(s.text, `\`) && s.route == config.PropertiesFile:
		h = s.says("Hudi does not continue lines, so the value of %s ends at the backslash.", s.key).mend("Write the value on one line.")
	case strings.Contains(s.text, `\://`):
		h = s.says("Hudi has no escapes, so the backslash stays in the value of %s.", s.key).mend("Remove the backslash.")
	default:
		return nil
	}
	// A file that no job is seen to read may be for Java's parser.
	return h.mildIf(j.Is(config.Unknown) || s.open || s.entry.Check(s.text) == nil && !strings.HasSuffix(s.text, `\`))
}
