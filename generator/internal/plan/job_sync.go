package plan

import (
	"slices"

	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/sizing"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// Sync has Apache XTable write Iceberg's or Delta's metadata beside the table's files. It runs on Spark, whatever the writer.
const Sync Role = "sync"

const syncPath, syncMain, xtablePath = "bin/sync.sh", "bin/lib/sync.py", "conf/xtable.yaml"

var syncJob = jobKind{needed: (*design.Design).NeedsXTable, build: func(p *Pipeline) *Job { return p.syncOf(false, p.Design) }}

// noUI suits a job whose driver does all the work.
var noUI = Conf{"spark.ui.enabled", "false", true}

type syncView struct {
	entryView
	jobplan.Sync
}

// RunDate is for the template of every entry file.
func (syncView) RunDate() bool { return false }

type xtableView struct {
	Tables []*design.Design
	// InFolders means that each table has a folder of its name under TABLE_PATH.
	InFolders bool
}

// syncOf gives the job for those of the tables that need it, or nil if none does. The writer is planned already.
func (p *Pipeline) syncOf(inFolders bool, tables ...*design.Design) *Job {
	d, config := p.Design, xtableView{InFolders: inFolders}
	for _, table := range tables {
		if table.NeedsXTable() {
			config.Tables = append(config.Tables, table)
		}
	}
	if config.Tables == nil {
		return nil
	}
	s := Script{
		Path: syncPath, Name: d.FullName() + " sync", Purpose: "Has Apache XTable bring the other formats of " + d.FullName() + " up to date.",
		Size: sizing.Smallest(d), Program: Python, Main: syncMain, Conf: []env.Value{env.Text(noUI.Name + "=" + noUI.Value)},
		Variables: env.Set{d.TablePathVariable(), xtableJar(d)},
	}
	s.pass(nil)
	start := p.scriptView(s)
	start.WithoutHudi, start.BesideFlink, start.Sparks = true, d.Writer.FlinkJob(), nil
	entry := entryView{Script: s, Conf: []Conf{noUI, sessionInUTC}, BundlePath: xtablePath, Table: d.FullName()}
	return &Job{
		Role: Sync, Script: s, Listing: Listing{Command: syncPath, Does: "then show the new commits to the readers that need XTable", Starts: "XTable"},
		Files: append(p.startFiles(start),
			File{Path: s.Main, Template: "writers/python/sync.py", Data: syncView{entry, jobplan.ForSync()}},
			File{Path: xtablePath, Template: "shared/xtable.yaml", Data: config}),
	}
}

func xtableJar(d *design.Design) env.Variable {
	release := words.Either(d.TableVersion > releases.ReadableVersion(q.Reads014), "a release that has Hudi 1.x inside, as 0.3.0 has not", "0.3.0, with jol-core in its runtime scope")
	about := "The bundled jar of xtable-utilities, by path or URI. Apache publishes none: build it from the source of " + release + "."
	if d.Writer.FlinkJob() {
		about += " " + syncPath + " starts it from Spark, so also set SPARK_HOME and SPARK_MASTER, and SYNC_EXTRA_JARS if Spark lacks the storage's connector."
	}
	// It has a default so that the writer can be staged without it.
	return env.Variable{Name: "XTABLE_JAR", About: about, Optional: true, Default: "/opt/xtable/xtable.jar"}
}

// syncLast moves the sync behind an expiry, which removes XTable's metadata. It runs however that ends, and holds up nothing if it fails.
func (d *DAG) syncLast() {
	if i := slices.IndexFunc(d.Tasks, func(t Task) bool { return t.Role == Sync }); i >= 0 {
		sync := d.Tasks[i]
		d.SyncsAfterExpiry = slices.ContainsFunc(d.Tasks, func(t Task) bool { return t.Role == Expire })
		d.Tasks = append(slices.Delete(d.Tasks, i, i+1), sync)
	}
}
