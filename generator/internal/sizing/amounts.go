package sizing

import (
	"cmp"
	"math"

	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

const (
	// fileBytes is Hudi's limit on a base file, and clusteredBytes the size from which clustering leaves a file alone.
	fileBytes, clusteredBytes = 120 * float64(q.MB), 300 * float64(q.MB)
	// recentDays is how far back recent updates reach, unless records.late_by says more.
	recentDays = 2
)

// rewrite is a number of files that are read and written again.
type rewrite struct{ files, rowsEach float64 }

func (r rewrite) rows() float64 { return r.files * r.rowsEach }

// amounts is what an average commit does once the table has its projected size.
type amounts struct {
	rowBytes, storedRows, storedFiles float64

	batch     float64 // rows
	scanned   float64 // stored keys that a look-up reads
	reread    float64 // stored rows that it reads whole
	probed    float64 // file groups of a record index that it opens
	files     float64 // that the commit writes, logs included
	rewritten rewrite

	// serviced is what one compaction or clustering rewrites. There is one after so many commits.
	serviced        rewrite
	commitsAService float64
}

// hit gives how many of some places get at least one of the rows, which fall at random.
func hit(places, rows float64) float64 { return -places * math.Expm1(-rows/places) }

func amountsOf(d *design.Design) amounts {
	w, p := d.Workload, d.Partitioning
	a := amounts{rowBytes: float64(d.RowBytes()), storedRows: float64(d.StoredRows()), commitsAService: 1}
	partitionRows := max(1, a.storedRows/float64(max(1, p.Count)))
	fileRows := max(1, min(partitionRows, fileBytes/a.rowBytes))
	if d.Buckets > 0 {
		fileRows = max(1, partitionRows/float64(d.Buckets))
	}
	a.storedFiles = a.storedRows / fileRows

	added, changed := d.RowsOver(w.Ingest.Every)
	batch, filling := added+changed, 1.0 // new rows go to one partition for each value of the levels that are no times
	for _, level := range p.Levels {
		if level.Grain == "" {
			filling *= max(1, float64(level.Values))
		}
	}
	growing := max(added/fileRows, hit(filling, added))

	if !d.Mutable() {
		a.batch, a.files = batch, growing
		switch {
		case d.Operation == design.Insert: // which tops up a file that is half full
			a.rewritten = rewrite{min(growing, filling), fileRows / 2}
		case d.Clustering != design.NoService:
			a.commitsAService = design.CommitsPerClustering
			small := min(partitionRows, clusteredBytes/a.rowBytes) / 2
			rows := a.commitsAService*added + hit(filling, a.commitsAService*added)*small
			a.serviced = rewrite{rows / fileRows, fileRows}
		}
		return a
	}

	hot := a.storedRows // among which updates land
	if d.UpdatesRecent() {
		lately, _ := d.RowsOver(max(w.Records.LateBy, recentDays*design.Day))
		hot = min(hot, max(lately, filling*fileRows))
	}
	hotPartitions := max(filling, hot/partitionRows)
	if d.Buckets > 0 { // every bucket of a partition gets its share
		hot, changed, growing = min(a.storedRows, hotPartitions*partitionRows), batch, 0
	}
	touched := func(commits float64) float64 {
		return min(a.storedFiles, hit(max(1, hot/fileRows), commits*changed)+growing)
	}
	a.batch, a.files = batch, touched(1)
	if d.TableType == design.MergeOnRead {
		a.commitsAService = design.CommitsPerCompaction
		a.serviced = rewrite{touched(a.commitsAService), fileRows}
	} else {
		a.rewritten = rewrite{a.files, fileRows}
	}

	searched := hit(hotPartitions, batch)
	switch groups := float64(d.IndexFileGroups); {
	case d.Index == design.RecordIndex:
		a.probed = hit(searched*max(1, groups), batch)
	case d.Index.Record():
		a.probed = hit(cmp.Or(groups, unsizedIndexGroups), batch)
	case d.Index == design.GlobalSimple, d.Index == design.GlobalBloom:
		a.scanned = a.storedRows
	case d.Index == design.Simple:
		a.scanned = min(a.storedRows, searched*partitionRows)
	case d.Index == design.Bloom:
		a.scanned = a.files * fileRows
	}
	if d.Index.Global() && !d.Index.Record() && d.TableType == design.MergeOnRead { // a base file may hold a key that its log has moved
		a.reread = a.files * fileRows
	}
	if d.Recomputes() { // it compares the whole table with its source
		a.scanned += 2 * a.storedRows
	}
	return a
}

// unsizedIndexGroups is the least that Hudi gives a global record index whose size is left to it.
const unsizedIndexGroups = 10
