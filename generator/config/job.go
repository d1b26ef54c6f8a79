package config

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// Get gives the setting that wins among some spellings of one key.
func (j *Job) Get(keys ...string) (Setting, bool) { return last(j.Settings, keys) }

// Flag gives the flag that wins among some spellings of one flag.
func (j *Job) Flag(names ...string) (Setting, bool) { return last(j.Flags, names) }

func last(settings []Setting, keys []string) (Setting, bool) {
	for _, s := range slices.Backward(settings) {
		if slices.Contains(keys, s.Key) {
			s.Open = s.Open || s.Sometimes
			return s, true
		}
	}
	return Setting{}, false
}

// Is reports whether the job has one of the roles.
func (j *Job) Is(roles ...Role) bool { return slices.Contains(roles, j.Role) }

// Fragment reports whether the settings were found without the job that uses them.
func (j *Job) Fragment() bool { return j.Is(Unknown) || j.Is(Streamer) && !j.Launched }

// ReplacesTable reports whether the job deletes the table before it writes.
func (j *Job) ReplacesTable() bool { return j.SaveMode.Text == "overwrite" }

// Statement gives the first statement that starts with one of the verbs, or the zero Value.
func (j *Job) Statement(verbs ...string) Value {
	for _, s := range j.Statements {
		if HasAnyPrefix(s.Text, verbs...) {
			return s
		}
	}
	return Value{}
}

// DefaultBuckets is the bucket count of a job that names none.
func (r Role) DefaultBuckets() int64 {
	if r == Flink {
		return 4
	}
	return 256
}

// Storage gives the kind of file system that the table's path names, or "".
func (j *Job) Storage() q.Storage {
	switch path := strings.ToLower(j.Path.Text); {
	case HasAnyPrefix(path, "s3://", "s3a://", "s3n://"):
		return q.S3
	case HasAnyPrefix(path, "gs://"):
		return q.GCS
	case HasAnyPrefix(path, "abfs://", "abfss://", "wasb://", "wasbs://"):
		return q.Azure
	case HasAnyPrefix(path, "hdfs:"):
		return q.HDFS
	case HasAnyPrefix(path, "file:"):
		return q.Local
	}
	return ""
}
