package odd

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// Language is one that we write.
type Language string

// The languages whose parsers need more than Go.
const (
	SparkSQL       Language = "Spark SQL"
	SparkScript    Language = "statements for spark-sql"
	SparkColumn    Language = "a column in Spark SQL"
	SparkType      Language = "a type in Spark SQL"
	FlinkSQL       Language = "Flink SQL"
	Python         Language = "Python"
	Scala          Language = "Scala"
	HudiProperties Language = "Hudi's properties"
	Mermaid        Language = "Mermaid"
	AlertRules     Language = "Prometheus's rules"
)

const (
	shell          Language = "shell"
	envFile        Language = "an env file"
	javaProperties Language = "Java's properties"
	yamlText       Language = "YAML"
	jsonText       Language = "JSON"
	avroSchema     Language = "an Avro schema"
	markdown       Language = "Markdown"
	forgeMarkdown  Language = "a pull request"
	alertTemplate  Language = "Prometheus's template"
	// fixed is for a file that holds nothing of the user's but names.
	fixed Language = "fixed text"
)

// fileLanguages has patterns for a file's path or its name. The first that matches holds.
var fileLanguages = []struct {
	pattern  string
	language Language
}{
	{"pull request *", forgeMarkdown}, {"*.md", markdown}, {"*.sh", shell}, {"env.example", envFile},
	{"*.py", Python}, {"*.scala", Scala}, {"*.json", jsonText}, {"*.avsc", avroSchema},
	{"alerts.yml", AlertRules}, {"hudigen.yaml", yamlText}, {"hudigen.lock", yamlText}, {"xtable.yaml", yamlText},
	{"conf/readers/*.properties", javaProperties}, {"debezium.properties", javaProperties}, {"dms.properties", javaProperties},
	{"conf/*.properties", HudiProperties}, {"conf/tables/*.properties", HudiProperties},
	{"sql/source.sql", fixed}, // it is PostgreSQL's or MySQL's, and the mirror tests run it there
	{"job/pipeline.sql", FlinkSQL}, {"job/*.sql", SparkSQL}, {"sql/*.sql", SparkScript},
	{"conf/readers/*", fixed}, {"build.sbt", fixed}, {"*.java", fixed}, {".gitignore", fixed}, {".gitattributes", fixed},
}

func languageOf(file string) Language {
	for _, f := range fileLanguages {
		whole, _ := path.Match(f.pattern, file)
		if name, _ := path.Match(f.pattern, path.Base(file)); whole || name {
			return f.language
		}
	}
	return ""
}

var (
	blank = regexp.MustCompile(`\$\{([A-Z][A-Z0-9_]*)(?:\?|\[\]|:-([^}]*))?\}`)
	// tableBlank is one that a database's job fills in for each table.
	tableBlank = regexp.MustCompile(`\$\{(declared|typed|unfit|by_title|key_in_\w*cells)(_\d+)?\}`)
	// fillings are for the blanks that do not stand for one word.
	fillings = map[string]string{"SOURCE_OPTIONS": " ", "SINK_OPTIONS": " "}
)

// filled gives a file as its engine gets it, after a script or a job has filled in its blanks.
func filled(file, text string) string {
	if strings.HasPrefix(file, stagedDir) || !strings.HasPrefix(file, "deploy/") && path.Ext(file) != ".sql" {
		return text
	}
	return blank.ReplaceAllStringFunc(tableBlank.ReplaceAllString(text, "x"), func(found string) string {
		parts := blank.FindStringSubmatch(found)
		if parts[1] == "COLUMNS" && file == "job/create.sql" {
			return "a int"
		}
		return cmp.Or(parts[2], fillings[parts[1]], "x")
	})
}

// What follows finds the passages of one language that stand within a string of another.
var (
	streamerQuery = regexp.MustCompile(`(?s)^hoodie\.streamer\.transformer\.sql=(.*)`)
	fenced        = regexp.MustCompile(`(?s)^language-(\w+)\n(.*)`)
	query         = regexp.MustCompile(`^(SELECT|WITH|-- The Flink job\.) `)
	source        = regexp.MustCompile(`(FROM|JOIN) <SRC>`)
	sparkColumn   = regexp.MustCompile("^`\\w+` [A-Za-z]+|^`([^`]|``)+` string$")
	sparkType     = regexp.MustCompile(`(?i)^struct<`)
	// sourceCondition is how lineage.json tells of a delete marker: the source's name, and then SQL.
	sourceCondition = regexp.MustCompile(`(?s)^(.+\.)(\w+ <=> '.*)`)
)

func (p *Pipeline) within(outer Language, text string) (Language, string) {
	engine := SparkSQL
	if p.onFlink() {
		engine = FlinkSQL
	}
	if found := streamerQuery.FindStringSubmatch(text); found != nil {
		return SparkSQL, strings.ReplaceAll(found[1], "<SRC>", "incoming") // within literals too, as the streamer does
	}
	if found := fenced.FindStringSubmatch(text); found != nil && found[1] == "sql" {
		text = found[2]
	} else if found != nil {
		return map[string]Language{"sh": shell, "yaml": yamlText, "mermaid": Mermaid, "properties": HudiProperties}[found[1]], found[2]
	}
	switch {
	case outer == AlertRules:
		return alertTemplate, text
	case query.MatchString(text):
		return engine, source.ReplaceAllString(text, "$1 incoming")
	case strings.HasPrefix(text, "CAST(`"), strings.HasPrefix(text, "assert_true("), strings.HasPrefix(text, "CASE ") && outer == Python:
		return SparkSQL, "SELECT " + text
	case strings.HasPrefix(text, "(") && strings.Contains(text, "DATE '${DAY}'"): // the test for an expired row
		return SparkSQL, "SELECT " + strings.ReplaceAll(text, "${DAY}", "2030-01-31")
	case sparkColumn.MatchString(text):
		return SparkColumn, text
	case sparkType.MatchString(text):
		return SparkType, text
	case p.spelt[folded(text)]:
		return yamlText, text
	}
	return "", text
}
