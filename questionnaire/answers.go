// Package questionnaire holds what a data engineer says about a workload: the
// answers, the file that stores them and the interview that asks for them.
//
// It checks the form of an answer, and knows the defaults and conditions that follow
// from other answers alone. All that takes a design comes from an Advisor.
//
// The package serves the hudigen command and is not a stable API.
package questionnaire

import (
	"time"

	"example.com/hudigen/questionnaire/column"
)

// Answers is one answers file. A field that was not given holds its zero
// value; Has tells the two apart. Copy it with Clone.
type Answers struct {
	Name    string
	Decided string // YYYY-MM-DD
	Status  Status
	Notes   string
	Stage   Stage

	Table      Table
	Engine     Engine
	Runtime    Runtime
	Storage    Storage
	Source     Source
	Columns    []column.Column
	Ingest     Ingest
	Records    Records
	Size       Size
	Reads      Reads
	Partition  Partition
	Operations Operations

	Overrides  map[DecisionName]Override
	Accept     map[string]string // finding id to the reason for living with it
	Properties map[string]string

	file    string // that the answers were parsed from
	origins map[Key]Origin
}

// Table names and describes the table.
type Table struct {
	Name        string
	Database    string
	Description string
	Owner       string
	Tags        map[string]string
	Columns     []column.Column // what the transform gives
}

// Runtime says where and on which release the writer runs.
type Runtime struct {
	Hudi      Release
	Platform  Platform
	Scheduler Scheduler
}

// Source says where rows come from.
type Source struct {
	Kind        SourceKind
	Format      Format
	Separator   Separator
	Headers     map[string]string // column name to its title in a CSV header
	Envelope    Envelope
	Name        string
	Table       string
	Connector   Connector
	Delivers    Delivery
	Start       Start
	BadRecords  BadRecords
	MissingRows MissingRows
	Cursor      string
	Class       string
	Transform   string
}

// Ingest says how often the writer runs and how the team wants to write it.
type Ingest struct {
	Mode Mode
	Cadence
	At       string // HH:MM, a cron expression or Once
	Style    Style
	Language Language
}

// Records says how rows are identified and how they change.
type Records struct {
	Mutable    bool
	Key        []string
	Ordering   []string
	Updates    Updates
	LateBy     time.Duration
	KeyOrder   KeyOrder
	KeySet     KeySet
	KeyBytes   int64
	Deletes    Deletes
	DeleteWhen Marker
	Partial    bool
	Bytes      Bytes
}

// Marker is the column value that marks a row as deleted.
type Marker struct {
	Column string
	Equals string
}

// Size holds the team's estimates, today and in three years.
type Size struct {
	Now              Bytes
	Projected        Bytes
	RecordsNow       Count
	RecordsProjected Count
	History          time.Duration
}

// Reads says who reads the table, and how.
type Reads struct {
	Patterns   []Pattern
	Filters    []string
	Lookback   time.Duration
	Engines    []Reader
	Trino      int
	OldestHudi ReaderRelease
	Catalogs   []Catalog
}

// Partition says how the table is divided.
type Partition struct {
	By          Scheme
	Stable      bool
	Balanced    bool
	ChangeLater bool
}

// Scheme is the answer to partition.by: auto, or a list of levels that may be empty.
type Scheme struct {
	Auto   bool
	Levels []Level
}

// Level is one directory level: a category when Values is set, else a time.
type Level struct {
	Column string
	Values Count
	Grain  Grain
	From   string // the column, or Arrival, that the pipeline computes Column from
}

// Arrival as a Level's From stands for the moment that a row is written.
const Arrival = "arrival"

// Operations describes the team and what else touches the table.
type Operations struct {
	Experience   Experience
	SmallFiles   SmallFiles
	OtherWriters []OtherWriter
	Locks        []LockService
	Metrics      Metrics
}

// OtherWriter is another job that writes to the same table.
type OtherWriter struct {
	Name string
	Does Action
}

// Override replaces a derived decision. The advisor checks the value.
type Override struct {
	Value  string
	Reason string
}
