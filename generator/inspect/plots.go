package inspect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

// The classes of marks, which the page gives their colours.
const (
	first, second, pale, alarming = "first", "second", "pale", "alarming"
)

func (s *subject) plots() []plot {
	return []plot{s.plotTimes(), s.plotWork(), s.plotSizes(), s.plotPartitions(), s.plotTimeline()}
}

func (s *subject) plotTimes() plot {
	p := plot{Title: "Commit times", Caption: "No commit shows its time."}
	if len(s.timed) == 0 {
		return p
	}
	const width = 4
	var across scale
	across, p.Across = clock(s.timed[0].Began, s.timed[len(s.timed)-1].Began, width)
	columns, longest := map[int][]float64{}, 0.0
	for _, commit := range s.timed {
		x := across.at(moment(commit.Began)) / width * width
		columns[x], longest = append(columns[x], took(commit)), max(longest, took(commit))
	}
	p.Caption = "From the start of each of " + counted(len(s.timed), "commit") + " to its end, by the time in UTC."
	limit := limitSeconds(s.limits.CommitTime)
	const farAbove = 4
	if limit > farAbove*longest {
		p.Caption, limit = p.Caption+" The record's limit, "+about(seconds(limit))+", is far above.", 0
	}
	top, unit := max(longest, limit), time.Second
	for _, larger := range []time.Duration{time.Minute, time.Hour} {
		if top > farAbove*larger.Seconds() {
			unit = larger
		}
	}
	var up scale
	up, p.Up = upTo(top, unit.Seconds(), func(n float64) string { return about(seconds(n)) })
	if limit > 0 {
		p.Limit = &tick{plotHeight - up.at(limit), "the record's limit"}
	}
	for _, x := range slices.Sorted(maps.Keys(columns)) {
		times := spread(columns[x])
		if up.at(times.Max) > up.at(times.Median) {
			p.Marks, p.Legend = append(p.Marks, column(x, width-1, up.at(times.Max), pale)), []key{{first, "median"}, {pale, "slowest"}}
		}
		p.Marks = append(p.Marks, column(x, width-1, up.at(times.Median), first))
	}
	return p
}

func (s *subject) plotWork() plot {
	p := plot{Title: "Bytes written against rows changed", Caption: "No commit has changed a row."}
	commits := slices.DeleteFunc(slices.Clone(s.commits), func(i *live.Instant) bool { return i.Write == nil || changed(i.Write.Counts) == 0 })
	if len(commits) == 0 {
		return p
	}
	var rows, bytes []float64
	for _, commit := range commits {
		rows, bytes = append(rows, float64(changed(commit.Write.Counts))), append(bytes, float64(commit.Write.Bytes))
	}
	const dot, rowsBase, bytesBase = 6, 10, 4
	var across, up scale
	across, p.Across = powers(slices.Min(rows), slices.Max(rows), rowsBase, plotWidth, countLabel)
	up, p.Up = powers(slices.Min(bytes), slices.Max(bytes), bytesBase, plotHeight, sizeLabel)
	for i := range p.Up {
		p.Up[i].At = plotHeight - p.Up[i].At
	}
	drawn := map[mark]bool{}
	for i, commit := range commits {
		x, y := across.at(logTo(rowsBase, rows[i])), plotHeight-up.at(logTo(bytesBase, bytes[i]))
		class := words.Either(commit.Write.Rows > 2*changed(commit.Write.Counts), second, first)
		if cell := (mark{X: x / dot, Y: y / dot, Class: class}); !drawn[cell] {
			drawn[cell], p.Marks = true, append(p.Marks, mark{x - dot/2, y - dot/2, dot, dot, class + " dot"})
		}
	}
	p.Caption = "A dot is a commit, with the rows that it changed across. One at the top left writes much to change little."
	p.Legend = []key{{first, "mostly changed rows"}, {second, "mostly copied rows"}}
	return p
}

func (s *subject) plotSizes() plot {
	p := plot{Title: "File sizes", Caption: "The table has no files."}
	// The bands start at 1KB, and each is four times the last.
	const bands, base, firstPower = 12, 4, 5
	var counts [bands][2]float64
	most := 0.0
	add := func(kind int, file live.DataFile) {
		band := min(bands-1, max(0, int(logTo(base, float64(file.Bytes)))-firstPower))
		counts[band][kind]++
		most = max(most, counts[band][kind])
	}
	for _, partition := range s.Snapshot.Partitions {
		for _, g := range partition.Groups {
			if g.Base != nil {
				add(0, *g.Base)
			}
			for _, log := range g.Logs {
				add(1, log)
			}
		}
	}
	if most == 0 {
		return p
	}
	var up scale
	up, p.Up = upTo(most, 1, countLabel)
	const each = plotWidth / bands
	for band, kinds := range counts {
		if band%2 == 0 {
			p.Across = append(p.Across, tick{band * each, (q.KB << (2 * band)).String()})
		}
		for kind, n := range kinds {
			if n > 0 {
				p.Marks = append(p.Marks, column(band*each+2+kind*(each/2-1), each/2-2, up.at(n), []string{first, second}[kind]))
			}
		}
	}
	p.Caption, p.Legend = "How many files of the latest snapshot have each size.", []key{{first, "base files"}, {second, "log files"}}
	return p
}

func (s *subject) plotPartitions() plot {
	p := plot{Title: "Partition skew", Caption: "The table has fewer than two partitions."}
	if s.files.Partitions < 2 {
		return p
	}
	type sized struct {
		path  string
		bytes float64
	}
	var all []sized
	for _, partition := range s.Snapshot.Partitions {
		all = append(all, sized{partition.Path, float64(partitionBytes(partition))})
	}
	slices.SortStableFunc(all, func(a, b sized) int { return cmp.Compare(b.bytes, a.bytes) })
	const shown, percent = 8, 100
	across := scale{0, max(1, s.PartitionBytes.Max), percent}
	for _, partition := range all[:min(shown, len(all))] {
		p.Bars = append(p.Bars, bar{partition.path, sizeLabel(partition.bytes), first, across.at(partition.bytes)})
	}
	p.Bars = append(p.Bars, bar{"the median", sizeLabel(s.PartitionBytes.Median), pale, across.at(s.PartitionBytes.Median)})
	p.Caption = fmt.Sprintf("The largest of %s.", counted(len(all), "partition"))
	return p
}

func (s *subject) plotTimeline() plot {
	p := plot{Title: "Timeline", Caption: "The timeline is empty."}
	instants := pick(s.Timeline, func(i *live.Instant) bool { return !i.Began.IsZero() })
	if len(instants) == 0 {
		return p
	}
	var lanes []live.Action
	for _, i := range instants {
		if !slices.Contains(lanes, i.Action) {
			lanes = append(lanes, i.Action)
		}
	}
	const width, tallest = 3, 18
	var across scale
	across, p.Across = clock(instants[0].Began, instants[len(instants)-1].Began, width)
	each := plotHeight / len(lanes)
	height := min(tallest, each*2/3)
	for lane, action := range lanes {
		p.Up = append(p.Up, tick{lane*each + each/2, string(action)})
	}
	// Pending instants come last, so that nothing covers them.
	for _, class := range []string{first, alarming} {
		last := map[live.Action]int{}
		for _, i := range instants {
			if (i.State == live.Completed) != (class == first) {
				continue
			}
			x := across.at(moment(i.Began))
			if at, ok := last[i.Action]; ok && x <= p.Marks[at].X+p.Marks[at].W {
				p.Marks[at].W = max(p.Marks[at].W, x+width-p.Marks[at].X)
				continue
			}
			last[i.Action] = len(p.Marks)
			p.Marks = append(p.Marks, mark{x, p.Up[slices.Index(lanes, i.Action)].At - height/2, width, height, class})
		}
	}
	p.Caption, p.Legend = "When each of "+counted(len(instants), "instant")+" began, in UTC.", []key{{first, "completed"}, {alarming, "pending"}}
	return p
}
