package jobplan

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
)

// CheckpointGuard stops a job that would append rows again without its checkpoint, or whose sink would skip the batches whose numbers it has seen.
type CheckpointGuard struct {
	// SkipsOnly means that the sink's skipping is the only harm, which a new path avoids.
	SkipsOnly bool
	// Lost is what the job says if the checkpoint has started afresh, and Ahead if the table has.
	Lost, Ahead string
}

func checkpointGuard(d *design.Design) *CheckpointGuard {
	if !d.Writer.SparkJob() || flow(d) != Sink && (flow(d) != Batches || d.Mutable()) {
		return nil
	}
	lost := sqltemplate.Stop("checkpoint lost")
	switch {
	case d.Mutable():
		lost = sqltemplate.Stop("checkpoint of the sink lost")
	case d.Workload.InDatabase():
		lost = sqltemplate.Stop("checkpoint of a log lost")
	}
	return &CheckpointGuard{SkipsOnly: d.Mutable(), Lost: lost, Ahead: sqltemplate.Stop("checkpoint ahead")}
}
