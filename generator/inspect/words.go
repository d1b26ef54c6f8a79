package inspect

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// about gives a length of time in one unit, to two or three figures.
func about(d time.Duration) string {
	unit, name := time.Second, "s"
	switch {
	case d >= 2*design.Day:
		unit, name = design.Day, "d"
	case d >= 2*time.Hour:
		unit, name = time.Hour, "h"
	case d >= 2*time.Minute:
		unit, name = time.Minute, "m"
	}
	return strconv.FormatFloat(rounded(float64(d)/float64(unit)), 'f', -1, 64) + name
}

// rounded keeps one decimal of a small number, and none of a large one.
func rounded(n float64) float64 {
	if n >= 10 {
		return math.Round(n)
	}
	return math.Round(n*10) / 10
}

// twoFigures rounds an estimate.
func twoFigures(n float64) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 1, 64), 64)
	return n
}

func counted[N ~int | ~int64](n N, noun string) string { return words.Counted(q.Count(n), noun) }

// andMore follows the first of n things.
func andMore(n int) string {
	return words.Either(n > 1, fmt.Sprintf(", and %s more", q.Count(n-1)), "")
}

func oldestOf(n int) string {
	return words.Either(n > 1, fmt.Sprintf(", the oldest of %s", q.Count(n)), "")
}

// Summary gives the table in a line.
func (r *Report) Summary() string {
	if r.Version == 0 {
		return ""
	}
	s := r.Snapshot
	files := counted(s.BaseFiles, "base file") + words.Either(s.LogFiles > 0, " and "+counted(s.LogFiles, "log file"), "")
	text := fmt.Sprintf("%s, version %d. %s in %s", words.Capital(strings.ToLower(strings.ReplaceAll(r.Type, "_", "-"))), r.Version, s.Bytes(), files)
	if s.Partitions > 1 {
		text += ", in " + counted(s.Partitions, "partition")
	}
	text += ". " + counted(r.Measures.Commits, "commit") + " on the timeline"
	if !r.Measures.LastCommit.IsZero() {
		text += ", the last " + about(max(0, r.JudgedAt.Sub(r.Measures.LastCommit))) + " ago"
	}
	if n := len(r.Timeline.Pending); n > 0 {
		text += "; " + counted(n, "instant") + " pending"
	}
	return text + "."
}

// Verdict counts what was found, as in "1 error, 2 crossed conditions".
func (r *Report) Verdict() string {
	found := map[q.Severity]int{}
	for _, f := range r.Findings {
		found[f.Severity]++
	}
	var parts []string
	for i, n := range []int{found[q.Error], len(r.In(Crossed)), found[q.Warning], found[q.Note]} {
		if n > 0 {
			parts = append(parts, counted(n, []string{"error", "crossed condition", "warning", "note"}[i]))
		}
	}
	return words.Either(parts == nil, "healthy", strings.Join(parts, ", "))
}

// Figures gives the measures in words.
func (r *Report) Figures() (figures []q.Figure) {
	add := func(label, format string, values ...any) {
		figures = append(figures, q.Figure{Label: label, Value: fmt.Sprintf(format, values...)})
	}
	m := r.Measures
	if t := m.CommitSeconds; t != nil {
		add("Commit time", "%s as a rule, p95 %s", about(seconds(t.Median)), about(seconds(t.P95)))
	}
	if t := m.GapSeconds; t != nil {
		add("Between commits", "%s as a rule, %s at most", about(seconds(t.Median)), about(seconds(t.Max)))
	}
	if m.Commits > 0 {
		add("Rows changed", "%s inserted, %s updated, %s deleted", q.Count(m.Inserts), q.Count(m.Updates), q.Count(m.Deletes))
	}
	if m.RowErrors > 0 {
		add("Rows left out", "%s, which commits could not write", q.Count(m.RowErrors))
	}
	if m.WriteAmplification > 0 {
		add("Rows written", "%v for each that changed", rounded(m.WriteAmplification))
	}
	if g := m.Growth; g != nil && g.OverDays >= growthDays && g.RowsADay > 0 {
		add("Growth", "%s and %s a day", counted(int64(twoFigures(float64(g.RowsADay))), "row"), q.Bytes(g.BytesADay))
	}
	if p := m.PartitionBytes; p != nil && p.Count > 1 {
		add("Partition size", "%s as a rule, %s at most", q.Bytes(p.Median), q.Bytes(p.Max))
	}
	if r.Snapshot.LogFiles > 0 {
		add("Not compacted", "%s; up to %s in a group", counted(m.Lag.Compaction, "commit"), counted(int(m.GroupLogFiles.Max), "log file"))
	}
	if m.SupersededBytes > 0 {
		add("Not cleaned", "%s of older versions", q.Bytes(m.SupersededBytes))
	}
	return figures
}
