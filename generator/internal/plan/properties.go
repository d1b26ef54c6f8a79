package plan

import (
	"slices"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
)

// Properties is a properties file.
type Properties struct {
	About  string
	Groups []Group
	// Bound is listed in comments, after BoundAbout.
	BoundAbout string
	Bound      []settings.Bound
}

// Group is a part of such a file.
type Group struct {
	Title    string
	Remark   string
	Settings []settings.Setting
}

func groups(bundle settings.Bundle) []Group {
	return []Group{
		{"1. Durable table properties", "Fixed by the first commit. The decision record says what changing each would cost.", bundle.In(settings.Table)},
		{"2. Writer", "", bundle.In(settings.Writer)},
		{"3. Reader", "", bundle.In(settings.Reader)},
		{"4. Platform", "", bundle.In(settings.Platform)},
		{"5. Tuning", "", bundle.In(settings.Tuning)},
	}
}

func filledGroups(bundle settings.Bundle) []Group {
	return slices.DeleteFunc(groups(bundle), func(g Group) bool { return len(g.Settings) == 0 })
}

// At makes the file.
func (p Properties) At(path string) File {
	return File{Path: path, Template: "shared/bundle.properties", Data: p}
}

const setAtStart = "Set at each start, from the environment:"

// PropertiesFiles gives the table's settings and, if it has other writers, what each of them must set.
func (p *Pipeline) PropertiesFiles() []File {
	table := p.Design.FullName()
	main := Properties{About: "Hudi's settings for " + table + ".", Groups: groups(p.Settings), BoundAbout: setAtStart, Bound: p.Settings.Bound}
	main.Groups[settings.Reader].Remark = "Each query engine's own settings are in conf/readers/."
	if p.Design.Concurrency == design.SingleWriter {
		return []File{main.At(BundlePath)}
	}
	shared := p.Settings.Shared()
	return []File{main.At(BundlePath), Properties{
		About: "What every job that writes to " + table + " must set. One that lacks the lock keys can corrupt the table; " +
			"one that lacks the index or cleaning keys drops the index or the history.",
		Groups: filledGroups(shared), BoundAbout: "Each job sets these too, to the values that the pipeline has in that environment:", Bound: shared.Bound,
	}.At(AllWritersPath)}
}
