// Package jobplan says what a generated Spark job does, in any language: how it
// reads, what it runs on the rows, and how it writes. Its templates only lay that out.
package jobplan

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// Flow is how a job goes from its source to its commits.
type Flow string

// The flows.
const (
	// Batch reads the source once and writes it.
	Batch Flow = "batch"
	// Batches follows the source with a checkpoint, and writes each batch in foreachBatch.
	Batches Flow = "batches"
	// Sink hands a stream to Hudi's streaming sink.
	Sink Flow = "sink"
	// Cursor pulls the rows past a value that it keeps in the table's commits.
	Cursor Flow = "cursor"
	// Overlapping is Cursor that also pulls rows again. An upsert makes that harmless, and an append leaves out those that the table has.
	Overlapping Flow = "overlap"
	// Recompute reads all of the source, and writes the rows in which the table differs from the result.
	Recompute Flow = "recompute"
)

// Hook names the file and function that are the team's own.
type Hook string

// The hooks. The SQL writer has none.
const (
	// Logic changes the rows that the job has read.
	Logic Hook = "logic"
	// Source makes the rows.
	Source Hook = "source"
)

// Job is a Spark job of ours.
type Job struct {
	Flow Flow
	// Continuous jobs start a round every Seconds, unless told to run once.
	Continuous bool
	Seconds    int64
	Reader     Reader
	// Before and After run on either side of the hook; each is nil if there is nothing to do.
	Before, After *Query
	// Marks gives what the job stores with each commit, and hands to the next batch's queries; it is nil if nothing.
	Marks *Query
	// Compare reads rows beside the table's, and says what to write. Repeats is set if files may hold two deliveries.
	Compare, Repeats *Query
	// Emptying is set if a run drops what it replaces even where it has no rows.
	Emptying *Emptying
	// Deleting has the options of the commit in which the flow Recompute deletes.
	Deleting []Option
	// Deleted is set if the job remembers hard deletes, and Aside if it goes on past a bad message.
	Deleted *Deleted
	Aside   *Aside
	// Erasure is set if the job leaves out the rows that --erase has listed.
	Erasure *Erasure
	// Expiry is set if old rows are removed, and must stay out.
	Expiry *Expiry
	// Sweep is set if the job deletes the rows that a new snapshot lacks.
	Sweep *Sweep
	// Resent is set if the job keeps a log free of the changes that a connector sends again.
	Resent *Resent
	// Overlap is set for the flow Overlapping.
	Overlap *Overlap
	// StopPrefix opens the message of a query that refuses a batch for a reason that the team can mend, if there is such a query.
	StopPrefix string
	Hook       Hook
	RunDate    bool
	// SkipsReplays means that a batch which Spark offers again after a crash
	// must not be written again. An upsert can be repeated; an append cannot.
	SkipsReplays bool
	// Guard is set if the job must not start with a checkpoint that does not fit its table.
	Guard *CheckpointGuard
	// ChangedFile is what a job that follows files says, before its name, of one that has changed since it was read.
	ChangedFile string
	// CommitKey is the option that stores the job's place in a commit, under CommitPrefix.
	CommitKey, CommitPrefixKey, CommitPrefix string
	// Lease is nil if the table has a lock.
	Lease *Lease
	// Fence is set if rows may be erased or expired while the job runs.
	Fence *Fence
	// Catalog says what the job hands its sync for the catalog to show.
	Catalog describe.Plan
	// SortedBy has the columns by which each task sorts the rows that it writes.
	SortedBy []string
	// SQL is set for the Spark SQL writer.
	SQL *Statements
}

// ParallelismKey is the option by which the job fits an upsert's tasks to its batch.
func (Job) ParallelismKey() string { return hudi.UpsertTasks }

// Sweep names the columns that tell when a row was last sent, and that mark a delete by a value.
type Sweep struct {
	// Statements is set if the job waits for the snapshot that a statement in the log calls for.
	Statements bool
	Order      string
	q.Marker
}

// Overlap is how far behind its cursor a pull looks for rows that committed late.
type Overlap struct {
	Seconds int64
	// Stored is the cursor's column in the table, as SQL.
	Stored string
	// MadeUp has the columns that do not tell one row from another, as SQL.
	MadeUp []string
}

// Digest is an aggregate that tells whether a pull found the very rows that the last one did. It is null if there are none.
func (Overlap) Digest() string { return "string(sum(CAST(xxhash64(*) AS decimal(38, 0))))" }

// Query is a SELECT over the view incoming.
type Query struct {
	File    string
	Purpose string
	Text    string
}

// Incoming is the view under which a query finds its rows.
const Incoming = "incoming"

// Spark SQL hands only keys that start with "hoodie." from the session to the writer.
const commitPrefix = hudi.Prefix + "hudigen."

// For plans the job of a design whose writer is a Spark job.
func For(d *design.Design, plan shape.Plan, bundle settings.Bundle, catalog describe.Plan) Job {
	job := Job{
		Flow: flow(d), Continuous: d.Continuous(), Seconds: d.CadenceSeconds(), RunDate: d.Transform.UsesRunDate(),
		CommitKey: commitPrefix + "place", CommitPrefixKey: hudi.CommitMetaPrefix, CommitPrefix: commitPrefix, Catalog: catalog, Lease: LeaseFor(d),
	}
	job.Reader = reader(d, plan, job.Flow)
	job.SkipsReplays = job.Flow == Batches && !d.Mutable()
	job.Guard, job.SortedBy = checkpointGuard(d), d.SortsBatchesBy()
	if job.Reader.Streams && d.Source().Listed {
		job.ChangedFile = sqltemplate.Stop("changed file")
	}
	job.Marks = query("marks.sql", plan.Marks)
	job.Deleted, job.Aside, job.Emptying = DeletedFor(d), aside(d), emptying(d)
	job.Resent, job.Erasure, job.Expiry, job.Fence = resent(d), ErasureFor(d), ExpiryFor(d), FenceFor(d)
	if job.Flow == Recompute {
		job.Compare, job.Deleting = comparison(d), deleting(d)
	}
	if d.ReadsDeliveries() {
		job.Repeats = repeats(d)
	}
	if job.Flow == Overlapping {
		job.Overlap = &Overlap{int64(design.CursorOverlap.Seconds()), sqltext.Name(d.Workload.Source.Cursor), nil}
		if !d.Mutable() {
			job.Compare = unseen(d)
			for _, name := range d.SourcelessColumns() {
				job.Overlap.MadeUp = append(job.Overlap.MadeUp, sqltext.Name(name))
			}
		}
	}
	if d.DeletesAfterSnapshot() {
		job.Sweep = &Sweep{d.ReadsStatements(), design.OrderColumn, d.Merge.Marker}
	}
	if d.Workload.Source.Envelope != q.NoEnvelope && job.Flow == Batches {
		job.StopPrefix = sqltemplate.StopPrefix
	}

	if d.Writer.SparkSQLJob() {
		job.Before, job.SQL = query("select.sql", plan.All()), statements(d, bundle)
		return job
	}
	job.Before, job.After, job.Hook = query("select.sql", plan.Before), query("finish.sql", plan.After), Logic
	if d.Source().TeamCode {
		job.Hook = Source
	}
	return job
}

// StoresPlace reports whether the job writes its place in the source into each commit.
func (j Job) StoresPlace() bool {
	return j.SkipsReplays || j.Marks != nil || j.Aside != nil || j.Pulls()
}

// Queries gives the job's SQL files.
func (j Job) Queries() []*Query {
	return slices.DeleteFunc([]*Query{j.Before, j.After, j.Marks, j.Compare, j.Repeats}, func(query *Query) bool { return query == nil })
}

// Sleeps reports whether the job waits between rounds by itself, where a stream has a trigger.
func (j Job) Sleeps() bool { return j.Continuous && (j.Pulls() || j.Flow == Recompute) }

// Pulls reports whether the job follows a cursor.
func (j Job) Pulls() bool { return j.Flow == Cursor || j.Flow == Overlapping }

func flow(d *design.Design) Flow {
	switch {
	case d.Recomputes():
		return Recompute
	case !d.Checkpointed():
		return Batch
	case d.RereadsBehindCursor():
		return Overlapping
	case d.Source().Queried:
		return Cursor
	case settings.UsesSink(d):
		return Sink
	}
	return Batches
}

func query(file string, steps shape.Steps) *Query {
	if len(steps) == 0 {
		return nil
	}
	return &Query{File: file, Purpose: steps.Purpose(), Text: steps.SQL(Incoming)}
}
