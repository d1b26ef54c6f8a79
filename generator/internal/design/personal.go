package design

import (
	"slices"
	"strings"
)

// Personal names the columns that hold personal data.
func (d *Design) Personal() []string { return d.Workload.Table.Personal }

// IsPersonal reports whether a column is personal, or holds a field that is, or is a field of one that is.
func (d *Design) IsPersonal(name string) bool {
	name = strings.ToLower(name) + "."
	return slices.ContainsFunc(d.Personal(), func(personal string) bool {
		personal = strings.ToLower(personal) + "."
		return strings.HasPrefix(name, personal) || strings.HasPrefix(personal, name)
	})
}

// Erases reports whether the pipeline has --erase.
func (d *Design) Erases() bool { return len(d.Personal()) > 0 && d.Writer.OnSpark() }
