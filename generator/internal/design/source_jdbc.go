package design

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

var jdbc = Source{
	Kind: q.JDBC, Phrase: "a database table", Named: "database table", Jars: "the database's JDBC driver",
	Queried: true, PrivateNetwork: true, readers: ourJobs,
	Streamer: StreamerSource{
		Class: hudi.JDBCSource, NameKey: hudi.JDBCTable, Options: jdbcOptions,
		Secrets: []string{hudi.JDBCPassword + ", which the streamer requires", hudi.JDBCURL + ", if the URL needs more than JDBC_URL may hold"},
	},
	Spark: SparkSource{
		Variables: func(d *Design) []env.Variable {
			return []env.Variable{env.JDBCURL, env.JDBCDriver, env.JDBCUser, d.SourceNameVariable()}
		},
		Secrets: []string{"the database's password, under the key password", "url, if the URL needs more than JDBC_URL may hold"},
	},
}

func jdbcOptions(d *Design) []Option {
	options := []Option{bound(hudi.JDBCURL, env.JDBCURL), bound(hudi.JDBCDriver, env.JDBCDriver), bound(hudi.JDBCUser, env.JDBCUser)}
	if !d.Pulls() {
		return append(options, stated(hudi.JDBCIncremental, false, "Each run reads the whole table."))
	}
	return append(options,
		stated(hudi.JDBCIncremental, true, "Each run reads the rows past the last one's cursor."),
		stated(hudi.JDBCCursor, d.Workload.Source.Cursor, "The cursor."))
}
