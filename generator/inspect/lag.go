package inspect

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/live"
)

// Lag is how far each kind of upkeep is behind, in commits.
type Lag struct {
	// Compaction counts from the first commit whose logs no compaction has planned for.
	Compaction int `json:"compaction"`
	// Cleaning counts from the first commit that superseded files which are still there.
	Cleaning int `json:"cleaning"`
	// Archival counts the commits on the active timeline, those of compaction and clustering too.
	Archival int `json:"archival"`
	// Metadata counts the commits that the metadata table lacks, and MetadataCompaction its own since it was compacted.
	Metadata           int `json:"metadata"`
	MetadataCompaction int `json:"metadata_compaction"`
}

func (s *subject) measureLag() {
	s.Lag = Lag{len(s.uncompacted()), len(s.uncleaned()), len(s.writes()), len(s.unlisted()), len(s.metadataUncompacted())}
}

// writes gives the completed instants that wrote data files.
func (s *subject) writes() []*live.Instant {
	return pick(s.Timeline, func(i *live.Instant) bool { return i.State == live.Completed && i.Action.Writes() })
}

func compacts(i *live.Instant) bool { return i.Action == live.Compaction }

func (s *subject) uncompacted() []*live.Instant {
	commits := since(s.commits, lastID(pick(s.Timeline, compacts)))
	first := slices.IndexFunc(commits, func(i *live.Instant) bool { return i.Write != nil && i.Write.LogFiles > 0 })
	if first < 0 || s.files.LogFiles == 0 {
		return nil
	}
	return commits[first:]
}

// uncleaned gives the commits since the first write whose forerunners the cleaner has not reached.
func (s *subject) uncleaned() []*live.Instant {
	if s.Snapshot.Superseded.Files == 0 {
		return nil
	}
	reached := ""
	for _, clean := range pick(s.Timeline, completed(live.Clean)) {
		if reached = clean.ID; clean.Cleaned != nil && clean.Cleaned.EarliestRetained != "" {
			reached = clean.Cleaned.EarliestRetained
		}
	}
	for _, i := range since(s.writes(), reached) {
		if w := i.Write; w != nil && (w.Replaced > 0 || w.BaseFiles > w.NewGroups) {
			return since(s.commits, i.ID)
		}
	}
	return nil
}

// unlisted gives the writes after the metadata table's last. Hudi commits there first, so a sound table has none.
func (s *subject) unlisted() []*live.Instant {
	// A restore takes the metadata table back first.
	if !s.has(hudi.FilesPartition) || slices.ContainsFunc(s.pending, func(i *live.Instant) bool { return i.Action == live.Restore }) {
		return nil
	}
	if s.Metadata == nil {
		return s.writes()
	}
	listed := pick(s.Metadata.Timeline, func(i *live.Instant) bool { return i.State == live.Completed && i.Action.Writes() })
	if len(listed) > 0 && listed[len(listed)-1].Began.IsZero() { // it has only been built, from all the files of that time
		return nil
	}
	return since(s.writes(), lastID(listed))
}

func (s *subject) metadataUncompacted() []*live.Instant {
	if s.Metadata == nil {
		return nil
	}
	return since(pick(s.Metadata.Timeline, completed(live.DeltaCommit)), lastID(pick(s.Metadata.Timeline, completed(live.Compaction))))
}
