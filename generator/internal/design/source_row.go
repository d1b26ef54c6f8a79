package design

import (
	"cmp"
	"fmt"
	"math"

	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// Source is what is true of a kind of source, whatever the workload. sources.go has the rows.
// Other code asks a source what it can do, and does not compare its kind.
type Source struct {
	Kind q.SourceKind
	// Phrase names it in a sentence. One of files follows their format.
	Phrase string
	// Named is what source.name names, or "" if that answer does not apply.
	Named string
	// Jars says what the writer needs for it that no script can download.
	Jars string
	// NeverRun is its name, if no test has run a pipeline from it. The decision record says so.
	NeverRun string

	// Stream means that it gives messages, from a place that source.start chooses.
	Stream bool
	// Capped means that a round can be held to a number of messages.
	Capped bool
	// Files means that it gives files. They are either Listed in a directory, or Announced by notifications that a second job collects.
	Files, Listed, Announced bool
	// KafkaClient means that Kafka's own client reads it, with offsets, a consumer group and the client's properties.
	KafkaClient bool
	// Queried means that a query over JDBC reads it. A job finds its changes by a cursor, which it keeps in the table's commits.
	Queried bool
	// Timeline means that it is a Hudi table, whose changes are found by its commits.
	Timeline bool
	// TeamCode means that a function of the team's gives the rows, and TeamClass that a class of theirs gives them to the streamer.
	TeamCode, TeamClass bool
	// AtPath means that SOURCE_PATH says where it is.
	AtPath bool
	// PrivateNetwork means that it is usually a server that a managed platform reaches only through the team's own network.
	PrivateNetwork bool

	Streamer StreamerSource
	Spark    SparkSource
	// Flink is nil unless a Flink job of ours reads it.
	Flink func(*Design) FlinkSource
	// Notifications is the first job's source, if the files are Announced.
	Notifications Notifications

	// formats are the answers that source.format may have. A lone one is not asked for.
	formats []q.Format
	readers readers
}

// readers says which writers can read a kind of source.
type readers int

const (
	streamerAlone readers = iota
	// noSparkConnector is streamerAlone too, until we write a job for Flink's connector.
	noSparkConnector
	// ourJobs means that the row and the jobs' templates say how to read the source, or design refuses the pair.
	ourJobs
)

// StreamerSource is how Hudi's streamer reads a source.
type StreamerSource struct {
	// Class reads it, unless ClassByFormat has one for the format.
	Class         string
	ClassByFormat map[q.Format]string
	// NameKey and StartKey take source.name and source.start.
	NameKey, StartKey string
	// Options gives the source's keys, which follow NameKey.
	Options func(*Design) []Option
	// Packages are the modules of Spark that it needs.
	Packages []string
	// Secrets says what belongs in the file that EXTRA_PROPERTIES_FILE names.
	Secrets []string

	// since is the first release that has the class, if an older one is supported.
	// The refusal on that one says what the source is called, and what to do instead.
	since           q.Release
	called, instead string
}

// SparkSource is what a Spark job of ours needs to read a source. The code is its template read-KIND.
type SparkSource struct {
	// Variables say where a source is that is not AtPath.
	Variables func(*Design) []env.Variable
	// Packages and Secrets are as for the streamer. A Flink job has the same Secrets.
	Packages, Secrets []string
}

// FlinkSource is how a Flink job of ours reads a source.
type FlinkSource struct {
	// Options are those of the source's table.
	Options []Option
	// Stream applies unless the job is started to run Once, and Placed when it has its place from a checkpoint or from the start script.
	Stream, Once, Placed []Option
	// Packages are the Maven coordinates of the connector.
	Packages []string
}

// Notifications is how the streamer lists announced files in a table of their own.
type Notifications struct {
	Class string
	// Key is that table's record key, for the reason KeyReason, and Ordering its ordering column.
	Key, KeyReason, Ordering string
	Options                  []Option
	// MissesReplaced means that a file which replaces another of its name is passed over.
	MissesReplaced bool
}

// Option is one setting of a source's reader.
type Option struct {
	Key string
	// Value is stated in the bundle if it is plain text, and filled in by the start script if it has a variable.
	Value  env.Value
	Reason string
	// Tuning puts it in the bundle's last section.
	Tuning bool
	// UnlessShaped leaves it out when the pipeline's SQL shapes the rows.
	UnlessShaped bool
}

func stated(key string, value any, reason string) Option {
	return Option{Key: key, Value: env.Text(fmt.Sprint(value)), Reason: reason}
}

func tuned(key string, value any, reason string) Option {
	option := stated(key, value, reason)
	option.Tuning = true
	return option
}

func bound(key string, variable env.Variable) Option {
	return Option{Key: key, Value: variable.Value()}
}

// ReadByOurJobs reports whether a generated job can read it.
func (s Source) ReadByOurJobs() bool { return s.readers == ourJobs }

// Source describes the design's kind of source.
func (d *Design) Source() *Source { return d.source }

// StreamerClass names the class with which the streamer reads the design's source.
func (d *Design) StreamerClass() string {
	if d.source.TeamClass {
		return d.Workload.Source.Class
	}
	return cmp.Or(d.source.Streamer.ClassByFormat[d.Workload.Source.Format], d.source.Streamer.Class)
}

// FlinkSource says how a Flink job reads the design's source. It is empty for one that Flink is refused.
func (d *Design) FlinkSource() FlinkSource {
	if d.source.Flink == nil {
		return FlinkSource{}
	}
	return d.source.Flink(d)
}

// SourceVariables gives the variables that tell a Spark job of ours where its source is.
func (d *Design) SourceVariables() []env.Variable {
	if d.source.Spark.Variables == nil {
		return []env.Variable{d.SourcePathVariable()}
	}
	return d.source.Spark.Variables(d)
}

// startsAt states source.start, in the source's own spelling.
func (d *Design) startsAt(start string) Option {
	return stated(d.source.Streamer.StartKey, start, "Where the first run starts.")
}

// roundLimit keeps the messages that a round may read above those that arrive for it.
func (d *Design) roundLimit(key string) []Option {
	switch limit := d.LeastBatchCap(); {
	case !d.Continuous():
		return []Option{stated(key, int64(math.MaxInt64), "No limit: a scheduled run takes all that has piled up.")}
	case limit != usualMaxEvents:
		return []Option{stated(key, int64(limit), fmt.Sprintf(
			"Room for %d times an average commit; a backlog goes in several. Hudi's own limit is %s.", PeakFactor, usualMaxEvents))}
	}
	return nil
}

// lookSeconds is how often Flink looks for new data: twice in a checkpoint's interval, which keeps a new file from waiting through two.
func (d *Design) lookSeconds() int64 { return max(1, d.CadenceSeconds()/2) }
