package jobplan

import "example.com/hudigen/generator/internal/design"

// Fence is how --erase and --expire outwait the batches that may not know of them, on a table that has a lock.
// A batch makes a file, then reads what is to stay out, and deletes the file after its commit. The task records what is to
// stay out, then lists the files. So the batch has read the new record, or the task sees the batch.
// The timeline cannot stand in for this, since a batch reads before it has an instant.
type Fence struct {
	// Prefix starts the name of a file in the table's directory, as a lease's does.
	Prefix string
	// A batch renews its file every RenewSeconds, and ends its job with Stalled once it has failed to for LapseSeconds.
	RenewSeconds, LapseSeconds int
	Stalled                    string
}

// FenceFor gives nil if nothing is removed, or if a lease keeps the writer away meanwhile.
func FenceFor(d *design.Design) *Fence {
	if !d.Purges() || d.Leased() {
		return nil
	}
	return &Fence{
		Prefix: ".hudigen-batch-", RenewSeconds: 5, LapseSeconds: 120, // after which Hudi too takes a writer for dead
		Stalled: "This run stalled for two minutes, so it stops: rows may have been erased or expired without its knowing. Start it again.",
	}
}

// FencesEachRound reports whether the job stays up, and so must let the fence pass between its batches.
func (j Job) FencesEachRound() bool { return j.Fence != nil && j.Continuous && j.Flow != Batch }
