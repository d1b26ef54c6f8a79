package plan

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
)

// Role is what a job does for the pipeline. It also names the job's request and its task in the DAG.
type Role string

// Write is the role of the job that writes the table. Each other role is named beside its job.
const Write Role = "write"

// Job is one program that the pipeline starts.
type Job struct {
	Role Role
	Script
	// Files has its start script and its code. Jobs may share some.
	Files []File
	// Listing is what the README says of a job other than the writer.
	Listing Listing
	// OnDemand marks a job that a person starts when there is a need, and that is no part of a routine run.
	OnDemand bool
	// Own is the variables that such a job alone reads, for env.example.
	Own env.Set
	// StaysUp marks a job that never ends, and that should be started again if it fails.
	StaysUp bool
	// Request is nil unless a platform runs the job.
	Request *Request

	// byScript marks a job that only its script starts, even on a platform.
	byScript bool
}

// Listing is a job's lines in the pipeline's README. An empty field leaves its line out.
type Listing struct {
	// Command runs the job by hand, and Does is the comment beside it.
	Command, Does string
	// Starts says what its script starts, for the table of files.
	Starts string
}

// File is a file to be rendered: a template with its data, or finished text.
type File struct {
	Path     string
	Template string // its path in blueprints, without .tmpl
	Data     any
	Text     string
	// Users marks a file that is written once and is then the user's to edit.
	Users bool
}

// jobKind is a job that a pipeline may have. Each is defined in a file job_*.go.
type jobKind struct {
	needed func(*design.Design) bool
	// build may look at the jobs that come before its own.
	build func(*Pipeline) *Job
}

// jobKinds has the jobs of a routine run in the order in which they run. A design needs just one of the writers.
var jobKinds = []jobKind{eventsJob, streamerJob, sparkJob, flinkJob, verifierJob, compactorJob, syncJob, loaderJob, expirerJob, eraserJob}
