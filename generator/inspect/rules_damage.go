package inspect

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

const metadataFolder = ".hoodie/metadata/"

const rebuildIt = "Stop the writers, and remove .hoodie/metadata with `metadata delete` in hudi-cli. The writer's next run builds it again."

const restoreIt = "Stop the writers, and restore it from the store's older versions or a backup. Failing that, roll the table back to a savepoint, or load it anew."

var damageRules = []rule{
	{
		finding.Error("timeline-damaged", "A file of the timeline cannot be decoded, or there are data files and no timeline. Hudi's readers and services fail on such a file. The rest of the table is still reported."),
		func(s *subject) *hit {
			damaged := s.Timeline.Damaged
			if s.Metadata != nil {
				damaged = slices.Concat(damaged, s.Metadata.Timeline.Damaged)
			}
			if files := s.Snapshot.Uncommitted.Files + s.files.BaseFiles + s.files.LogFiles; len(s.Timeline.Instants) == 0 && len(s.Writers.Markers) == 0 && files > 0 {
				return says("The timeline is empty, and the table has %s, whose rows no query sees. It has been removed, or a copy left it out.", counted(files, "data file")).mend(restoreIt)
			}
			if len(damaged) == 0 {
				return nil
			}
			return s.restore(damaged[0].Path, says("%s of the timeline cannot be decoded: %s (%s)%s. A full disk, a crash or a broken copy leaves such files.",
				counted(len(damaged), "file"), damaged[0].Path, damaged[0].Problem, andMore(len(damaged))))
		},
	},
	{
		finding.Error("file-missing", "A commit on the active timeline wrote a file of the latest snapshot, or of the metadata table, and the store lacks it. Queries fail, or miss its rows."),
		func(s *subject) *hit {
			lost := s.lost(true)
			if len(lost) == 0 {
				return nil
			}
			return s.restore(lost[0].Path, says("The store lacks %s of the snapshot: %s%s. A lifecycle rule, a removal by hand or an unfinished copy is the likely cause.",
				counted(len(lost), "file"), lost[0].Path, andMore(len(lost))))
		},
	},
	{
		finding.Error("file-truncated", "A file of the latest snapshot, or of the metadata table, is empty, or shorter than its commit says. Queries that reach it fail."),
		func(s *subject) *hit {
			lost := s.lost(false)
			if len(lost) == 0 {
				return nil
			}
			return s.restore(lost[0].Path, says("The snapshot has %s cut short: %s has %s%s%s. A full disk or a broken copy is the likely cause.", counted(len(lost), "file"),
				lost[0].Path, q.Bytes(lost[0].Bytes), words.Either(lost[0].Written > 0, " of "+q.Bytes(lost[0].Written).String(), ""), andMore(len(lost))))
		},
	},
	{
		finding.Error("archived-past-savepoint", "Archival has passed a savepoint, as hoodie.archive.beyond.savepoint allows. Spark then takes the files of the archived commits "+
			"for those of failed writes, and queries miss their rows. Table version 6 does not show it."),
		(*subject).archivedPastSavepoint,
	},
	{
		finding.Error("metadata-behind", "The metadata table lacks commits that the table has. Readers that list files through it miss their rows, and a record index misses their keys."),
		func(s *subject) *hit {
			unlisted := s.unlisted()
			if len(unlisted) == 0 {
				return nil
			}
			return says("The metadata table lacks %s, from %s on. It was removed or restored apart from the table, or a writer does not keep it.",
				counted(len(unlisted), "commit"), unlisted[0].ID).
				mend(rebuildIt).by(s.script())
		},
	},
}

// archivedPastSavepoint looks for a write that has stayed on the timeline while later ones have left it. It stays a while after its savepoint is dropped.
func (s *subject) archivedPastSavepoint() *hit {
	writes, archived := s.writes(), s.Timeline.Archive.Last
	if len(writes) == 0 || writes[0].ID >= archived || s.Snapshot.Uncommitted.Files == 0 {
		return nil
	}
	savepoints := pick(s.Timeline, completed(live.Savepoint))
	saved := func(w *live.Instant) bool {
		return slices.ContainsFunc(savepoints, func(savepoint *live.Instant) bool { return savepoint.ID == w.ID })
	}
	// Then archival is under way, or what it has taken is no write.
	if slices.ContainsFunc(writes[1:], func(w *live.Instant) bool { return w.ID <= archived && !saved(w) }) || !saved(writes[0]) && len(s.pending) > 0 {
		return nil
	}
	h := says("Commits after %s have been archived before it, and queries pass over %s of %s. It was kept by a savepoint, while a writer had hoodie.archive.beyond.savepoint on.",
		writes[0].ID, counted(s.Snapshot.Uncommitted.Files, "file"), q.Bytes(s.UncommittedBytes))
	const returns = "The rows come back once a later write archives that commit."
	if !saved(writes[0]) {
		return h.mend(returns).by(s.script())
	}
	h = s.dropSavepoint(writes[0].ID, "Drop the savepoint", h)
	h.fix += " " + returns
	return h
}

// restore adds the fix for a file. The metadata table holds nothing that cannot be worked out again.
func (s *subject) restore(path string, h *hit) *hit {
	if strings.HasPrefix(path, metadataFolder) {
		return h.mend(rebuildIt).by(s.script())
	}
	return h.mend(restoreIt)
}

// lost gives the files that are missing, or else those that are cut short, the table's own first.
func (s *subject) lost(missing bool) []live.Lost {
	lost := slices.Clone(s.Snapshot.Lost)
	if s.Metadata != nil {
		for _, l := range s.Metadata.Snapshot.Lost {
			// Hudi drops an index by removing its folder, as a restore does, and its commits still name the files.
			if index, _, _ := strings.Cut(strings.TrimPrefix(l.Path, metadataFolder), "/"); s.has(index) {
				lost = append(lost, l)
			}
		}
	}
	return slices.DeleteFunc(lost, func(l live.Lost) bool { return l.Missing != missing })
}
