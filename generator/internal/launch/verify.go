package launch

import (
	"strconv"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// The job behind submit.sh --verify, and its script.
const (
	VerifyPath   = "bin/lib/verify.sh"
	VerifierPath = "bin/lib/verify.py"
)

// JDBCPassword is the key under which EXTRA_PROPERTIES_FILE has the password for --verify.
const JDBCPassword = "jdbc.password"

// drivers has the class and the Maven coordinates of each known database's JDBC driver.
var drivers = map[q.Envelope][2]string{
	q.DebeziumPostgres: {"org.postgresql.Driver", "org.postgresql:postgresql:42.7.4"},
	q.DebeziumMySQL:    {"com.mysql.cj.jdbc.Driver", "com.mysql:mysql-connector-j:9.6.0"},
}

// Verifier describes the Spark job that compares a mirror with its source, whatever the writer.
func Verifier(d *design.Design) (Script, bool) {
	if !d.Mirror() {
		return Script{}, false
	}
	s := onSpark(d, VerifyPath, d.FullName()+" verification", "Goes on for "+SubmitPath+" --verify: compares "+d.FullName()+" with its source table.")
	s.Program, s.Main = Python, VerifierPath
	s.Variables.Add(d.TablePathVariable())
	s.Variables.Add(VerifyVariables(d)...)
	if driver, known := drivers[d.W.Source.Envelope]; known {
		s.Packages = append(s.Packages, env.Text(driver[1]))
	}
	if d.Transform.UsesRunDate() {
		s.Variables.Add(env.RunDate)
	}
	s.useCatalog(d)
	s.pass(settings.Bundle{})
	return s, true
}

// VerifyVariables are those that only --verify reads.
func VerifyVariables(d *design.Design) env.Set {
	if !d.Mirror() {
		return nil
	}
	url, driver := env.JDBCURL, env.JDBCDriver
	table := env.Variable{Name: "SOURCE_TABLE", About: "The source table, as schema.table.", Example: "public.orders"}
	if known, ok := drivers[d.W.Source.Envelope]; ok {
		driver.Optional, driver.Default, driver.About = true, known[0], "The driver's class. With HUDI_JARS set, its jar goes in EXTRA_JARS."
		table.Optional, table.Default = true, d.W.Source.Table
	}
	if d.W.Source.Envelope == q.DebeziumMySQL {
		url.Example = "jdbc:mysql://db.example.com:3306/shop"
	}
	user := env.JDBCUser
	user.About = "A user who may read the source table. The password goes in EXTRA_PROPERTIES_FILE, as " + JDBCPassword + "."
	return env.Set{url, user, driver, table, {
		Name: "VERIFY_WAIT", About: "How many seconds a change may take to reach the table.", Optional: true, Default: strconv.FormatInt(2*d.CadenceSeconds()+60, 10),
	}}
}
