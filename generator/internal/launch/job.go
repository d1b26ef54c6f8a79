package launch

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// onceFlag tells a continuous job of ours to take what is there and stop.
const onceFlag = "--once"

// job starts a Spark job of ours.
func job(d *design.Design, bundle settings.Bundle) Script {
	s := onSpark(d, SubmitPath, d.FullName(), "Starts the Spark job that writes "+d.FullName()+".")
	s.Program, s.Main = Python, PythonMainPath
	if d.Continuous() {
		s.Once = []Argument{{Flag: onceFlag}}
	}
	s.Variables.Add(d.TablePathVariable())
	s.Variables.Add(sourceVariables(d)...)
	if d.Checkpointed() && !d.From(q.JDBC) { // which keeps its cursor in the table's commits
		s.Variables.Add(d.CheckpointPathVariable())
	}
	if d.SetsAside() {
		s.Variables.Add(d.SetAsidePathVariable())
	}
	if d.Transform.UsesRunDate() {
		s.Variables.Add(env.RunDate)
	}
	if d.Writer == design.SparkSQL {
		s.Variables.Add(d.DatabaseVariable())
	}
	s.useCatalog(d)
	s.pass(bundle)
	if d.Writer != design.SparkSQL && d.W.Ingest.Language == q.Scala {
		s.inScala()
	}

	if d.From(q.JDBC) && !d.OnPlatform() { // whose machines are in UTC
		s.inUTC()
	}
	if d.From(q.Kafka) {
		s.Packages = append(s.Packages, sparkPackage("spark-sql-kafka-0-10"))
	}
	switch d.W.Source.Format {
	case q.Avro, q.AvroRegistry:
		s.Packages = append(s.Packages, sparkPackage("spark-avro"))
	case q.Protobuf:
		s.Packages = append(s.Packages, sparkPackage("spark-protobuf"))
	}
	return s
}

func sourceVariables(d *design.Design) []env.Variable {
	switch {
	case d.From(q.JDBC):
		return []env.Variable{env.JDBCURL, env.JDBCDriver, env.JDBCUser, d.SourceNameVariable()}
	case !d.From(q.Kafka):
		return []env.Variable{d.SourcePathVariable()}
	}
	variables := []env.Variable{env.KafkaServers, d.SourceNameVariable()}
	switch d.W.Source.Format {
	case q.AvroRegistry:
		variables = append(variables, env.RegistryURL)
	case q.Protobuf:
		variables = append(variables, env.ProtoFile)
	}
	return variables
}

// Compactor starts the job that runs the compactions which the writer plans.
func Compactor(d *design.Design, shared settings.Bundle) Script {
	s := onSpark(d, CompactPath, d.FullName()+" compactor", "Runs the compactions that the writer of "+d.FullName()+" has planned.")
	s.Program, s.Main = Python, CompactorPath
	s.Variables.Add(d.TablePathVariable())
	s.pass(shared)
	return s
}

// pass hands every variable to the job as --NAME value, which works wherever its driver runs.
func (s *Script) pass(bundle settings.Bundle) {
	for _, bound := range bundle.Bound {
		s.Variables.Use(bound.Value)
	}
	for _, v := range s.Variables {
		s.Bound = append(s.Bound, passed(v))
	}
}
