package inspect

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/live"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

// Answer is one answer as the table shows it. Both values are as --set takes them.
type Answer struct {
	Key      q.Key  `json:"key"`
	Stated   string `json:"stated,omitempty"`
	Measured string `json:"measured"`
	// Stale means that the two are far enough apart to matter to a design.
	Stale bool `json:"stale"`
	// Held says why the update leaves a stale answer as it is.
	Held string `json:"held,omitempty"`
}

// Update brings the stale answers up to date.
type Update struct {
	Command string `json:"command"`
	// Changes are the decisions that it would change, and the warnings that it would raise.
	Changes []string `json:"changes"`
}

const (
	// growthDays is the least history from which three years are projected.
	growthDays = 1.0
	// enoughGaps show a cadence.
	enoughGaps = 5
	// staleFactor is how far an estimate may be off. The questions ask for no better.
	staleFactor = 2
	// headroom is how many times its size a table is taken to reach, however slowly it grows.
	headroom = 2
	// Below these, one size is as good as another.
	leastSize, leastRows = float64(q.GB), 1e6
)

// cadences are those to which a measured gap is rounded.
var cadences = []time.Duration{
	time.Second, 5 * time.Second, 10 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute, 10 * time.Minute,
	15 * time.Minute, 20 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour, 3 * time.Hour, 4 * time.Hour, 6 * time.Hour, 8 * time.Hour, 12 * time.Hour,
	design.Day, 2 * design.Day, 7 * design.Day, 14 * design.Day, 30 * design.Day,
}

func nearestCadence(gap time.Duration) time.Duration {
	distance := func(c time.Duration) float64 { return math.Abs(math.Log(float64(max(1, gap)) / float64(c))) }
	return slices.MinFunc(cadences, func(a, b time.Duration) int { return cmp.Compare(distance(a), distance(b)) })
}

func apart(a, b, least float64) bool {
	return max(a, b, least) > staleFactor*max(min(a, b), least)
}

func roughSize(bytes float64) string {
	unit := 1.0
	for bytes/unit >= float64(q.KB) {
		unit *= float64(q.KB)
	}
	return q.Bytes(math.Ceil(twoFigures(bytes/unit) * unit)).String()
}

func roughCount(n float64) string {
	return strings.ReplaceAll(q.Count(twoFigures(n)).String(), ",", "")
}

// workload gives the answers that the table shows. A projection comes before today's figure, which it must cover.
func (s *subject) workload() []Answer {
	answers := []Answer{}
	if len(s.commits) == 0 || s.differences() != nil { // another table says nothing of these answers
		return answers
	}
	var w q.Answers
	if s.pipeline != nil {
		w = s.pipeline.Design.Workload
	}
	add := func(key q.Key, measured string, stale bool) {
		a := Answer{Key: key, Measured: measured}
		if s.pipeline != nil {
			if s.pipeline.Design.Standings[key].Idle != "" {
				return
			}
			a.Stated, a.Stale = w.Text(key), stale
		}
		answers = append(answers, a)
	}
	// A table may grow faster than it has, so a projection is stale only if it is too low.
	project := func(key q.Key, now, daily, stated, least float64, text func(float64) string) {
		outgrown, then := stated > 0 && now > stated, now
		if s.Growth != nil && s.Growth.OverDays >= growthDays && len(s.commits) > enoughGaps {
			then += max(0, daily) * float64(design.Horizon/design.Day)
		} else if !outgrown {
			return
		}
		add(key, text(max(1, then, headroom*now)), outgrown || then > stated && apart(then, stated, least))
	}

	size, growth := float64(s.files.Bytes()), cmp.Or(s.Growth, &Growth{})
	project(q.KeySizeProjected, size, float64(growth.BytesADay), float64(w.Size.Projected), leastSize, roughSize)
	add(q.KeySizeNow, roughSize(size), apart(size, float64(w.Size.Now), leastSize))
	if s.Rows != nil {
		rows := float64(*s.Rows)
		project(q.KeySizeRecordsProjected, rows, float64(growth.RowsADay), float64(w.Size.RecordsProjected), leastRows, roughCount)
		add(q.KeySizeRecordsNow, roughCount(rows), apart(rows, float64(w.Size.RecordsNow), leastRows))
		if *s.Rows >= enoughRows*int64(max(1, s.files.FileGroups/enoughPlaces)) && s.BytesPerRow > 0 { // a smaller file is mostly its footer
			add(q.KeyRecordsBytes, strconv.FormatInt(s.BytesPerRow, 10), w.Records.Bytes > 0 && apart(s.rowBytes, float64(w.Records.Bytes), 1))
		}
	}
	// A database's tables share their cadence, and a quiet one does not show it.
	if gaps := s.GapSeconds; gaps != nil && gaps.Count >= enoughGaps && w.Ingest.At != q.Once && !w.InDatabase() {
		gap := seconds(gaps.Median)
		add(q.KeyIngestEvery, q.FormatDuration(nearestCadence(gap)), apart(float64(gap), float64(w.Ingest.Every), float64(time.Second)))
	}
	if s.UpdatesLand != "" {
		add(q.KeyRecordsUpdates, string(s.UpdatesLand), s.UpdatesLand != w.Records.Updates)
	}
	return answers
}

// Workload gives the answers that a table shows.
func Workload(t *live.Table) []Answer { return newSubject(t, t.ReadAt, nil).workload() }

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// adoption gives the command that makes a pipeline for a table. The role ends its name, since a directory of the table's own name is likely there.
func adoption(name, role, path string) string {
	const longest = 40
	name = notInName.ReplaceAllString(strings.ToLower(design.PlainName(name)), "-")
	name = strings.TrimLeft(name, "-")
	return fmt.Sprintf("hudigen new %s-%s --from %s", cmp.Or(strings.TrimRight(name[:min(len(name), longest)], "-"), "table"), role, shell.Word(path))
}
