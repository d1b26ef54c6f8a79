package inspect

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/record"
	"example.com/hudigen/generator/live"
	q "example.com/hudigen/questionnaire"
)

// Measures is what the snapshot and the active timeline show, with no judgement. What cannot be measured is nil or empty.
type Measures struct {
	// Commits counts those of writers, and not of table services.
	Commits    int       `json:"commits"`
	LastCommit time.Time `json:"last_commit,omitzero"`
	// The latest commits' times, and the gaps between their starts.
	CommitSeconds *Spread `json:"commit_seconds,omitempty"`
	GapSeconds    *Spread `json:"gap_seconds,omitempty"`

	// Rows is an estimate, which leaves out what logs add to a base file.
	Rows        *int64 `json:"rows,omitempty"`
	BytesPerRow int64  `json:"bytes_per_row,omitempty"`
	// SmallFiles counts the small base files beyond what their partitions' bytes need.
	SmallFiles     int     `json:"small_files"`
	PartitionBytes *Spread `json:"partition_bytes,omitempty"`
	GroupLogFiles  *Spread `json:"log_files_in_a_group,omitempty"`

	// The writers' work. WriteAmplification is the rows written for each that changed.
	Inserts            int64     `json:"inserts"`
	Updates            int64     `json:"updates"`
	Deletes            int64     `json:"deletes"`
	RowErrors          int64     `json:"row_errors"`
	BytesWritten       int64     `json:"bytes_written"`
	WriteAmplification float64   `json:"write_amplification,omitempty"`
	UpdatesLand        q.Updates `json:"updates_land,omitempty"`
	Growth             *Growth   `json:"growth,omitempty"`

	Lag Lag `json:"lag"`
	// RecordIndexBytes is over the index's file groups.
	RecordIndexBytes *Spread `json:"record_index_group_bytes,omitempty"`
	// SupersededBytes wait for the cleaner, and UncommittedBytes are those of running or failed writes.
	SupersededBytes  int64 `json:"superseded_bytes"`
	UncommittedBytes int64 `json:"uncommitted_bytes"`
}

// Spread describes some numbers. Its percentiles are by the nearest rank.
type Spread struct {
	Count  int     `json:"count"`
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
	Max    float64 `json:"max"`
}

// spread sorts the values, and is nil for none.
func spread(values []float64) *Spread {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	rank := func(percent int) float64 { return values[(len(values)*percent+99)/100-1] }
	return &Spread{len(values), rank(50), rank(95), rank(100)}
}

// Growth is the rows that the table gains, less those that it loses.
type Growth struct {
	RowsADay  int64   `json:"rows_a_day"`
	BytesADay int64   `json:"bytes_a_day"`
	OverDays  float64 `json:"over_days"`
}

func (s *subject) measure() {
	total := s.Snapshot.Totals()
	s.files = Snapshot{len(s.Snapshot.Partitions), total.Groups, total.Base.Files, total.Base.Bytes, total.Logs.Files, total.Logs.Bytes}
	s.SupersededBytes, s.UncommittedBytes = s.Snapshot.Superseded.Bytes, s.Snapshot.Uncommitted.Bytes
	s.measureTimes()
	s.measureFiles()
	s.measureWrites()
	s.measureLag()
}

func took(i *live.Instant) float64 { return i.Ended.Sub(i.Began).Round(time.Millisecond).Seconds() }

// recent gives the commits that a percentile looks back over.
func (s *subject) recent() []*live.Instant { return latest(s.timed, record.PercentileCommits) }

func (s *subject) measureTimes() {
	s.Commits = len(s.commits)
	var times, gaps []float64
	for _, commit := range s.recent() {
		times = append(times, took(commit))
	}
	var last time.Time
	for _, commit := range latest(s.commits, record.PercentileCommits+1) {
		s.LastCommit = slices.MaxFunc([]time.Time{s.LastCommit, commit.Began, commit.Ended}, time.Time.Compare).UTC()
		if commit.Write != nil && commit.Write.Operation == dropsPartitions { // it comes with a run, and is none
			continue
		}
		if !last.IsZero() {
			gaps = append(gaps, max(0, commit.Began.Sub(last).Seconds()))
		}
		last = commit.Began
	}
	s.CommitSeconds, s.GapSeconds = spread(times), spread(gaps)
}

const dropsPartitions = "DELETE_PARTITION"

func groupBytes(g live.FileGroup) (bytes int64) {
	if g.Base != nil {
		bytes = g.Base.Bytes
	}
	for _, log := range g.Logs {
		bytes += log.Bytes
	}
	return bytes
}

func partitionBytes(p live.Partition) int64 {
	total := p.Totals()
	return total.Base.Bytes + total.Logs.Bytes
}

// rowFiles gives the files that tell how many rows a group has.
func rowFiles(g live.FileGroup) []live.DataFile {
	if g.Base != nil {
		return []live.DataFile{*g.Base}
	}
	return g.Logs
}

func (s *subject) measureFiles() {
	var sizes, logs, index []float64
	var counted live.Counts
	for _, p := range s.Snapshot.Partitions {
		sizes = append(sizes, float64(partitionBytes(p)))
		s.SmallFiles += s.smallFiles(p)
		for _, g := range p.Groups {
			logs = append(logs, float64(len(g.Logs)))
			for _, file := range rowFiles(g) {
				if file.Rows > 0 {
					counted.Add(live.Counts{Bytes: file.Bytes, Rows: file.Rows})
				}
			}
		}
	}
	for _, g := range s.Metadata.RecordIndex() {
		index = append(index, float64(groupBytes(g)))
	}
	s.PartitionBytes, s.GroupLogFiles, s.RecordIndexBytes = spread(sizes), spread(logs), spread(index)
	if counted.Rows == 0 && s.files.FileGroups > 0 {
		return
	}
	s.Rows = new(int64)
	if counted.Rows > 0 {
		s.rowBytes = float64(counted.Bytes) / float64(counted.Rows)
		s.BytesPerRow = int64(math.Ceil(s.rowBytes))
	}
	for _, p := range s.Snapshot.Partitions {
		*s.Rows += s.rowsIn(p)
	}
}

// rowsIn takes a file whose commit is archived to have rows of the usual size.
func (s *subject) rowsIn(p live.Partition) (rows int64) {
	oldest := s.Timeline.Instants[:min(1, len(s.Timeline.Instants))]
	for _, g := range p.Groups {
		for _, file := range rowFiles(g) {
			if rows += file.Rows; file.Rows == 0 && s.rowBytes > 0 && (len(oldest) == 0 || file.Instant < oldest[0].ID) {
				rows += int64(float64(file.Bytes) / s.rowBytes)
			}
		}
	}
	return rows
}

// settlingCommits is two rounds of clustering, within which it is no fault that a file is small.
const settlingCommits = 8

// smallFiles counts the files that a partition would be rid of if its small ones were joined.
func (s *subject) smallFiles(p live.Partition) int {
	if s.pipeline != nil && s.pipeline.Design.Index == design.Bucket { // a bucket keeps its own file, however small
		return 0
	}
	fresh := "~" // after every id
	if s.pipeline != nil && s.pipeline.Design.Clustering != design.NoService && len(s.commits) > 0 {
		fresh = latest(s.commits, settlingCommits)[0].ID
	}
	var small live.Amount
	for _, g := range p.Groups {
		if g.Base != nil && g.Base.Bytes < int64(s.limits.SmallFile) && g.Base.Instant < fresh && g.Pending == "" {
			small.Add(g.Base.Bytes)
		}
	}
	return max(0, small.Files-1-int(small.Bytes/int64(s.limits.SmallFile)))
}

func changed(c live.Counts) int64 { return c.Inserts + c.Updates + c.Deletes }

// work adds up what some commits wrote.
func work(commits []*live.Instant) (sum live.Counts) {
	for _, commit := range commits {
		if commit.Write != nil {
			sum.Add(commit.Write.Counts)
		}
	}
	return sum
}

// routine gives the commits after the oldest, which may be the first load.
func (s *subject) routine() []*live.Instant { return s.commits[min(1, len(s.commits)):] }

func (s *subject) measureWrites() {
	all, routine := work(s.commits), work(s.routine())
	s.Inserts, s.Updates, s.Deletes, s.BytesWritten = all.Inserts, all.Updates, all.Deletes, all.Bytes
	s.RowErrors = all.Errors
	if changed(routine) > 0 {
		s.WriteAmplification = math.Round(10*float64(routine.Rows)/float64(changed(routine))) / 10
	}
	s.UpdatesLand = s.whereUpdatesLand()

	// A commit that replaces files does not say how many rows went with them.
	if len(s.routine()) == 0 || slices.ContainsFunc(s.routine(), func(i *live.Instant) bool { return i.Write == nil || i.Write.Replaced > 0 }) {
		return
	}
	if days := float64(s.commits[len(s.commits)-1].Began.Sub(s.commits[0].Began)) / float64(design.Day); days > 0 {
		rows := float64(routine.Inserts-routine.Deletes) / days
		s.Growth = &Growth{int64(rows), int64(rows * s.rowBytes), days}
	}
}

// What it takes to say where updates land.
const (
	enoughUpdates = 100
	enoughPlaces  = 10 // partitions, or file groups
	// The newest fifth of the partitions take most updates if they are recent, and under half if they are not.
	newestShare, recentShare, uniformShare = 0.2, 0.8, 0.5
)

// whereUpdatesLand goes by the partitions if they are dates, and else by how many file groups a commit touches.
func (s *subject) whereUpdatesLand() q.Updates {
	if s.Updates+s.Deletes < enoughUpdates {
		return ""
	}
	newest := s.newestPartitions()
	var recent int64
	var touched []float64
	for _, commit := range s.commits {
		if w := commit.Write; w != nil && w.Updates+w.Deletes > 0 {
			touched = append(touched, float64(w.BaseFiles+w.LogFiles-w.NewGroups))
			for _, p := range w.Partitions {
				if newest[p.Path] {
					recent += p.Updates + p.Deletes
				}
			}
		}
	}
	switch share := float64(recent) / float64(s.Updates+s.Deletes); {
	case newest != nil && share >= recentShare:
		return q.Recent
	case newest != nil && share < uniformShare:
		return q.Uniform
	case newest == nil && s.files.FileGroups >= enoughPlaces && spread(touched).Median >= uniformShare*float64(s.files.FileGroups):
		return q.Uniform
	}
	return ""
}

var (
	fromYear = regexp.MustCompile(`(?:^|[/=])((?:19|20)\d\d(?:\d\d){0,3}(?:\D.*)?)$`)
	digits   = regexp.MustCompile(`\d+`)
)

// newestPartitions is nil unless there are enough of them, and nearly all have a date in their path.
func (s *subject) newestPartitions() map[string]bool {
	type dated struct {
		path string
		date []int
	}
	var all []dated
	for _, p := range s.Snapshot.Partitions {
		if found := fromYear.FindStringSubmatch(p.Path); found != nil {
			d := dated{path: p.Path}
			for _, part := range digits.FindAllString(found[1], -1) {
				n, _ := strconv.Atoi(part) // too long a number is the largest
				d.date = append(d.date, n)
			}
			all = append(all, d)
		}
	}
	if len(all) < enoughPlaces || len(all) < len(s.Snapshot.Partitions)*9/10 {
		return nil
	}
	slices.SortStableFunc(all, func(a, b dated) int { return slices.Compare(a.date, b.date) })
	newest := map[string]bool{}
	for _, d := range latest(all, int(math.Ceil(newestShare*float64(len(all))))) {
		newest[d.path] = true
	}
	return newest
}
