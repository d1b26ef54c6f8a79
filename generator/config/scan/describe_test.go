package scan

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/config"
)

// describe gives a job as lines that tests can compare. ? marks an open value, and ~ one that holds sometimes.
func describe(job config.Job) string {
	var text strings.Builder
	show := func(v config.Value) string {
		return map[bool]string{true: "?"}[v.Open] + map[bool]string{true: "~"}[v.Sometimes] + v.Text
	}
	fmt.Fprintf(&text, "%s %s:%d", job.Role, job.At.File, job.At.Line)
	for _, fact := range [][2]string{
		{"database", show(job.Database)}, {"name", show(job.Name)}, {"path", show(job.Path)}, {"mode", show(job.SaveMode)},
		{"key", strings.Join(job.PrimaryKey, ",")}, {"by", strings.Join(job.PartitionedBy, ",")},
	} {
		if fact[1] != "" {
			fmt.Fprintf(&text, " %s=%s", fact[0], fact[1])
		}
	}
	for i, holds := range []bool{job.Launched, job.InBatches, job.InLoop, job.InThreads} {
		if holds {
			text.WriteString([]string{" launched", " batches", " loop", " threads"}[i])
		}
	}
	line := func(at config.Place, format string, args ...any) {
		file := map[bool]string{true: at.File + ":"}[at.File != job.At.File]
		fmt.Fprintf(&text, "\n  %s%d %s", file, at.Line, fmt.Sprintf(format, args...))
	}
	for _, s := range job.Flags {
		line(s.At, "%s %s", s.Key, show(s.Value))
	}
	for _, s := range job.Settings {
		line(s.At, "[%s] %s=%s", s.Route, strings.ReplaceAll(s.Key, bom, "<BOM>"), show(s.Value))
	}
	for _, c := range job.Columns {
		line(c.At, "column %s %s%s", c.Name, c.Type, map[bool]string{true: " required"}[c.NotNull])
	}
	for i, list := range [][]config.Value{job.Dropped, job.Jars, job.Statements} {
		for _, v := range list {
			line(v.At, "%s %s", []string{"dropped", "jar", "does"}[i], show(v))
		}
	}
	for _, gap := range job.Gaps {
		line(gap.At, "gap %s%s", gap.What, map[bool]string{true: " again"}[gap.Repeated])
	}
	return text.String() + "\n"
}
