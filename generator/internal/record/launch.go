package record

import (
	"slices"

	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/launch"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// Stage is a group of the launch checklist.
type Stage struct {
	Title string
	Steps []Point
}

// Launch is the content of the launch checklist.
type Launch struct {
	Table  string
	Stages []Stage
}

// Launch gives what must be done before the pipeline can be relied on.
func (p Pipeline) Launch() Launch {
	stages := []Stage{
		{"Design", p.designSteps()}, {"Source", sourceSteps(p.Design)}, {"Environment", p.environmentSteps()},
		{"Other writers", sharingSteps(p.Design)}, {"Going live", p.liveSteps()},
	}
	return Launch{Code(p.Design.FullName()), slices.DeleteFunc(stages, func(s Stage) bool { return len(s.Steps) == 0 })}
}

func (p Pipeline) designSteps() points {
	d := p.Design
	var list points
	list.add(!d.AtLeast(q.Production), "Stage", "This is a prototype. Before others rely on it, set `stage` to `production` and give the answers that it asks for.")
	list.add(true, "Review", "A reviewer has signed [the decision record](adr/hudi-%s.md)%s.", d.W.Table.Name,
		either(len(p.questions()) > 0, ", and its open questions are settled", ""))
	list.add(true, "Trial", "`hudigen try .` passes in the pipeline's directory.")
	return list
}

func sourceSteps(d *design.Design) points {
	s := d.W.Source
	list := feedSteps(d)
	list.add(d.From(q.Kafka), "Topic", "It keeps messages for longer than this pipeline could be down.")
	list.add(d.From(q.Kafka) && d.Engine == q.Flink, "Consumer group",
		"Kafka's ACLs allow groups that start with %s, and the machine that submits the job can reach the brokers.", Code(d.FullName()+"."))
	list.add(d.From(q.Kafka) && d.Writer.Streamer(), "Consumer group", "Kafka's ACLs allow `group.id` with any suffix, and with the prefix `spark-executor-`.")
	list.add(d.From(q.Custom), "Source class", "%s extends Hudi's `RowSource`, so that it brings its own schema.", Code(s.Class))
	list.add(d.From(q.Files), "Files", "Each appears under `SOURCE_PATH` whole%s.", either(d.Writer.Streamer(), ", dated at its arrival", ", and is not changed afterwards"))
	list.add(d.FromEvents(), "Notifications", "The bucket announces each new file to the %s.", either(d.From(q.S3Events), "queue `SQS_QUEUE_URL`", "subscription `PUBSUB_SUBSCRIPTION`"))
	list.add(s.Cursor != "", "Cursor", "%s is indexed, and grows with every change. If it is a timestamp without a zone, the JVM runs with `-Duser.timezone=UTC`.", Code(s.Cursor))
	list.add(d.From(q.HudiTable) && s.Delivers == q.Changes, "Upstream table", "It keeps its history for longer than this pipeline could be down.")
	list.add(d.From(q.DataFrame), "Your code", "The job's source function returns the real rows.")
	return list
}

func (p Pipeline) environmentSteps() points {
	d := p.Design
	var list points
	list.add(true, "Values", "`env` is filled in from `env.example`, and `%s --print` shows the command that you expect.", startCommand(d))
	list = append(list, releaseSteps(d)...)
	list.add(d.OnPlatform(), d.PlatformName(), "The job has the permissions that [the README](../README.md#permissions) lists, and `PIPELINE_URI` holds what `--stage` last wrote.")
	for _, jar := range launch.ExtraJars(d) {
		list.add(true, "Jar", "`EXTRA_JARS` has %s.", Inert(jar))
	}
	for _, secret := range launch.Secrets(d) {
		list.add(true, "Secret", "`EXTRA_PROPERTIES_FILE` has %s.", Inert(secret))
	}
	list.add(d.W.Ingest.Language == q.Scala, "Scala", "The job in `job/src/main/scala` builds, through the submit script or `job/build.sbt`.")
	list.add(d.Engine == q.Flink, "Hadoop", "Its jars are in `HADOOP_CLASSPATH` or Flink's `lib/`, here and on the cluster.")
	list.add(d.Engine == q.Flink && d.W.Source.Format == q.Protobuf, "Protobuf", "Flink's Protobuf format and the message's class are in Flink's `lib/`.")
	list.add(d.Adopted != nil, "Adoption", "`TABLE_PATH` is the existing table, the job that this replaces is stopped, and the decision record's \"Before the first run\" is done.")
	list.add(d.Writer.Streamer() && !d.Leased() && d.Adopted == nil, "Table path", "`TABLE_PATH` does not exist yet: the streamer takes an empty directory for a broken table.")
	list.add(d.Engine == q.Flink && d.Clustering != design.NoService, "Flink's planner",
		"Clustering needs the planner jar from Flink's `opt/` in `lib/`, in place of its loader.")
	list.add(d.Lock == design.DynamoDBLock, "Lock", "Every writer may read and write the DynamoDB table `%s`, and one may create it.", settings.DynamoDBLockTable)
	list.add(d.Lock == design.ZooKeeperLock, "Lock", "Every writer reaches the same ZooKeeper.")
	list.add(d.Lock == design.HiveLock, "Lock", "The metastore has its transaction tables, and every writer names the same database and table for the lock.")
	list.add(d.SyncsTo(q.CatalogHive), "Hive metastore", "The writer may create and alter tables in %s.", Code(d.W.Table.Database))
	list.add(d.SyncsTo(q.CatalogGlue), "Glue", "The writer's role may create and update tables and partitions in %s.", Code(d.W.Table.Database))
	list.add(d.SyncsTo(q.CatalogBigQuery), "BigQuery", "The dataset %s exists, and the writer may create tables in it.", Code(d.W.Table.Database))
	list.add(d.SyncsTo(q.DataHub), "DataHub", "The table shows up there after the first commit; a failure to sync is only logged.")
	return list
}

func sharingSteps(d *design.Design) points {
	var list points
	for _, other := range d.W.Operations.OtherWriters {
		if d.RemembersDeletes() && slices.Contains([]q.Action{q.Upserts, q.Inserts, q.Erases}, other.Does) {
			list.add(true, Inert(other.Name), "This job, which %ss rows, writes them with `bin/submit.sh --backfill`, so that deletes hold.", other.Does)
			continue
		}
		list.add(true, Inert(other.Name), "This job, which %ss rows, sets all of `%s` and spells the table's path as `TABLE_PATH` does.", other.Does, launch.AllWritersPath)
	}
	list.add(d.Compaction == design.Standalone && !d.OnAirflow(), "Compactor", "`%s` is scheduled at least %s.", launch.CompactPath, every(design.CommitsPerCompaction*d.W.Ingest.Every))
	list.add(d.Shared(), "Two at once", "Two writers have run together on a copy of the table, and no row was lost.")
	return list
}

func (p Pipeline) liveSteps() points {
	d := p.Design
	var list points
	list.add(d.FromEvents(), "Events job", "`%s` runs %s `%s`.", launch.EventsPath, either(d.Continuous(), "beside", "before each run of"), launch.SubmitPath)
	list.add(true, "First commit", "It has landed, and `%s` shows the rows that you expect.", QueriesPath)
	list.add(d.Mirror(), "Equal to the source", "`%s --verify` passes.", launch.SubmitPath)
	list.add(!p.Catalog.Stated.Empty(), "Catalog", "`%s` has been run, as its first lines say.", describe.Path)
	switch {
	case d.Writer == design.FlinkSQL && d.Continuous():
		list.add(true, "Restart", "The job has been stopped and started with `--restore PATH`, and no row was lost or repeated.")
	case d.Continuous() && d.OnPlatform():
		list.add(true, "Restart", "%s", restarts[d.W.Runtime.Platform]+" This has been seen to work, and only one copy runs.")
	case d.OnAirflow() && !d.Continuous():
		list.add(true, "Schedule", "The DAG of `%s` is unpaused, a failed run alerts someone, and nothing else starts the writer.", plan.DAGPath)
	case d.OnPlatform():
		list.add(true, "Schedule", "A run starts on %s %s, and never while the last run is going.", d.PlatformName(), schedule(d))
	case d.Continuous():
		list.add(true, "Supervisor", "Something starts `%s` again when it exits, and never runs two copies.", launch.SubmitPath)
	default:
		list.add(true, "Schedule", "`%s` starts %s%s, and never while the last run is going.", launch.SubmitPath, schedule(d),
			either(d.Transform.UsesRunDate(), " with `RUN_DATE` set", ""))
	}
	list.add(len(d.W.Reads.Engines) > 0, "Readers", "The table has been queried from %s, set up as in `conf/readers/`.", readers(d))
	list.add(true, "Alerts", "[The monitoring checklist](monitoring.md) is done.")
	return list
}
