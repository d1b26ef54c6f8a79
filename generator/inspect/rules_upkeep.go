package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/live"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

const (
	// slack is the least lag beyond a service's trigger that is reported.
	slack = 5
	// manyPlans are more than a compactor that keeps up leaves pending.
	manyPlans = 10
	// manyLogs in a group slow every query, whatever the writer's settings are.
	manyLogs     = 100
	oldSavepoint = 7 * design.Day

	// Hudi's defaults.
	usualKeepMax        = 30
	usualMetadataRound  = 10
	usualIndexGroupSize = int64(q.GB)
)

// overdue is the lag from which a service that is due after so many commits counts as behind.
func overdue(trigger int64) int { return int(max(2*trigger, trigger+slack)) }

var upkeepRules = []rule{
	{
		finding.Warning("service-stuck", "A compaction, clustering, clean, rollback or restore has been pending for hours with no sign of life, or ten such plans wait. Hudi archives nothing past it."),
		(*subject).serviceStuck,
	},
	{
		finding.WarningOrNote("compaction-behind", "Logs have gone without a compaction plan for twice the commits that the writer allows. Each query merges them. "+
			"With unknown settings it is a note from 20 commits, and a warning from 100 logs in a file group."),
		func(s *subject) *hit {
			trigger := s.number(design.CommitsPerCompaction, hudi.CompactAfterCommits, hudi.FlinkCompactCommits)
			known := s.pipeline != nil && s.setting(hudi.CompactTrigger, hudi.FlinkCompactTrigger) == ""
			limit, cause := overdue(trigger), fmt.Sprintf("The design plans one after %d, so the writer runs with other settings.", trigger)
			if !known {
				limit, cause = int(s.limits.LogFiles), "The writer compacts seldom, or not at all."
			}
			if len(s.due(s.uncompacted())) < limit {
				return nil
			}
			h := says("No compaction has been planned for %s, and a file group has up to %s. %s", counted(s.Lag.Compaction, "commit"), counted(int(s.GroupLogFiles.Max), "log file"), cause).
				mildIf(!known && s.GroupLogFiles.Max < manyLogs)
			if s.pipeline != nil {
				return h.mend(ownSettings).by(s.script())
			}
			return h.mend("Look at the writer's settings. To catch up once, stop it and compact " + inSparkSQL).by(s.call("run_compaction", ", op => 'scheduleandexecute'"))
		},
	},
	{
		finding.WarningOrNote("cleaning-behind", "Older versions of files have outlived twice the history that the design keeps. "+
			"With unknown settings it is a note, raised after 20 commits if the timeline shows no clean at all."),
		(*subject).cleaningBehind,
	},
	{
		finding.Warning("archival-behind", "The active timeline holds a tenth more commits than the design keeps, or over 5,000 files. Every read and write lists it."),
		(*subject).archivalBehind,
	},
	{
		finding.Warning("savepoint-old", "A savepoint is over a week old. It keeps its files from the cleaner, and stops archival."),
		func(s *subject) *hit {
			age := func(i *live.Instant) time.Duration {
				return s.now.Sub(cmp.Or(cmp.Or(i.Saved, &live.Saved{}).At, i.Modified))
			}
			old := slices.DeleteFunc(pick(s.Timeline, completed(live.Savepoint)), func(i *live.Instant) bool { return age(i) <= oldSavepoint })
			if len(old) == 0 {
				return nil
			}
			return s.dropSavepoint(old[0].ID, "If nobody will go back to it, drop it",
				says("The savepoint %s is %s old%s. It was likely made before a change, and forgotten.", old[0].ID, about(age(old[0])), oldestOf(len(old))))
		},
	},
	{
		finding.WarningOrNote("metadata-uncompacted", "The metadata table has gone three times its usual commits without a compaction. Listing files slows down, and archival waits. "+
			"With no pipeline it is a note."),
		func(s *subject) *hit {
			const rounds = 3
			trigger := s.number(usualMetadataRound, hudi.MetadataCompactAfter)
			if len(s.due(s.metadataUncompacted())) < int(rounds*trigger) {
				return nil
			}
			return says("The metadata table has had %s since it was compacted, where %d is usual. %s", counted(s.Lag.MetadataCompaction, "commit"), trigger,
				cmp.Or(s.blocker(false), "The writer likely has another "+hudi.MetadataCompactAfter+".")).
				mend("Mend that. The writer's next run compacts the metadata table.").by(s.script()).mildIf(s.pipeline == nil)
		},
	},
	{
		finding.WarningOrNote("record-index-full", "A file group of the record index has reached 80% of the size that Hudi plans for. Their number is fixed, so look-ups slow down as it grows. "+
			"With no pipeline it is a note."),
		func(s *subject) *hit {
			limit := s.number(usualIndexGroupSize, hudi.RecordIndexGroupSize)
			index := s.RecordIndexBytes
			if index == nil || index.Max < float64(limit)*float64(s.limits.NearlyPercent)/100 {
				return nil
			}
			fix := "Drop the index, and build it again with a larger " + hudi.GlobalRecordIndexMin + "."
			if s.pipeline != nil {
				fix = "Override index_file_groups with a larger number; the regeneration gives the steps of the rebuild."
			}
			return says("The record index has %s, and the largest holds %s of the %s planned. The table has more rows than the index was sized for.",
				counted(index.Count, "file group"), q.Bytes(index.Max), q.Bytes(limit)).mend("%s", fix).mildIf(s.pipeline == nil)
		},
	},
}

// dropSavepoint adds a fix that starts with these words.
func (s *subject) dropSavepoint(id, lead string, h *hit) *hit {
	if s.pipeline != nil && s.pipeline.Design.Writer.OnSpark() {
		return h.mend("%s.", lead).by(s.script() + " --drop-savepoint " + id)
	}
	return h.mend("%s %s", lead, inSparkSQL).by(s.call("delete_savepoint", ", instant_time => "+sqltext.Literal(id)))
}

const ownSettings = "See that the deployed job is this pipeline's, and that EXTRA_PROPERTIES_FILE switches no service off. Its next run catches up."

// blocker names, in a sentence, the oldest instant that holds upkeep back.
func (s *subject) blocker(savepoints bool) string {
	for i := range s.Timeline.Instants {
		switch i := &s.Timeline.Instants[i]; {
		case i.State != live.Completed && s.stuck(i):
			return fmt.Sprintf("The pending %s %s holds it back.", i.Action, i.ID)
		case i.Action == live.Savepoint && savepoints:
			return "The savepoint " + i.ID + " holds it back."
		}
	}
	return ""
}

func (s *subject) serviceStuck() *hit {
	services := slices.DeleteFunc(slices.Clone(s.pending), func(i *live.Instant) bool { return i.Action.Ingests() })
	if len(services) < manyPlans {
		services = slices.DeleteFunc(services, func(i *live.Instant) bool { return !s.stuck(i) })
	}
	if len(services) == 0 {
		return nil
	}
	first := services[0]
	h := says("The %s %s has been %s for %s%s. ", first.Action, first.ID, first.State, about(s.age(first)), oldestOf(len(services)))
	if first.State == live.Requested {
		h.message += "It was planned, and nothing runs it."
	} else {
		h.message += "The job that ran it has died, often for lack of memory."
	}
	switch p := s.pipeline; {
	case compacts(first) && p != nil && p.Design.Compaction == design.Standalone:
		return h.mend("Run the compactor, and see that it is scheduled.").by(strings.Replace(p.Script, "bin/submit.sh", "bin/compact.sh", 1))
	case compacts(first) && p == nil:
		return h.mend("See that no job is at work on it, and run it " + inSparkSQL).by(s.call("run_compaction", ", op => 'run'"))
	case first.Action == live.Clustering && (p == nil || p.Design.Clustering == design.NoService):
		return h.mend("See that no job is at work on it, and run it " + inSparkSQL).by(s.call("run_clustering", ", op => 'execute', instants => "+sqltext.Literal(first.ID)))
	case first.Action == live.Restore, first.Action == live.Savepoint, first.Action == live.Indexing:
		return h.mend("Stop the writers, and run the job that began it again.")
	}
	return h.mend("Read the writer's log. Its next run takes this up again.").by(s.script())
}

func (s *subject) cleaningBehind() *hit {
	lag := s.due(s.uncleaned())
	known := s.pipeline != nil && !strings.EqualFold(s.setting(hudi.CleanAutomatic), "false")
	kept := "The timeline shows no clean, so the cleaner is off or keeps a long history."
	if known {
		r := s.pipeline.Design.Retention
		switch {
		case r.ByHours && (len(lag) <= slack || lag[len(lag)-slack].Began.Sub(lag[0].Began) < 2*time.Duration(r.Hours())*time.Hour):
			return nil
		case !r.ByHours && len(lag) < overdue(s.retainedCommits()):
			return nil
		}
		kept = "The design keeps " + q.FormatDuration(r.Lookback) + ", so the writer runs with other settings."
	} else if len(lag) < overdue(design.DefaultRetainedCommits) || len(pick(s.Timeline, completed(live.Clean))) > 0 {
		return nil
	}
	return s.unblock(says("%s in %s of older versions have waited for the cleaner for up to %s. %s", q.Bytes(s.SupersededBytes), counted(s.Snapshot.Superseded.Files, "file"),
		counted(s.Lag.Cleaning, "commit"), cmp.Or(s.blocker(true), kept))).mildIf(!known)
}

func (s *subject) retainedCommits() int64 {
	if r := s.pipeline.Design.Retention; !r.HudiDefaults {
		return r.Commits
	}
	return design.DefaultRetainedCommits
}

// unblock adds the fix for cleaning and archival, which every write tries again.
func (s *subject) unblock(h *hit) *hit {
	switch {
	case s.blocker(true) != "":
		return h.mend("Finish or remove that instant. The writer's next run catches up.").by(s.script())
	case s.pipeline == nil:
		return h.mend("Look at the writer's %s and %s, and at the history that it keeps.", hudi.CleanAutomatic, hudi.ArchiveAutomatic)
	}
	return h.mend(ownSettings).by(s.script())
}

func (s *subject) archivalBehind() *hit {
	cause := "Archival is off, or the history that is kept is too long for this cadence."
	behind := q.Count(s.Timeline.Files) > s.limits.TimelineEntries
	if writes := s.due(s.writes()); s.pipeline != nil && len(writes) > 0 && !strings.EqualFold(s.setting(hudi.ArchiveAutomatic), "false") {
		r, kept := s.pipeline.Design.Retention, int64(usualKeepMax)
		if !r.HudiDefaults {
			kept = r.KeepMax
		}
		if r.ByHours { // Hudi archives nothing that the cleaner still keeps
			within := after(writes, writes[len(writes)-1].Began.Add(-time.Duration(r.Hours())*time.Hour))
			kept = max(kept, int64(len(within))+r.KeepMax-r.KeepMin)
		}
		// A fresh savepoint stops archival on purpose, and savepoint-old tells of an old one.
		if int64(len(writes)) > kept+max(slack, kept/10) && len(pick(s.Timeline, completed(live.Savepoint))) == 0 {
			behind, cause = true, fmt.Sprintf("The design keeps %s at most, so archival is off, or waits for the cleaner or the metadata table.", q.Count(kept))
		}
	}
	if !behind {
		return nil
	}
	return s.unblock(says("The active timeline has %s, in %s. %s", counted(s.Lag.Archival, "commit"), counted(s.Timeline.Files, "file"), cmp.Or(s.blocker(true), cause)))
}
