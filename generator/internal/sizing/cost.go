package sizing

import (
	"time"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// What a commit costs, as fitted to the runs of make bench-sizes. docs/benchmarks.md has the method.
const (
	// In seconds by the clock, however many cores there are.
	startSeconds, commitSeconds = 17, 1.0

	// In seconds of one core, for a row and for each of its stored bytes.
	appendRow, appendByte   = 2.5e-6, 10e-9
	upsertRow, upsertByte   = 20e-6, 200e-9
	rewriteRow, rewriteByte = 4e-6, 20e-9
	rereadRow, rereadByte   = 10e-6, 100e-9
	scanRow                 = 3e-6
	// A source other than Parquet costs decodeByte more, and one of Debezium's changes decodeChange.
	decodeByte, decodeChange = 20e-9, 200e-6
	probeGroup, writeFile    = 0.09, 0.05
)

// work is some seconds of one core, and the longest task among them, which no further core shortens.
type work struct{ all, longest float64 }

func (w work) on(cores int) float64 { return max(w.all/float64(cores), w.longest) }

// cost is that of one table's average commit.
type cost struct {
	amounts
	// share is how many rounds bring the table a commit.
	share          float64
	write, service work
	// eachRow is the part of write that every further row adds.
	eachRow float64
	placed  design.Service
}

func costOf(d *design.Design) cost {
	c := cost{amounts: amountsOf(d), placed: d.Clustering}
	if d.TableType == design.MergeOnRead {
		c.placed = d.Compaction
	}
	c.share, c.eachRow = hit(1, c.batch), upsertRow+c.rowBytes*upsertByte
	if !d.Mutable() && d.Operation != design.Insert {
		c.eachRow = appendRow + c.rowBytes*appendByte
	}
	switch format := d.Workload.Source.Format; {
	case d.Debezium():
		c.eachRow += decodeChange + c.rowBytes*decodeByte
	case format != "" && format != q.Parquet:
		c.eachRow += c.rowBytes * decodeByte
	}
	c.write, c.service = c.rewriting(c.rewritten), c.rewriting(c.serviced)
	c.write.all += c.batch*c.eachRow + c.scanned*scanRow + c.reread*(rereadRow+c.rowBytes*rereadByte) + c.probed*probeGroup + c.files*writeFile
	return c
}

func (a amounts) rewriting(r rewrite) work {
	each := r.rowsEach * (rewriteRow + a.rowBytes*rewriteByte)
	return work{r.files * each, min(1, r.files) * each}
}

// seconds is how long a round takes.
type seconds struct {
	// mean and slowest count a service that runs inline. busy is the mean with one that runs beside the commits.
	mean, slowest, busy float64
	// peak is the time for the rows alone, of a batch that is PeakFactor times the average.
	peak float64
}

// round gives the time for tables that take turns on so many cores.
func round(tables []cost, cores int) (s seconds) {
	for _, c := range tables {
		own := c.share*commitSeconds + c.write.on(cores)
		s.mean, s.slowest, s.busy = s.mean+own, s.slowest+own, s.busy+own
		s.peak += design.PeakFactor * c.batch * c.eachRow / float64(cores)
		switch inline := c.service.on(cores); c.placed {
		case design.Inline:
			s.mean, s.slowest, s.busy = s.mean+inline/c.commitsAService, s.slowest+inline, s.busy+inline/c.commitsAService
		case design.Async:
			s.busy += c.service.all / float64(cores) / c.commitsAService
		}
	}
	return s
}

// About rounds an estimate to a whole number of seconds, minutes or hours.
func About(seconds float64) time.Duration {
	length, unit := time.Duration(min(seconds, design.Horizon.Seconds())*float64(time.Second)), time.Second
	switch {
	case length >= 2*time.Hour:
		unit = time.Hour
	case length >= 2*time.Minute:
		unit = time.Minute
	}
	return max(unit, length.Round(unit))
}
