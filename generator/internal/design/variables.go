package design

import (
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

// examplePath gives an example of a path on the table's storage.
func (d *Design) examplePath(folder, name string) string {
	root := map[q.Storage]string{
		q.S3: "s3a://my-bucket", q.GCS: "gs://my-bucket", q.Azure: "abfss://lake@myaccount.dfs.core.windows.net",
		q.HDFS: "hdfs://namenode:8020", q.Local: "file:///data",
	}[d.Workload.Storage]
	if _, managed := d.Offering(); managed && d.Workload.Storage == q.S3 {
		root = "s3://my-bucket" // the scheme that AWS's own Spark is set up for
	}
	return root + "/" + folder + "/" + name
}

// TablePathVariable holds the table's base path.
func (d *Design) TablePathVariable() env.Variable {
	return env.Variable{Name: "TABLE_PATH", About: "The table's base path.", Example: d.examplePath(d.Workload.Table.Database, d.Workload.Table.Name)}
}

// SourcePathVariable holds the root of the source's files, or the upstream table.
func (d *Design) SourcePathVariable() env.Variable {
	v := env.Variable{Name: "SOURCE_PATH", About: "The directory where the source's files land.", Example: d.examplePath("landing", d.Workload.Table.Name)}
	switch {
	case d.Source().Timeline:
		v.About, v.Example = "The base path of the upstream Hudi table.", d.examplePath("upstream", "table")
	case d.Source().TeamCode:
		v.About, v.Optional = "The Parquet files that the job's own source function reads, until you write yours.", true
	}
	return v
}

// CheckpointPathVariable says where a job of ours keeps its place in the source.
func (d *Design) CheckpointPathVariable() env.Variable {
	return env.Variable{
		Name: "CHECKPOINT_PATH", About: "Where the job keeps its place in the source: durable, outside the table, and for this job alone.",
		Example: d.examplePath("checkpoints", d.Workload.Table.Name),
	}
}

// SetAsidePathVariable says where a job keeps the messages that it cannot read.
func (d *Design) SetAsidePathVariable() env.Variable {
	return env.Variable{
		Name: "SET_ASIDE_PATH", About: "Where bad messages are kept whole: outside the table, for this job alone, and as closely guarded as the topic.",
		Example: d.examplePath("set-aside", d.Workload.Table.Name),
	}
}

// EventsPathVariable holds the table in which the first of two jobs lists the announced files.
func (d *Design) EventsPathVariable() env.Variable {
	return env.Variable{Name: "EVENTS_TABLE_PATH", About: "The table in which bin/events.sh lists the announced files.", Example: d.examplePath(d.Workload.Table.Database, d.Workload.Table.Name+"_events")}
}

// SourceNameVariable holds the topic, stream or database table. The answer, if there is one, is its default.
func (d *Design) SourceNameVariable() env.Variable {
	name := d.Workload.Source.Name
	return env.Variable{Name: "SOURCE_NAME", About: "The " + d.Source().Named + " to read.", Example: d.Workload.Table.Name, Optional: name != "", Default: name}
}

// DatabaseVariable holds the catalog's database for the table.
func (d *Design) DatabaseVariable() env.Variable {
	return env.Variable{Name: "CATALOG_DATABASE", About: "The database that the table is registered in.", Optional: true, Default: d.Workload.Table.Database}
}
