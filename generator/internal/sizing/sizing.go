// Package sizing works out how large a design's Spark jobs must be, and what they then cost.
package sizing

import (
	"cmp"
	"math"
	"sort"
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

const (
	// MostExecutors is where adding more stops.
	MostExecutors = 200
	// An average commit gets half of the cadence, and the slowest most of it. Neither gets more than longestRun.
	meanShare, slowestShare, longestRun = 0.5, 0.8, 2 * 3600.0
	// nearBest keeps a job that cannot meet those from growing for next to nothing.
	nearBest = 1.25

	usualCores, gbACore = 4, 2
	// From wideRow on, a batch of Parquet's reader or a page of its writer takes twice the memory.
	wideRow = 10 * float64(q.KB)
	// The driver lists every file, and holds the code of every table.
	leastDriverGB, mostDriverGB, filesAGB, tablesAGB = 2, 24, 100_000, 250
	// taskBytes is how much stored data a shuffle's task gets. In memory it is several times as large.
	taskBytes = 32 * float64(q.MB)
	// sparksPartitions is Spark's default number of shuffle partitions.
	sparksPartitions = 200

	// cadencesACap is how long the rows of a full batch take.
	cadencesACap = 2

	hoursAMonth = 730
)

// Size is what a Spark job asks its cluster for. Its JSON names are promised.
type Size struct {
	Executors         int `json:"executors"`
	ExecutorCores     int `json:"executor_cores"`
	ExecutorMemoryGB  int `json:"executor_memory_gb"`
	DriverMemoryGB    int `json:"driver_memory_gb"`
	ShufflePartitions int `json:"shuffle_partitions"`
}

func (s Size) cores() int { return s.Executors * s.ExecutorCores }

func (s Size) atLeast(o Size) Size {
	return Size{
		max(s.Executors, o.Executors), max(s.ExecutorCores, o.ExecutorCores), max(s.ExecutorMemoryGB, o.ExecutorMemoryGB),
		max(s.DriverMemoryGB, o.DriverMemoryGB), max(s.ShufflePartitions, o.ShufflePartitions),
	}
}

// Resources is the writer's size with what follows from it, for the table as it is in three years. Its JSON names are promised.
type Resources struct {
	Size
	RowsACommit q.Count `json:"rows_per_commit"`
	// BatchCap is the most messages in one commit, or 0 if there is no limit.
	BatchCap q.Count `json:"batch_cap,omitempty"`
	// CommitSeconds is the mean over a cycle of compaction or clustering. A scheduled run takes StartSeconds more.
	CommitSeconds float64 `json:"commit_seconds"`
	StartSeconds  float64 `json:"start_seconds"`
	// StoredBytes counts HistoryBytes, the replaced files that the table keeps, and a record index.
	StoredBytes  q.Bytes `json:"stored_bytes"`
	HistoryBytes q.Bytes `json:"history_bytes"`
	CoreHours    q.Count `json:"core_hours_per_month"`

	// BusySeconds is how much of each cadence the writer needs, with its start and the services that share its cores.
	BusySeconds float64 `json:"-"`
	// FirstSeconds is how long the writer would take over today's data.
	FirstSeconds float64 `json:"-"`
}

// job is some tables that one Spark job serves in turn.
type job struct {
	usual  *design.Design
	tables []cost
}

func jobFor(tables []*design.Design) job {
	j := job{usual: tables[0]}
	for _, d := range tables {
		j.tables = append(j.tables, costOf(d))
	}
	return j
}

func (j job) cadence() float64 { return float64(j.usual.CadenceSeconds()) }

// Of sizes a table's writer. It gives nil for Flink, which has not been measured.
func Of(d *design.Design) *Resources {
	if !d.Writer.OnSpark() {
		return nil
	}
	r := writer(Size{}, d)
	return &r
}

// OfDatabase sizes a database's writers, which share a script. Each gets the largest's size, and the costs are those of all.
func OfDatabase(db *design.Database) *Resources {
	jobs := map[string][]*design.Design{}
	for _, d := range db.Tables {
		jobs[d.Workload.Ingest.Job] = append(jobs[d.Workload.Ingest.Job], d)
	}
	var all Resources
	for _, tables := range jobs {
		all.Size = all.atLeast(writer(Size{}, tables...).Size)
	}
	for _, tables := range jobs { // in any order, since nothing here is a sum of fractions
		r := writer(all.Size, tables...)
		all.RowsACommit, all.StartSeconds = all.RowsACommit+r.RowsACommit, r.StartSeconds
		all.CommitSeconds, all.BusySeconds = max(all.CommitSeconds, r.CommitSeconds), max(all.BusySeconds, r.BusySeconds)
		all.FirstSeconds = max(all.FirstSeconds, r.FirstSeconds)
		all.StoredBytes, all.HistoryBytes, all.CoreHours = all.StoredBytes+r.StoredBytes, all.HistoryBytes+r.HistoryBytes, all.CoreHours+r.CoreHours
	}
	return &all
}

// writer sizes the job that writes these tables, to no less than a given size.
func writer(least Size, tables ...*design.Design) Resources {
	j, r := jobFor(tables), Resources{}
	if !j.usual.Continuous() {
		r.StartSeconds = startSeconds
	}
	best := round(j.tables, MostExecutors*usualCores)
	busy := max(min(meanShare*j.cadence(), longestRun)-r.StartSeconds, nearBest*best.busy)
	slowest := max(min(slowestShare*j.cadence(), longestRun)-r.StartSeconds, nearBest*best.slowest)
	r.Size = j.least(func(cores int) bool {
		s := round(j.tables, cores)
		return s.busy <= busy && s.slowest <= slowest && (s.peak <= j.cadence() || j.usual.Workload.Source.Delivers != q.Changes)
	}).atLeast(least)

	took, peak := round(j.tables, r.cores()), 0.0
	r.CommitSeconds, r.BusySeconds = math.Round(took.mean*10)/10, r.StartSeconds+took.busy
	held := float64(r.cores() + max(1, j.usual.Platform().Worker.Cores)) // with the driver's
	coreSeconds := held * r.BusySeconds                                  // in each cadence
	if j.usual.Continuous() {
		coreSeconds = held * j.cadence()
	}
	var rows, stored, history float64
	for i, c := range j.tables {
		d := tables[i]
		if c.placed == design.Standalone {
			coreSeconds += c.service.all / c.commitsAService
		}
		rows, r.BatchCap = rows+c.batch, d.LeastBatchCap()
		if r.BatchCap > 0 && d.Writer.SparkJob() { // a full batch outlasts the cadence, so the next starts at once and the cap slows nothing
			r.BatchCap = max(r.BatchCap, design.Roughly[q.Count](cadencesACap*j.cadence()*float64(r.cores())/c.eachRow))
		}
		peak = max(peak, design.PeakFactor*c.batch*c.rowBytes, float64(d.LeastBatchCap())*c.rowBytes/design.PeakFactor)
		history, stored = history+c.replacedRows(d)*c.rowBytes, stored+float64(d.Workload.Size.Projected)
		if d.Index.Record() {
			stored += c.storedRows * float64(d.IndexEntry())
		}
		// A first run may bring all of today's data.
		today := float64(d.Workload.Size.Now) / c.rowBytes
		r.FirstSeconds += max(today*c.eachRow/float64(r.cores()), math.Floor(today/float64(cmp.Or(r.BatchCap, math.MaxInt64)))*j.cadence())
		r.ShufflePartitions = max(r.ShufflePartitions, min(sparksPartitions, int(d.Workload.Size.Now/q.GB)))
	}
	r.ShufflePartitions = max(r.ShufflePartitions, tasksFor(peak))
	r.RowsACommit, r.CoreHours = design.Roughly[q.Count](math.Ceil(rows)), design.Roughly[q.Count](math.Ceil(coreSeconds/j.cadence()*hoursAMonth))
	r.HistoryBytes, r.StoredBytes = design.Roughly[q.Bytes](history), design.Roughly[q.Bytes](stored+history)
	return r
}

// Compactor sizes a job that runs a table's compactions, each before the next is planned.
func Compactor(d *design.Design) Size {
	j := jobFor([]*design.Design{d})
	c := j.tables[0]
	limit := max(min(meanShare*c.commitsAService*j.cadence(), longestRun), nearBest*c.service.longest)
	return j.least(func(cores int) bool { return c.service.on(cores) <= limit })
}

// Whole sizes a job that may go through all of a table, such as a load, a comparison or an erasure.
func Whole(tables ...*design.Design) Size {
	j, work, bytes := jobFor(tables), 0.0, 0.0
	for _, c := range j.tables {
		work, bytes = max(work, c.rewriting(rewrite{1, c.storedRows}).all), max(bytes, c.storedRows*c.rowBytes)
	}
	size := j.least(func(cores int) bool { return work/float64(cores) <= longestRun })
	size.ShufflePartitions = max(size.ShufflePartitions, tasksFor(bytes))
	return size
}

// Smallest sizes a job that handles none of the table's rows.
func Smallest(d *design.Design) Size {
	return job{usual: d}.least(func(int) bool { return true })
}

// least gives the smallest size whose cores are enough, or else the largest.
func (j job) least(enough func(cores int) bool) Size {
	worker := j.usual.Platform().Worker
	s := Size{Executors: 1, ExecutorCores: usualCores / 2, DriverMemoryGB: leastDriverGB + len(j.tables)/tablesAGB}
	if worker.Cores > 0 || !enough(s.ExecutorCores) {
		s.ExecutorCores = max(usualCores, worker.Cores)
		s.Executors += sort.Search(MostExecutors-1, func(i int) bool { return enough((i + 1) * s.ExecutorCores) })
	}
	s.ExecutorMemoryGB, s.ShufflePartitions = gbACore*s.ExecutorCores, 2*s.cores()
	files := 0.0
	for _, c := range j.tables {
		files = max(files, c.storedFiles)
		if c.rowBytes >= wideRow {
			s.ExecutorMemoryGB = 2 * gbACore * s.ExecutorCores
		}
	}
	s.DriverMemoryGB = max(worker.MemoryGB, int(min(mostDriverGB, float64(s.DriverMemoryGB)+files/filesAGB)))
	s.ExecutorMemoryGB = max(worker.MemoryGB, s.ExecutorMemoryGB)
	if worker.Fixed {
		s.DriverMemoryGB, s.ExecutorMemoryGB = worker.MemoryGB, worker.MemoryGB
	}
	return s
}

// mostTasks keeps a shuffle's bookkeeping within the driver's memory.
const mostTasks = 20_000

func tasksFor(bytes float64) int { return int(min(mostTasks, math.Ceil(bytes/taskBytes))) }

// replacedRows gives the rows in the old files that the cleaner leaves.
func (c cost) replacedRows(d *design.Design) float64 {
	if d.RunsOnce() {
		return 0
	}
	each := c.rewritten.rows() + c.serviced.rows()/c.commitsAService
	if d.TableType == design.MergeOnRead || d.Workload.Source.Delivers != q.Changes { // logs, or what an overwrite replaces
		each += c.batch
	}
	return each * float64(d.Kept()/max(time.Second, d.Workload.Ingest.Every))
}
