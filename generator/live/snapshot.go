package live

// Snapshot is the files that a query of the table reads.
type Snapshot struct {
	// Partitions are those that hold a file group, in the order of their paths. A table without partitions has one, "".
	Partitions []Partition
	// Superseded files are older versions and replaced groups, which cleaning removes in time.
	Superseded Amount
	// Uncommitted files belong to writes that are running or have failed.
	Uncommitted Amount
	// Lost files belong to the snapshot, and are missing, empty or shorter than their commit says.
	Lost []Lost
}

// Amount is some files.
type Amount struct {
	Files int
	Bytes int64
}

// Partition is one folder of data files.
type Partition struct {
	Path string
	// Groups are in the order of their ids.
	Groups []FileGroup
}

// FileGroup is a group's latest slice. While a compaction is pending, it has the logs from both sides of it.
type FileGroup struct {
	ID string
	// Base is nil for a group that has only logs.
	Base *DataFile
	// Logs are oldest first. Change-data files are not among them.
	Logs []DataFile
	// Pending is the compaction or the clustering that is planned for the group, if any.
	Pending Action
}

// DataFile is a base file or a log file.
type DataFile struct {
	Name string
	// Instant is the one in its name. For a log file at table version 6, that is its base file's.
	Instant string
	Bytes   int64
	// Rows is what a base file holds, or what a log inserts. It is 0 once the commit that wrote it is archived.
	Rows int64
}

// Lost is a file that a commit wrote and that cannot be read, by its path below the table.
type Lost struct {
	Path, Instant string
	Missing       bool
	// Bytes is its size. Written is what the commit says, and 0 if that is archived.
	Bytes, Written int64
}

// Totals is a snapshot's or a partition's files, added up.
type Totals struct {
	Groups     int
	Base, Logs Amount
}

// Totals adds up the partition's files.
func (p Partition) Totals() Totals { return Snapshot{Partitions: []Partition{p}}.Totals() }

// Totals adds up the snapshot's files.
func (s Snapshot) Totals() (sum Totals) {
	for _, partition := range s.Partitions {
		sum.Groups += len(partition.Groups)
		for _, group := range partition.Groups {
			if group.Base != nil {
				sum.Base.Add(group.Base.Bytes)
			}
			for _, log := range group.Logs {
				sum.Logs.Add(log.Bytes)
			}
		}
	}
	return sum
}

// Add counts one more file.
func (a *Amount) Add(bytes int64) {
	a.Files++
	a.Bytes += bytes
}
