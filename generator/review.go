package generator

import (
	"slices"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/lineage/graph"
	"example.com/hudigen/generator/review"
)

// Proposal is what a branch does to one pipeline.
type Proposal struct {
	// Dir is its directory in the repository, and From the one that it has moved from, if it has.
	Dir, From string
	// Before is nil for a new pipeline, and After for a removed one. After must render.
	Before, After *Result
	// Unread says that there was a Before, which could not be derived.
	Unread bool
	// RecordLink is the address of the decision record, or empty.
	RecordLink string
	// Stale is what the function of that name gave.
	Stale []string
	// Breaks lists what other pipelines read of the columns that it removes or retypes.
	Breaks []graph.Break
}

// Review writes the pull request for at least one proposal. others lists the branch's changed files that belong to none.
func Review(proposals []Proposal, others []string) review.Text {
	pipelines := make([]review.Pipeline, len(proposals))
	for i, p := range proposals {
		if p.Before != nil && (len(p.Before.Unsupported) > 0 || p.After != nil && p.Before.given().IsDatabase() != p.After.given().IsDatabase()) {
			p.Before, p.Unread = nil, true
		}
		pipelines[i] = review.Pipeline{
			Dir: p.Dir, From: p.From, Before: p.Before.version(), After: p.After.version(), Unread: p.Unread, Link: p.RecordLink, Stale: p.Stale, Breaks: p.Breaks,
		}
		if p.Before != nil && p.After != nil {
			p.Before.compare(p.After, &pipelines[i])
		}
	}
	return review.Write(pipelines, others)
}

// compare goes by the lock as far as that tells, as it has the design that runs.
// Its answers may give another: under a newer hudigen, or if they were merged without a regen.
func (r *Result) compare(next *Result, into *review.Pipeline) {
	if r.database == nil {
		decisions, columns := r.design.Past(), r.design.Past()
		if r.lock != nil {
			if decisions = &r.lock.Past; decisions.Columns != nil {
				columns = decisions
			}
		}
		into.Changes, into.Columns = change.Between(decisions, next.design), change.Columns(columns, next.design)
		return
	}
	held := r.lock
	if held == nil {
		held = new(lock.NewDatabase(r.database))
	}
	var both []change.Comparison
	locks, _ := held.Split(next.given().Tables)
	for i, own := range locks {
		if own != nil {
			both = append(both, change.Comparison{Before: &own.Past, After: next.Tables[i].design})
		}
	}
	into.Changes, into.Columns, into.Tables = change.Decisions(both), change.AllColumns(both), change.Tables(held.Followed(), both, next.database)
}

func (r *Result) version() *review.Version {
	switch {
	case r == nil:
		return nil
	case r.database != nil:
		return &review.Version{Database: r.database, Record: record.ForDatabase(r.wholePlan(), r.Findings)}
	}
	return &review.Version{D: r.design, Record: record.For(r.pipeline())}
}

// Stale lists the generated files that are missing from found, or differ there by more than line ends and ticks.
func Stale(rendered []File, found map[string][]byte) (paths []string) {
	for _, f := range rendered {
		if data, ok := found[f.Path]; !f.Users && (!ok || lock.Digest(f.Path, data) != lock.Digest(f.Path, f.Data)) {
			paths = append(paths, f.Path)
		}
	}
	if len(paths) > 1 { // the lock follows the others, and is no news beside them
		paths = slices.DeleteFunc(paths, func(path string) bool { return path == LockPath })
	}
	return paths
}
