// Package review writes the text of a design-review pull request, for a reviewer
// with five minutes, and lays a new version over one that people have added to.
// The sentences are passages in blueprints/review.
package review

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/lineage/graph"
	q "example.com/hudigen/questionnaire"
)

const (
	// room is for our sections, in bytes. GitHub takes 65,536 characters, and the digests and people's additions need some.
	room = 48_000
	// mostListed bounds a list whose length follows the repository's or the table's size.
	mostListed = 20
	// mostTables bounds the rows of a database.
	mostTables = 100
)

// Version is a pipeline as one commit has it.
type Version struct {
	// One of these two is nil.
	D        *design.Design
	Database *design.Database
	Record   *record.Facts
}

// Headline gives the design in a few lines.
func (v *Version) Headline() []q.Figure {
	if v.Database != nil {
		return record.DatabaseHeadline(v.Database)
	}
	return record.Headline(v.D)
}

// Reasons gives each decision that bears on the table, with why.
func (v *Version) Reasons() []record.Reason {
	if v.Database != nil {
		return record.DatabaseReasons(v.Database)
	}
	return record.Reasons(v.D)
}

// Rows gives as many of a database's tables as there is room for, below their headings. With names, it gives only those.
func (v *Version) Rows(names []string) [][]string {
	rows := record.DatabaseRows(v.Database)
	kept := slices.DeleteFunc(rows[1:], func(row []string) bool { return names != nil && !slices.Contains(names, row[0]) })
	return rows[:1+min(len(kept), mostTables)]
}

// AllRows is Rows with no names.
func (v *Version) AllRows() [][]string { return v.Rows(nil) }

func (v *Version) given() q.Answers {
	if v.Database != nil {
		return v.Database.Given
	}
	return v.D.Given
}

// Pipeline is what a branch does to one pipeline.
type Pipeline struct {
	// Dir is its directory, and From the one that it has moved from, if it has.
	Dir, From string
	// Before is nil for a new pipeline, and After for a removed one.
	Before, After *Version
	// Unread says that Before, though there was one, could not be read.
	Unread  bool
	Changes []change.Change
	Columns []change.Group
	Tables  change.TableMoves
	// Link is the address of the decision record, if it has one.
	Link string
	// Stale lists the generated files that are not what the answers give.
	Stale  []string
	Breaks []graph.Break
}

// request is what the title and the body are made from.
type request struct {
	Names                 []string // of the pipelines
	OnlyAdds, OnlyRemoves bool
	// Decisions are those that change in the first pipeline. The one-way changes speak for the rest.
	Decisions []string

	Sections           string
	NoRoom, Uneventful []string // the directories of the pipelines that have no section
	OtherFiles         []string
}

// Write gives the text. others lists the changed files that belong to none of the pipelines.
func Write(pipelines []Pipeline, others []string) Text {
	r := request{OnlyAdds: true, OnlyRemoves: true, OtherFiles: others}
	for _, p := range pipelines {
		r.Names = append(r.Names, p.name())
		r.OnlyAdds = r.OnlyAdds && p.After != nil && p.Before == nil && !p.Unread
		r.OnlyRemoves = r.OnlyRemoves && p.After == nil
		switch section := passages().Text("pipeline", p); {
		case len(pipelines) > 1 && p.uneventful():
			r.Uneventful = append(r.Uneventful, p.Dir)
		case r.Sections == "":
			r.Sections = section
		case len(r.Sections)+len(section) > room:
			r.NoRoom = append(r.NoRoom, p.Dir)
		default:
			r.Sections += "\n\n" + section
		}
	}
	for _, c := range pipelines[0].Changes {
		if c.OneWay == pipelines[0].Changes[0].OneWay {
			r.Decisions = append(r.Decisions, c.Name)
		}
	}
	return Text{passages().Text("title", r), passages().Text("body", r)}
}

func (p Pipeline) uneventful() bool {
	return p.Before != nil && p.After != nil && p.From == "" && len(p.Stale)+len(p.Tables.Lines)+len(p.Changes)+len(p.Columns)+len(p.ChangedAnswers()) == 0
}

var notInName = regexp.MustCompile(`[^\w-]+`)

// name is a plain word, since a title has no way to escape a mention.
func (p Pipeline) name() string {
	v := cmp.Or(p.After, p.Before)
	if v == nil {
		return strings.Join(notInName.Split(path.Base(p.Dir), -1), "-")
	}
	return cmp.Or(v.given().Name, v.Record.Table.ShortName.Plain())
}

// RecordPath gives the decision record's place in the repository.
func (p Pipeline) RecordPath() string {
	return strings.TrimPrefix(p.Dir+"/", "./") + p.After.Record.Path()
}

// Unsettled gives what the design leaves unsettled, less what the earlier one, if there is one, did too.
func (p Pipeline) Unsettled() record.Unsettled {
	if p.Before == nil {
		return p.After.Record.Unsettled()
	}
	return p.After.Record.Unsettled().Less(p.Before.Record.Unsettled())
}

// ShownBreaks gives as many of the Breaks as there is room for.
func (p Pipeline) ShownBreaks() []graph.Break { return p.Breaks[:min(len(p.Breaks), mostListed)] }

// MoreBreaks counts the rest.
func (p Pipeline) MoreBreaks() int { return len(p.Breaks) - len(p.ShownBreaks()) }
