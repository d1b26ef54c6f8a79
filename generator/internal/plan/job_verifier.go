package plan

import (
	"cmp"
	"strconv"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/jobplan"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
)

// Verify compares a mirror with its source. It runs on Spark, whatever the writer.
const Verify Role = "verify"

// verifyPath is the script that submit.sh --verify goes on with.
const verifyPath = "bin/lib/verify.sh"

var verifierJob = jobKind{needed: (*design.Design).Mirror, build: buildVerifier}

const sourceTable = "SOURCE_TABLE"

// jdbcPassword is the key under which EXTRA_PROPERTIES_FILE has the password for --verify.
const jdbcPassword = "jdbc.password"

// drivers has the class and the Maven coordinates of each known database's JDBC driver.
var drivers = map[q.Envelope][2]string{
	q.DebeziumPostgres:  {"org.postgresql.Driver", "org.postgresql:postgresql:42.7.4"},
	q.DebeziumMySQL:     {"com.mysql.cj.jdbc.Driver", "com.mysql:mysql-connector-j:9.6.0"},
	q.DebeziumSQLServer: {"com.microsoft.sqlserver.jdbc.SQLServerDriver", "com.microsoft.sqlserver:mssql-jdbc:13.2.1.jre11"},
	q.DebeziumOracle:    {"oracle.jdbc.OracleDriver", "com.oracle.database.jdbc:ojdbc11:23.9.0.25.07"},
}

var exampleURLs = map[q.Envelope]string{
	q.DebeziumMySQL:     "jdbc:mysql://db.example.com:3306/shop",
	q.DebeziumSQLServer: "jdbc:sqlserver://db.example.com:1433;databaseName=shop",
	q.DebeziumOracle:    "jdbc:oracle:thin:@//db.example.com:1521/shop",
}

type verifyView struct {
	entryView
	jobplan.Verify
}

func buildVerifier(p *Pipeline) *Job {
	d := p.Design
	s := p.onSpark(verifyPath, d.FullName()+" verification", "Goes on for "+SubmitPath+" --verify: compares "+d.FullName()+" with its source table.", sizing.Whole(d))
	s.Program, s.Main = Python, "bin/lib/verify.py"
	s.Variables.Add(d.TablePathVariable())
	own := verifyVariables(d)
	s.Variables.Add(own...)
	if driver, known := drivers[d.Workload.Source.Envelope]; known {
		s.Packages = append(s.Packages, env.Text(driver[1]))
	}
	if d.Transform.UsesRunDate() {
		s.Variables.Add(env.RunDate)
	}
	s.useCatalog(d)
	s.pass(nil)

	start, entry := p.scriptView(s), p.entryView(s, nil)
	start.BesideFlink, entry.BundlePath = d.Writer.FlinkJob(), ""
	listing := Listing{Command: SubmitPath + " --verify", Does: "compare the table with its source"}
	return &Job{Role: Verify, Script: s, Listing: listing, OnDemand: true, byScript: true, Own: own, Files: append(libraries("spark.sh", "describe.sh"),
		File{Path: s.Path, Template: "writers/spark/verify.sh", Data: start},
		File{Path: s.Main, Template: "writers/python/verify.py", Data: verifyView{entry, jobplan.ForVerify(d)}})}
}

// verifyScript gives the writer the path of the verifier's script, or "" if there is none.
func (p *Pipeline) verifyScript() string {
	if verifierJob.needed(p.Design) {
		return verifyPath
	}
	return ""
}

func verifyVariables(d *design.Design) env.Set {
	url, driver := env.JDBCURL, env.JDBCDriver
	table := env.Variable{Name: sourceTable, About: "The source table, as schema.table.", Example: "public.orders"}
	if known, ok := drivers[d.Workload.Source.Envelope]; ok {
		driver.Optional, driver.Default, driver.About = true, known[0], "The driver's class. With HUDI_JARS set, its jar goes in EXTRA_JARS."
		table.Optional, table.Default = true, d.Workload.Source.Table
	}
	url.Example = cmp.Or(exampleURLs[d.Workload.Source.Envelope], url.Example)
	user := env.JDBCUser
	user.About = "A user who may read the source table. The password goes in EXTRA_PROPERTIES_FILE, as " + jdbcPassword + "."
	return env.Set{url, user, driver, table, {
		Name: "VERIFY_WAIT", About: "How many seconds a change may take to reach the table.", Optional: true, Default: strconv.FormatInt(2*d.CadenceSeconds()+60, 10),
	}}
}
