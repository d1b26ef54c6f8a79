package design

import (
	"example.com/hudigen/generator/config"
	q "example.com/hudigen/questionnaire"
)

// Writer is what is true of a way to write the table, whatever the workload.
// Code outside this file asks a writer what it can do, and does not compare it with another.
type Writer struct {
	// Name is how the lock and overrides.writer spell it.
	Name string
	// Phrase names it in a sentence. One that RunsTeamCode is followed by its language.
	Phrase string
	Engine q.Engine
	// Style is the answer to ingest.style that asks for it, if that question applies.
	Style q.Style
	// program is what the start script runs.
	program program
	// Role is what check and new --from call a job of this kind.
	Role config.Role

	// RunsToEnd and StaysUp say whether it can run on a schedule, and continuously.
	RunsToEnd, StaysUp bool
	// HostsServices means that, while it stays up, it can compact and cluster beside its own writes.
	HostsServices bool
	// ServesMetrics means that its process lives long enough for Prometheus to scrape it.
	// The others push, since most close their reporter after each commit, or end.
	ServesMetrics bool
	// KeepsPlaceInCommits means that it stores its place in any source with each commit, and needs no checkpoint.
	KeepsPlaceInCommits bool
	// RunsTeamCode means that it is a program in ingest.language, which calls a file of the team's.
	RunsTeamCode bool
	// WritesBatches means that each write is an ordinary Spark batch, which may read the source and the table whole.
	WritesBatches bool
	// HasStreamingSink means that it can hand its rows to Hudi's sink for Structured Streaming.
	HasStreamingSink bool
	// DeclaresTable means that it makes the table with CREATE TABLE, which lists every column and takes one ordering column.
	DeclaresTable bool
	// TopsUpFiles means that its inserts can fill small files, where others only add new ones.
	TopsUpFiles bool

	// reason is why the rules choose it, once the engine and the style are known.
	reason string
}

// program is a kind of program that writes a table. Each has its own settings, start script and templates.
type program int

const (
	streamer program = iota + 1
	sparkJob
	flinkJob
)

// Writers has a row for each value of overrides.writer, in the order in which messages offer them.
var Writers = []Writer{
	{
		Name: "streamer-once", Phrase: "Hudi's streamer", Engine: q.Spark, Style: q.StyleConfig, program: streamer, Role: config.Streamer,
		RunsToEnd: true, KeepsPlaceInCommits: true, TopsUpFiles: true,
		reason: "Hudi's streamer needs no code and stores its place in the source with each commit, so each run goes on where the last one stopped.",
	},
	{
		Name: "streamer-continuous", Phrase: "Hudi's streamer", Engine: q.Spark, Style: q.StyleConfig, program: streamer, Role: config.Streamer,
		StaysUp: true, HostsServices: true, ServesMetrics: true, KeepsPlaceInCommits: true, TopsUpFiles: true,
		reason: "Hudi's streamer needs no code, stores its place in the source with each commit, and can tidy the table while it writes.",
	},
	{
		Name: "datasource", Phrase: "a Spark job", Engine: q.Spark, Style: q.StyleCode, program: sparkJob, Role: config.DataSource,
		RunsToEnd: true, StaysUp: true, RunsTeamCode: true, WritesBatches: true, TopsUpFiles: true,
		reason: "The team wants its own code around the write.",
	},
	{
		Name: "spark-sql", Phrase: "a Spark SQL job", Engine: q.Spark, Style: q.StyleSQL, program: sparkJob, Role: config.SparkSQL,
		RunsToEnd: true, WritesBatches: true, DeclaresTable: true, TopsUpFiles: true,
		reason: "The team wants the pipeline in SQL.",
	},
	{
		Name: "structured-streaming", Phrase: "a Structured Streaming job", Engine: q.Spark, Style: q.StyleStream, program: sparkJob, Role: config.StreamingSink,
		StaysUp: true, RunsTeamCode: true, HasStreamingSink: true, TopsUpFiles: true,
		reason: "The team wants a Structured Streaming job.",
	},
	{
		Name: "flink-sql", Phrase: "a Flink SQL job", Engine: q.Flink, program: flinkJob, Role: config.Flink,
		RunsToEnd: true, StaysUp: true, HostsServices: true, DeclaresTable: true,
		reason: "On Flink, Hudi is written through SQL.",
	},
}

// WriterNamed finds a writer by its Name. An unknown name gives one that can do nothing.
func WriterNamed(name string) Writer {
	for _, w := range Writers {
		if w.Name == name {
			return w
		}
	}
	return Writer{Name: name}
}

// Writer gives the writer that the table had.
func (p *Past) Writer() Writer { return WriterNamed(p.Decisions[q.DecideWriter]) }

// WriterNames lists the values of overrides.writer.
func WriterNames() []string {
	names := make([]string, len(Writers))
	for i, w := range Writers {
		names[i] = w.Name
	}
	return names
}

func (w Writer) String() string { return w.Name }

// MarshalText makes JSON and YAML show a writer by its name.
func (w Writer) MarshalText() ([]byte, error) { return []byte(w.Name), nil }

// Streamer reports whether w is Hudi's streamer, in either mode.
func (w Writer) Streamer() bool { return w.program == streamer }

// SparkJob reports whether w is a Spark job that we generate.
func (w Writer) SparkJob() bool { return w.program == sparkJob }

// FlinkJob reports whether w is a Flink job that we generate.
func (w Writer) FlinkJob() bool { return w.program == flinkJob }

// OnSpark reports whether spark-submit starts w: the streamer, or a job of ours.
func (w Writer) OnSpark() bool { return w.Engine == q.Spark }

// SparkSQLJob reports whether w is a Spark job of ours that writes through SQL statements.
func (w Writer) SparkSQLJob() bool { return w.SparkJob() && w.DeclaresTable }
