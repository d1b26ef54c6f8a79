// Package releases is the table of the Hudi releases that hudigen designs for and judges by.
package releases

import (
	"slices"

	q "example.com/hudigen/questionnaire"
)

// The newest release, and the table version that it writes.
const (
	Latest             = q.Hudi120
	LatestTableVersion = 9
)

// Release is a row of the table.
type Release struct {
	Name q.Release
	// TableVersion is the highest that it knows.
	TableVersion int
	// Reader is its name in the answer reads.oldest_hudi.
	Reader q.ReaderRelease
	// Sparks are those that generated jobs can run on with its bundles, the oldest first.
	Sparks []string
}

// table runs from the oldest to the newest. A new row needs a choice of runtime.hudi, and a file of keys in catalogue/data.
var table = []Release{
	{q.Hudi0150, 6, q.Reads015, []string{"3.3", "3.4", "3.5"}},
	{q.Hudi102, 8, q.Reads10, []string{"3.3", "3.4", "3.5"}},
	{q.Hudi111, 9, q.Reads11, []string{"3.3", "3.4", "3.5", "4.0"}},
	{Latest, LatestTableVersion, q.Reads12, []string{"3.3", "3.4", "3.5", "4.0", "4.1"}},
}

// Names lists the releases, the oldest first.
func Names() (names []q.Release) {
	for _, r := range table {
		names = append(names, r.Name)
	}
	return names
}

// first gives the place of the oldest release that passes a test, or else that of the latest.
func first(passes func(Release) bool) int {
	if i := slices.IndexFunc(table, passes); i >= 0 {
		return i
	}
	return len(table) - 1
}

// Index gives a release's place among Names. A name that is not among them stands for the latest.
func Index(name q.Release) int { return first(func(r Release) bool { return r.Name == name }) }

// Of gives a release's row.
func Of(name q.Release) Release { return table[Index(name)] }

// Before reports whether one release is older than another.
func Before(one, other q.Release) bool { return Index(one) < Index(other) }

// FirstWriter gives the oldest release that knows a table version.
func FirstWriter(tableVersion int) Release {
	return table[first(func(r Release) bool { return r.TableVersion >= tableVersion })]
}

// FirstReader gives the oldest reader that opens a table version. Hudi 0.14, which has no row, opens what 0.15 does.
func FirstReader(tableVersion int) q.ReaderRelease {
	if tableVersion <= table[0].TableVersion {
		return q.Reads014
	}
	return FirstWriter(tableVersion).Reader
}

// ReadableVersion gives the highest table version that a reader opens. One that is not named stands for the latest.
func ReadableVersion(reader q.ReaderRelease) int {
	return table[first(func(r Release) bool { return reader != "" && r.Reader >= reader })].TableVersion
}
