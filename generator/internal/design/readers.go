package design

import (
	"time"

	"example.com/hudigen/generator/hudi/releases"
	q "example.com/hudigen/questionnaire"
)

// The first versions of Trino that are known to carry Hudi 1.1 and 1.2. Earlier ones fail on table versions 8 and 9.
const trinoWith11, trinoWith12 = 479, 483

// settleOldestReader takes a reader that brings its own Hudi, of a release that nobody has named, for the oldest likely one.
func (d *Design) settleOldestReader() {
	r := &d.Workload.Reads
	trino := q.Reads12
	switch {
	case !d.Workload.Has(q.KeyReadsTrino):
	case r.Trino < trinoWith11:
		trino = q.Reads014
	case r.Trino < trinoWith12:
		trino = q.Reads11
	}
	likely := releases.Of(d.Release()).Reader
	if d.ReadBy(q.Presto, q.ReaderHive) || d.NeedsBaseFiles() || d.ReadBy(q.Trino) && !d.Workload.Has(q.KeyReadsTrino) {
		likely = q.Reads014
	}
	assumeChoice(d, q.KeyReadsOldestHudi, &r.OldestHudi, min(likely, trino))
	r.OldestHudi = min(r.OldestHudi, trino)
}

// NeedsBaseFiles reports whether a reader is right only on copy-on-write. Athena fails on timestamps in logs,
// and Redshift and XTable, through which the others read, pass logs over.
func (d *Design) NeedsBaseFiles() bool {
	return d.ReadBy(q.Athena, q.Redshift) || d.NeedsXTable()
}

// NeedsXTable reports whether a reader opens the table in another format than Hudi.
func (d *Design) NeedsXTable() bool { return d.OtherFormats() != nil }

// SyncEvery gives how often XTable runs beside a writer that stays up. Each run starts two JVMs.
func (d *Design) SyncEvery() time.Duration { return max(d.Workload.Ingest.Every, 10*time.Minute) }

// OtherFormats lists those formats, by XTable's names.
func (d *Design) OtherFormats() (formats []string) {
	if d.ReadBy(q.Snowflake, q.Iceberg) {
		formats = append(formats, "ICEBERG")
	}
	if d.ReadBy(q.Delta) {
		formats = append(formats, "DELTA")
	}
	return formats
}

// KnowsOldestReader reports whether the oldest reader's release is a fact, and not a guess.
func (d *Design) KnowsOldestReader() bool {
	return d.Workload.Has(q.KeyReadsOldestHudi) || d.ReadBy(q.Athena) || d.Workload.Has(q.KeyReadsTrino) && d.Workload.Reads.Trino < trinoWith11
}

// ReadableVersion gives the highest table version that the oldest reader opens.
func (d *Design) ReadableVersion() int { return releases.ReadableVersion(d.Workload.Reads.OldestHudi) }
