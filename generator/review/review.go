// Package review writes the text of a design-review pull request, for a reviewer
// with five minutes, and lays a new version over one that people have added to.
package review

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/lineage/graph"
)

const (
	// room is for our sections, in bytes. GitHub takes 65,536 characters, and the digests and people's additions need some.
	room = 48_000
	// mostNamed is how many names a title or a sentence lists before it counts the rest.
	mostNamed = 3
)

// Version is a pipeline as one commit has it.
type Version struct {
	D      *design.Design
	Record record.Excerpts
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
	// Link is the address of the decision record, if it has one.
	Link string
	// Stale lists the generated files that are not what the answers give.
	Stale  []string
	Breaks []graph.Break
}

// Write gives the text. others lists the changed files that belong to none of the pipelines.
func Write(pipelines []Pipeline, others []string) Text {
	var body page
	var plain, rest []string
	for _, p := range pipelines {
		section := append(p.section(), p.readers()...)
		switch {
		case len(pipelines) > 1 && p.uneventful():
			plain = append(plain, markdown.Code(p.Dir))
		case len(body) > 0 && len(body.String())+len(section.String()) > room:
			rest = append(rest, markdown.Code(p.Dir))
		default:
			body = append(body, section...)
		}
	}
	var also []string
	if len(rest) > 0 {
		also = append(also, fmt.Sprintf("- **There is no room here for %s,** whose decision records need a review too: %s.", counted(len(rest), "more pipeline"), some(rest, mostListed)))
	}
	if len(plain) > 0 {
		also = append(also, fmt.Sprintf("- %s with the same answers and design as before, and other files: %s.", counted(len(plain), "pipeline"), some(plain, mostListed)))
	}
	if len(others) > 0 {
		also = append(also, fmt.Sprintf("- %s that this text does not describe: %s.", counted(len(others), "changed file"), some(codes(others), mostNamed)))
	}
	body.under("## Also on this branch", also...)
	return Text{title(pipelines), body.String()}
}

func (p Pipeline) section() page {
	switch {
	case p.After == nil:
		return p.removal()
	case p.Before == nil:
		return p.whole()
	}
	return p.difference()
}

func (p Pipeline) uneventful() bool {
	return p.Before != nil && p.After != nil && p.From == "" && len(p.Stale)+len(p.Changes)+len(p.Columns)+len(changedAnswers(p.Before.D, p.After.D)) == 0
}

var notInName = regexp.MustCompile(`[^\w-]+`)

// name is a plain word, since a title has no way to escape a mention.
func (p Pipeline) name() string {
	v := cmp.Or(p.After, p.Before)
	if v == nil {
		return strings.Join(notInName.Split(path.Base(p.Dir), -1), "-")
	}
	return cmp.Or(v.D.W.Name, v.D.W.Table.Name)
}

func title(pipelines []Pipeline) string {
	verbs, names := map[string]bool{}, []string{}
	verb := ""
	for _, p := range pipelines {
		switch {
		case p.After == nil:
			verb = "Remove"
		case p.Before == nil && !p.Unread:
			verb = "Add"
		default:
			verb = "Update"
		}
		verbs[verb], names = true, append(names, p.name())
	}
	if len(verbs) > 1 {
		verb = "Update"
	}
	if len(pipelines) > 1 {
		return verb + " the pipelines " + some(names, mostNamed)
	}
	// The one-way changes come first, and speak for the rest.
	var changed []string
	for _, c := range pipelines[0].Changes {
		if c.OneWay == pipelines[0].Changes[0].OneWay {
			changed = append(changed, c.Name)
		}
	}
	if len(changed) > 0 {
		return "Change the " + some(changed, mostNamed) + " of " + names[0]
	}
	return verb + " the " + names[0] + " pipeline"
}

// opening starts a pipeline's section.
func (p Pipeline) opening(what string) page {
	body := page{"## " + markdown.Code(p.Dir) + ": " + what}
	if len(p.Stale) > 0 {
		body.add(fmt.Sprintf("> **The generated files do not match the design below.** `hudigen regen` would change %s.", some(codes(p.Stale), mostNamed)))
	}
	return body
}

// recordLink names the decision record, as a link where there is one.
func (p Pipeline) recordLink() string {
	if p.Link == "" {
		return "The decision record, " + markdown.Code(strings.TrimPrefix(p.Dir+"/", "./")+record.Path(p.After.D)) + ","
	}
	return "[The decision record](" + strings.NewReplacer("(", "%28", ")", "%29").Replace(p.Link) + ")"
}

func (p Pipeline) removal() page {
	what := "the table"
	if p.Before != nil {
		what = p.Before.Record.Table
	}
	body := p.opening("removed")
	body.add("Merging this deletes the pipeline's files. It stops no job and deletes no data.")
	body.add(emptyBox + "The writer is stopped or replaced, and those who read " + what + " have been told.")
	return body
}
