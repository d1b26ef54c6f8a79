package catalogue

import (
	"slices"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

// Outcome says how a key stands in a release.
type Outcome int

// The outcomes.
const (
	Unknown      Outcome = iota // no release has the key
	Current                     // this release has it, under this name
	Renamed                     // this release still reads it, as an old name of Fate.Name
	Removed                     // an earlier release had it, and Fate.Release is the first without it
	AddedLater                  // Fate.Release is the first that has it
	RenamedLater                // this release calls it Fate.Name, and Fate.Release is the first to read this name
)

// Fate is what became of a key, as seen from one release.
type Fate struct {
	Outcome Outcome
	// Name is what this release calls the setting, or "" if it has no such setting.
	Name string
	// Release is the first with a catalogue that shows the change, which may have come
	// in a release before it that has no catalogue. It is "" for Unknown and Current.
	Release q.Release
}

// Fate compares a key's standing in this release with that in the others.
func (c *Catalogue) Fate(name string) Fate {
	at := releases.Index(c.Release)
	if e, ok := c.Lookup(name); ok {
		if e.Name == name {
			return Fate{Outcome: Current, Name: name}
		}
		first := slices.IndexFunc(catalogues, func(other *Catalogue) bool {
			then, _ := other.Lookup(name)
			return then.Name == e.Name
		})
		return Fate{Renamed, e.Name, catalogues[first].Release}
	}
	for _, later := range catalogues[at+1:] {
		if e, ok := later.Lookup(name); ok {
			if own := c.nameOf(e); own != "" {
				return Fate{RenamedLater, own, later.Release}
			}
			return Fate{Outcome: AddedLater, Release: later.Release}
		}
	}
	for i, earlier := range slices.Backward(catalogues[:at]) {
		if e, ok := earlier.Lookup(name); ok {
			return Fate{Removed, c.nameOf(e), catalogues[i+1].Release}
		}
	}
	return Fate{}
}

// nameOf gives this release's name for another release's entry, or "".
func (c *Catalogue) nameOf(other Entry) string {
	for _, spelling := range append([]string{other.Name}, other.Aliases...) {
		if e, ok := c.Lookup(spelling); ok {
			return e.Name
		}
	}
	return ""
}
