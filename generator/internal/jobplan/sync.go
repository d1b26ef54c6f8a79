package jobplan

// The places under a table's path by which a purge and XTable's sync keep out of each other's way.
const (
	owedFile   = ".hoodie/hudigen/purging"
	syncLeases = ".hoodie/hudigen/syncing"
)

// Sync is how the job that runs XTable keeps a second one, and a purge, off a table.
type Sync struct {
	Lease *Lease
	// Leases is the folder for that lease. Owed is the purge's file of that name.
	Leases, Owed string
}

// ForSync gives what is the same for every table.
func ForSync() Sync {
	own := lease("")
	own.Taken = "Another sync is running, so this one wrote nothing. Let it end, and start again."
	own.Lost = "This sync stalled and lost its lease, so it stops. Start it again."
	return Sync{Lease: own, Leases: syncLeases, Owed: owedFile}
}
