package plan

import (
	"slices"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// The versions that a script reads from the Spark installation.
var (
	sparkRelease = env.Variable{Name: "SPARK_VERSION", Found: true}
	sparkLine    = env.Variable{Name: "SPARK_LINE", Found: true}
	scalaLine    = env.Variable{Name: "SCALA_VERSION", Found: true}
)

func sparkPackage(name string) env.Value {
	return env.Text("org.apache.spark:" + name + "_").With(scalaLine.Value()).Then(":").With(sparkRelease.Value())
}

// onSpark starts a script with what every Spark job that touches the table needs.
func (p *Pipeline) onSpark(path, name, purpose string, size sizing.Size) Script {
	d := p.Design
	s := Script{Path: path, Name: name, Purpose: purpose, Size: size}
	s.Packages = append(s.Packages, hudiPackage(d, env.Text(hudi.SparkBundleStem).With(sparkLine.Value()).Then("-bundle_").With(scalaLine.Value())))
	for _, bundle := range d.CloudBundles() {
		s.Packages = append(s.Packages, hudiPackage(d, env.Text(bundle.Artifact)))
	}
	for _, conf := range p.Session {
		s.Conf = append(s.Conf, env.Text(conf.Name+"="+conf.Value))
	}
	return s
}

// Conf is a Spark setting.
type Conf struct {
	Name, Value string
	// Static settings cannot be changed in a session that is running already.
	Static bool
}

var sessionInUTC = Conf{"spark.sql.session.timeZone", "UTC", false}

func sessionConf(d *design.Design) []Conf {
	conf := []Conf{
		{hudi.ConfSerializer, hudi.KryoSerializer, true},
		{"spark.kryo.registrator", hudi.KryoRegistrar, true},
		{hudi.ConfExtensions, hudi.SparkExtensions, true},
		{"spark.sql.catalog.spark_catalog", hudi.SparkCatalog, true},
		sessionInUTC,
		// Hudi's files do not say which calendar they are in, and Spark would refuse a time before 1900.
		{"spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED", false},
		{"spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED", false},
	}
	// Hudi 1.2.0 knows the metadata table's schema by the first copy that a JVM caches. If a compaction of that table comes
	// before this class is initialised, every later commit fails. This has Spark initialise it, on the executors too.
	if !d.HudiBefore(q.Hudi120) {
		conf = append(conf, Conf{"spark.kryo.classesToRegister", hudi.MetadataPayload, true})
	}
	if d.FileFormat == design.ORC {
		conf = append(conf, Conf{"spark.sql.orc.enableVectorizedReader", "false", false})
	}
	return append(conf, listConf(d)...)
}

// useCatalog lets SQL name the catalog's tables: those that a transform joins, or the SQL writer's own.
func (s *Script) useCatalog(d *design.Design) {
	if d.Transform.Empty() && !d.Writer.SparkSQLJob() {
		return
	}
	if d.SyncsTo(q.CatalogHive, q.CatalogGlue) {
		s.Conf = append(s.Conf, env.Text("spark.sql.catalogImplementation=hive"))
	}
	if d.SyncsTo(q.CatalogHive) {
		s.Conf = append(s.Conf, env.Text("spark.hadoop.hive.metastore.uris=").With(env.MetastoreURIs.Value()))
		s.Variables.Add(env.MetastoreURIs)
	}
}

// listConf has a table's arrays written in Parquet's standard layout. In Hudi's default one, a null element
// fails the write, and an array of structs with one field cannot be read for the next update.
func listConf(d *design.Design) []Conf {
	if !d.Writer.OnSpark() || d.FileFormat == design.ORC || !slices.ContainsFunc(d.Rows.Written, holdsArray) {
		return nil
	}
	return []Conf{standardLists}
}

var standardLists = Conf{"spark.hadoop.parquet.avro.write-old-list-structure", "false", true}

func holdsArray(c column.Column) bool {
	t := c.Type
	for t.Kind == column.Map {
		t = *t.Element
	}
	return t.Kind == column.Array || slices.ContainsFunc(t.Fields, holdsArray)
}

func (s *Script) inEveryJVM(setting string, value env.Value) {
	for _, role := range []string{"driver", "executor"} {
		s.Conf = append(s.Conf, env.Text("spark."+role+"."+setting+"=").With(value))
	}
	s.Variables.Use(value)
}

// inUTC sets the JVMs' own zone, in which a JDBC driver reads a timestamp that has none.
func (s *Script) inUTC() { s.inEveryJVM("extraJavaOptions", env.Text("-Duser.timezone=UTC")) }
