package jobplan

import "example.com/hudigen/generator/internal/design"

// Lease is how a job keeps other runs off a table that has no lock. Each run writes a file of its own
// and only then lists the others', so two never both find themselves alone. That takes no more of the
// storage than create, list and delete.
type Lease struct {
	// Prefix starts the name of a file in the table's directory. Hudi would take a folder there for a partition,
	// and .hoodie for a table that exists.
	Prefix                     string
	RenewSeconds, LapseSeconds int
	// Taken is why a run does not start, and Lost why it ends midway.
	Taken, Lost string
}

// LeaseFor gives the lease of a design's jobs, or nil if they take none.
func LeaseFor(d *design.Design) *Lease {
	if !d.Leased() {
		return nil
	}
	return lease("TABLE_PATH")
}

// StreamerLease gives the lease under which the streamer runs.
func StreamerLease(d *design.Design) *Lease {
	if d.FromEvents() { // whose two streamers have a table each
		return lease("this job's table")
	}
	return lease("TABLE_PATH")
}

func lease(table string) *Lease {
	return &Lease{
		Prefix: ".hudigen-writer-", RenewSeconds: 5, LapseSeconds: design.LeaseSeconds,
		Taken: "Another run is writing to " + table + ", so this one wrote nothing. Let it end, or stop it, and start again.",
		Lost:  "This run stalled and lost its lease on " + table + ", so it stops. Start it again if no other run has taken over.",
	}
}
