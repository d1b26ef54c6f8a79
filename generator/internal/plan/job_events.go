package plan

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/sizing"
)

// Events lists the files that a source announces, in a table from which the writer reads.
const Events Role = "events"

// Its script and its settings.
const (
	EventsPath       = "bin/events.sh"
	EventsBundlePath = "conf/events.properties"
)

var eventsJob = jobKind{needed: (*design.Design).FromEvents, build: buildEvents}

func buildEvents(p *Pipeline) *Job {
	d := p.Design
	s := p.onSpark(EventsPath, d.FullName()+"_events", "Lists the announced files in a table of their own, from which "+SubmitPath+" reads.", sizing.Smallest(d))
	notifications := d.Source().Notifications
	s.Design = []Argument{
		flag(hudi.FlagTable, d.Workload.Table.Name+"_events"),
		flag(hudi.FlagTableType, string(design.CopyOnWrite)),
		flag(hudi.FlagOperation, strings.ToUpper(string(design.Upsert))),
		flag(hudi.FlagOrdering, notifications.Ordering),
		flag(hudi.FlagSource, notifications.Class),
		// Notifications are acknowledged only by a commit, and new ones may leave the checkpoint as it was.
		{Flag: hudi.FlagAlwaysCommit},
	}
	bundle := settings.Events(d)
	s.stream(d, d.EventsPathVariable(), EventsBundlePath, bundle)
	s.Entry = leasedStreamerPath // its table never has a lock
	properties := Properties{
		About: "Hudi's settings for the table that lists the files of " + d.FullName() + ".", Groups: filledGroups(bundle),
		BoundAbout: setAtStart, Bound: bundle.Bound,
	}
	return &Job{
		Role: Events, Script: s, StaysUp: d.Continuous(), Files: append(p.startFiles(p.scriptView(s)), properties.At(EventsBundlePath)),
		Listing: Listing{Command: EventsPath, Does: "list the announced files", Starts: "the job that lists the announced files"},
	}
}
