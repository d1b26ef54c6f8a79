package record

import (
	"fmt"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

// Reader is the settings file of one query engine, in plain text.
type Reader struct {
	Path string
	// Marker opens a comment in that file.
	Marker string
	About  []string
	// Settings holds each setting's lines as Title, and its reason as Text.
	Settings []Point
}

// Readers gives a settings file for each engine that reads the table.
func (p Pipeline) Readers() []Reader {
	d := p.Design
	var files []Reader
	for _, engine := range d.W.Reads.Engines {
		extension, about, settings := readerSettings(d, engine)
		r := Reader{
			Path: "conf/readers/" + string(engine) + "." + extension, Marker: either(extension == "sql", "--", "#"),
			About: []string{about}, Settings: settings,
		}
		if !needsConversion(engine) {
			r.About = append(r.About, whichTable(d, engine),
				fmt.Sprintf("The table has version %d, which needs Hudi %s or later.", d.TableVersion, releases.FirstReader(d.TableVersion)))
		}
		if engine == q.ReaderBigQuery {
			r.About = r.About[:2] // it reads a manifest, with no Hudi of its own
		}
		files = append(files, r)
	}
	return files
}

// findsTable reports whether the engine can find the table by its path or in a catalog that the writer syncs to.
func findsTable(d *design.Design, engine q.Reader) bool {
	switch engine {
	case q.ReaderSpark, q.ReaderFlink:
		return true
	case q.Athena, q.Redshift:
		return d.SyncsTo(q.CatalogGlue)
	case q.ReaderBigQuery:
		return d.SyncsTo(q.CatalogBigQuery)
	}
	return d.SyncsTo(q.CatalogHive, q.CatalogGlue)
}

// tableFor gives the name under which an engine reads a merge-on-read table best.
func tableFor(d *design.Design, engine q.Reader) string {
	if d.TableType == design.CopyOnWrite {
		return d.W.Table.Name
	}
	return d.W.Table.Name + map[q.Reader]string{q.ReaderHive: "_rt", q.Presto: "_rt", q.Athena: "_rt", q.Trino: "_ro", q.Redshift: "_ro"}[engine]
}

func whichTable(d *design.Design, engine q.Reader) string {
	name := d.W.Table.Database + "." + tableFor(d, engine)
	switch {
	case engine == q.ReaderFlink || (engine == q.ReaderSpark && !d.SyncsTo(q.CatalogHive, q.CatalogGlue)):
		return "Open the table by its path, TABLE_PATH" + either(engine == q.ReaderSpark, ", as "+QueriesPath+" does.", ".")
	case !findsTable(d, engine):
		return "The pipeline does not register the table where this engine looks; see the decision record's open questions."
	case d.TableType == design.MergeOnRead && (engine == q.Trino || engine == q.Redshift || engine == q.ReaderBigQuery):
		return "Query " + name + ". It is as old as the last compaction."
	}
	return "Query " + name + "."
}

func readerSettings(d *design.Design, engine q.Reader) (extension, about string, list points) {
	table := d.FullName()
	sample := func(quote string) {
		list.add(true, fmt.Sprintf("SELECT * FROM %[1]s%[2]s%[1]s.%[1]s%[3]s%[1]s LIMIT 10;", quote, d.W.Table.Database, tableFor(d, engine)), "To try it.")
	}
	switch engine {
	case q.ReaderSpark:
		return "conf", "Spark's settings for reading " + table + ", for spark-defaults.conf or --properties-file. Add Hudi's Spark bundle to its jars.", sparkSettings(d)
	case q.ReaderFlink:
		return "properties", "The WITH options of a Flink CREATE TABLE over " + table + ". Declare its columns, key and partitions as the decision record has them.", flinkSettings(d)
	case q.Trino, q.Presto:
		return "properties", "A " + readerNames[engine] + " catalog for " + table + ": copy it to etc/catalog/hudi.properties.", connectorSettings(d, engine)
	case q.ReaderHive:
		list.add(true, "SET hive.input.format=org.apache.hudi.hadoop.hive.HoodieCombineHiveInputFormat;", "Hive's own combining format would read old versions of a file too.")
		sample("`")
		return "sql", "Hive's settings for reading " + table + ". Add hudi-hadoop-mr-bundle to its auxiliary jars.", list
	case q.Athena:
		sample(`"`)
		return "sql", "Athena finds " + table + " in Glue, and needs no setting.", list
	case q.Redshift:
		list.add(true, fmt.Sprintf(`CREATE EXTERNAL SCHEMA IF NOT EXISTS "%[1]s" FROM DATA CATALOG DATABASE '%[1]s' IAM_ROLE default;`, d.W.Table.Database),
			"Once. The role must be able to read Glue and the table's files.")
		sample(`"`)
		return "sql", "Redshift Spectrum reads " + table + " through Glue. AWS documents that for copy-on-write tables.", list
	case q.ReaderBigQuery:
		sample("`")
		return "sql", "BigQuery reads " + table + " as an external table that each commit refreshes, and needs no setting.", list
	}
	return "txt", readerNames[engine] + " readers cannot open " + table + " as it is, so there is nothing to set yet. See the decision record's open questions.", nil
}

func sparkSettings(d *design.Design) points {
	lines := ""
	for _, conf := range plan.SessionConf(d) {
		lines += either(lines == "", "", "\n") + conf.Name + " " + conf.Value
	}
	return points{{lines, "The same as in the writer's session."}}
}

func flinkSettings(d *design.Design) points {
	var list points
	list.add(true, "connector=hudi\npath=TABLE_PATH\ntable.type="+string(d.TableType), "Put the table's path in place of TABLE_PATH.")
	list.add(len(d.Merge.Ordering) == 1 && d.TableType == design.MergeOnRead, hudi.FlinkOrdering+"="+design.Join(d.Merge.Ordering), "The reader merges logs by it.")
	list.add(d.Reads(q.Incremental, q.ChangeFeed), "read.streaming.enabled=true\nread.start-commit=earliest", "To follow the table. Leave these out for a snapshot.")
	list.add(d.Merge.ChangeCapture, "cdc.enabled=true", "To get each change with the row before it.")
	return list
}

func connectorSettings(d *design.Design, engine q.Reader) points {
	var list points
	list.add(true, "connector.name=hudi", "The engine's own Hudi connector, which only reads.")
	if d.GlueIsMetastore() {
		list.add(true, "hive.metastore=glue", "The pipeline registers the table in Glue.")
	} else {
		list.add(true, "hive.metastore.uri=thrift://metastore.example.com:9083", "Put the pipeline's HIVE_METASTORE_URIS here.")
	}
	switch {
	case engine == q.Presto: // which needs no file system switched on
	case d.OnObjectStore():
		list.add(true, fmt.Sprintf("fs.%s.enabled=true", d.W.Storage), "Older releases of Trino call this fs.native-%s.enabled.", d.W.Storage)
	default:
		list.add(true, "fs.hadoop.enabled=true", "Trino reads no file system unless one is switched on.")
	}
	return list
}

func needsConversion(reader q.Reader) bool { return convertedTo[reader] != "" }
