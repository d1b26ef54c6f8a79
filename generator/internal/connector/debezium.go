package connector

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sqltemplate"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Role is the database user that sql/source.sql makes. Every connector of a database shares it.
const Role = "debezium"

// Names are those of a connector and of what it needs in the database.
type Names struct {
	// Connector also names the slot and the publication.
	Connector string
	// Home is the table's schema in PostgreSQL, and its database in MySQL.
	Home, Table, Signals string
	Prefix, Topic        string
}

var (
	topicName = regexp.MustCompile(`^[A-Za-z0-9_-][A-Za-z0-9._-]{0,200}$`)
	notWord   = regexp.MustCompile(`\W`)
	notPlain  = regexp.MustCompile(`[^a-z0-9_]`)
)

// longestName leaves room for a suffix within the 63 bytes of a name in PostgreSQL.
const longestName = 54

// NamesFor gives the names for a design whose feed is in Debezium's envelope.
func NamesFor(d *design.Design) Names {
	s := d.W.Source
	n := Names{Prefix: d.W.Table.Name}
	n.Home, n.Table, _ = strings.Cut(s.Table, ".")
	if topicName.MatchString(s.Name) {
		n.Topic = s.Name
		n.Prefix, _, _ = strings.Cut(s.Name, ".")
	} else {
		n.Topic = n.Prefix + "." + s.Table
	}
	n.Connector = plain("hudigen_" + n.Prefix + "_" + s.Table)
	n.Signals = n.Connector + "_signals"
	return n
}

func plain(name string) string {
	short := notPlain.ReplaceAllString(strings.ToLower(name), "_")
	if len(short) <= longestName {
		return short
	}
	return fmt.Sprintf("%s_%08x", short[:longestName-9], crc32.ChecksumIEEE([]byte(name)))
}

// Variable names a value in the Connect worker's environment. It has the topic's prefix, since one worker may serve several databases.
func (n Names) Variable(name string) string {
	prefix := strings.ToUpper(plain(n.Prefix))
	if prefix[0] <= '9' {
		prefix = "_" + prefix
	}
	return prefix + "_DB_" + name
}

func fromEnv(name string) string { return "${env:" + name + "}" }

// Debezium gives the connector. For a flattened feed, whose database is not known, it has only the settings that shape the messages.
func Debezium(d *design.Design) []Group {
	var g groups
	if d.Wrapped() {
		n := NamesFor(d)
		g.database(d, n)
		g.topic(d, n)
	}
	g.values(d)
	g.messages(d)
	return g
}

func (g *groups) database(d *design.Design, n Names) {
	postgres := d.W.Source.Envelope == q.DebeziumPostgres
	g.open("The database")
	g.set("name", n.Connector, "Kafka Connect keeps the connector's place in the log under this name.")
	if postgres {
		g.set(hudi.ConfConnector, "io.debezium.connector.postgresql.PostgresConnector", "Debezium for PostgreSQL.")
	} else {
		g.set(hudi.ConfConnector, "io.debezium.connector.mysql.MySqlConnector", "Debezium for MySQL.")
	}
	g.set("database.hostname", fromEnv(n.Variable("HOST")), "The primary server.")
	g.set("database.port", fromEnv(n.Variable("PORT")), "Its port.")
	g.set("database.user", fromEnv(n.Variable("USER")), SourceSQLPath+" makes the user "+Role+" for this.")
	g.set("database.password", fromEnv(n.Variable("PASSWORD")), "That user's password.")
	g.set("table.include.list", d.W.Source.Table, "The one table that is followed: source.table in hudigen.yaml.")
	if key := d.SourceKey(); len(key) > 0 && d.Mirror() {
		g.set("message.key.columns", d.W.Source.Table+":"+keyPatterns(d, key), "A row's changes stay in one partition, and a change of these columns is sent as a delete and an insert.")
	}
	g.set("signal.data.collection", n.Home+"."+n.Signals, "A row inserted there asks for a snapshot; "+SourceSQLPath+" shows how.")
	g.set("snapshot.max.threads", 1, "Debezium's default. The job takes a snapshot's first message for its beginning.")
	g.set("skipped.operations", "none", "By default a TRUNCATE is not sent, and its rows would stay in the table.")
	g.set("heartbeat.interval.ms", 10000, "The connector's place moves on while the table is idle.")
	if postgres {
		g.set("heartbeat.action.query", "SELECT pg_logical_emit_message(true, 'heartbeat', '')",
			"Gives the slot something to confirm. Without it, the log of the server's other tables is kept until the disk is full.")
		g.set("message.prefix.exclude.list", ".*", "Such messages go to no topic.")
		g.set("database.dbname", fromEnv(n.Variable("NAME")), "The database that holds the table.")
		g.set("database.initial.statements", "SET row_security = off", "A snapshot fails where a policy would hide rows from it. Give the user BYPASSRLS then.")
		g.set("plugin.name", "pgoutput", "PostgreSQL's own decoder, which needs no extension.")
		g.set("slot.name", n.Connector, "A slot serves one connector.")
		g.set("publication.name", n.Connector, SourceSQLPath+" makes it.")
		g.set("publication.autocreate.mode", "filtered", "By default a missing one is made for all tables, and those with no primary key can then not be updated.")
		g.set("publish.via.partition.root", true, "The changes of a partitioned table come under its own name.")
		return
	}
	g.set("database.include.list", n.Home, "The database that holds the table.")
	g.set("database.server.id", 1_000_000+crc32.ChecksumIEEE([]byte(n.Connector))%1_000_000_000, "No other replica of the server may have this number.")
	g.set("snapshot.fetch.size", 10000, "Has the snapshot read in binary. As text, a FLOAT is cut to six digits.")
	g.set("include.schema.changes", false, "Each message has its own schema.")
	g.set("schema.history.internal.kafka.bootstrap.servers", fromEnv("KAFKA_BOOTSTRAP_SERVERS"), "Where the connector keeps the table's past definitions.")
	g.set("schema.history.internal.kafka.topic", n.Connector+"_history", "It must never lose a message.")
	g.set("schema.history.internal.store.only.captured.tables.ddl", true, "A statement on another table cannot stop the connector.")
}

// keyPatterns matches the database's names for the key. The setting has no room for blanks, commas, colons or semicolons.
func keyPatterns(d *design.Design, key []string) string {
	patterns := make([]string, len(key))
	for i, name := range key {
		patterns[i] = notWord.ReplaceAllStringFunc(d.Titles().Of(name), func(mark string) string { return fmt.Sprintf(`\x{%x}`, []rune(mark)[0]) })
	}
	return strings.Join(patterns, ",")
}

// largestMessage is in bytes, before compression. An update holds its row twice.
const largestMessage = 32 << 20

func (g *groups) topic(d *design.Design, n Names) {
	g.open("The topic")
	g.set("topic.prefix", n.Prefix, "The changes go to "+n.Topic+", which the job reads as SOURCE_NAME.")
	g.set("custom.metric.tags", "connector="+n.Connector, "Keeps its metrics apart from those of other connectors with this prefix.")
	g.set("topic.creation.default.partitions", 3, "For a topic that does not exist yet.")
	g.set("topic.creation.default.replication.factor", -1, "The brokers' own default.")
	g.set("topic.creation.default.max.message.bytes", largestMessage, "Kafka's own limit of 1MB would stop the connector at a large row.")
	g.set("producer.override.max.request.size", largestMessage, "The same for the sender.")
	if d.W.Source.Format == q.JSON {
		g.set("producer.override.compression.type", "gzip", "Most of a message is its schema, which repeats. Every client can read gzip.")
	}
}

func (g *groups) values(d *design.Design) {
	envelope := d.W.Source.Envelope
	g.open("Values")
	g.set("event.converting.failure.handling.mode", "fail", "By default a value that Debezium cannot convert is sent as null.")
	if len(d.W.Columns) == 0 {
		g.set("time.precision.mode", "adaptive_time_microseconds", "Debezium's default. hudigen.yaml lists no columns, so the table stores values as they are sent, and no encoding may change.")
		return
	}
	g.set("time.precision.mode", "microseconds", "One unit for every time. By default it depends on the column.")
	g.set("decimal.handling.mode", "string", "Exact at any scale. By default NaN is sent as null.")
	if envelope != q.DebeziumMySQL {
		g.set("interval.handling.mode", "string", "By default an interval is microseconds, with a guess at a month's length.")
		g.set("unavailable.value.placeholder", sqltemplate.Feed{}.Placeholder(), "Debezium's default, by which the job knows a large value that was left out.")
	}
	if envelope == q.DebeziumPostgres {
		return
	}
	g.set("enable.time.adjuster", false, "By default MySQL's year 1 is sent as 2001.")
	// Flink cannot decode the exact form. It stops at a negative number in a column that is declared wide enough.
	if !d.Writer.FlinkJob() || !slices.ContainsFunc(d.W.Columns, func(c column.Column) bool { return c.Type.String() == sqltemplate.Feed{}.UnsignedType() }) {
		g.set("bigint.unsigned.handling.mode", "precise", "By default the upper half of MySQL's BIGINT UNSIGNED is sent as negative numbers.")
	}
}

func (g *groups) messages(d *design.Design) {
	const jsonConverter = "org.apache.kafka.connect.json.JsonConverter"
	g.open("Messages")
	g.set(hudi.ConfTombstones, false, "A delete is a message of its own, and needs no empty one after it.")
	g.set("key.converter", jsonConverter, "The key only picks the partition.")
	g.set("key.converter.schemas.enable", false, "So that it picks the same one whatever becomes of the schema.")
	if d.W.Source.Format == q.JSON {
		g.set("value.converter", jsonConverter, "Messages are JSON.")
		g.set("value.converter.schemas.enable", true, "The job takes each value's unit and encoding from the schema.")
		g.set("value.converter.replace.null.with.default", false, "By default NULL is sent as the column's default.")
	} else {
		g.set("value.converter", "io.confluent.connect.avro.AvroConverter", "Messages are Avro, with their schemas in the registry under TOPIC-value.")
		g.set("value.converter.schema.registry.url", fromEnv("SCHEMA_REGISTRY_URL"), "The registry.")
		g.set("value.converter.ignore.default.for.nullables", true, "By default NULL is sent as the column's default.")
		g.set("schema.name.adjustment.mode", "avro", "A topic's name may hold what an Avro name may not.")
		if d.AdjustsNames() {
			g.set("field.name.adjustment.mode", "avro", "So may a column's. The job knows each by what this makes of it.")
		}
	}
	g.transforms(d)
}

func (g *groups) transforms(d *design.Design) {
	n := NamesFor(d)
	own, notices := n.Prefix+"."+d.W.Source.Table, noticeTransforms(d)
	var first string
	for _, t := range notices {
		first += t.name + ","
	}
	switch {
	case !d.Wrapped():
		g.set("transforms", "unwrap,stamp", "Each change is flattened to a row, and marked.")
		g.set("transforms.unwrap.type", "io.debezium.transforms.ExtractNewRecordState", "Debezium's own flattening.")
		g.set("transforms.unwrap.delete.tombstone.handling.mode", "rewrite", "A delete becomes a row with "+design.FlatDeletedColumn+"=true; by default it is dropped.")
		g.set("transforms.unwrap.add.fields", "op,ts_us,source.ts_ms,source.snapshot", "What happened to the row, when Debezium sent that, when the database did it, and where a snapshot begins.")
		g.set("transforms.unwrap.replace.null.with.default", false, "By default NULL becomes the column's default here too.")
	case own != n.Topic:
		g.set("transforms", first+"route,stamp", "Each change is sent to the pipeline's topic, and marked.")
		g.set("transforms.route.type", "org.apache.kafka.connect.transforms.RegexRouter", "Renames a topic.")
		g.set("transforms.route.regex", own, "Debezium's name for it.")
		g.set("transforms.route.replacement", n.Topic, "source.name in hudigen.yaml.")
	default:
		g.set("transforms", first+"stamp", "Each change is marked.")
	}
	g.set("transforms.stamp.type", "org.apache.kafka.connect.transforms.InsertField$Value",
		"The mark tells the job that the connector has these settings. Some, such as a TRUNCATE that is not sent, leave no other trace.")
	g.set("transforms.stamp.static.field", design.Stamp, "Its name.")
	g.set("transforms.stamp.static.value", 1, "Any value will do.")
	if !d.Wrapped() {
		g.set("transforms.stamp.replace.null.with.default", false, "And here, which takes Kafka Connect 3.9 or later.")
	}
	if notices != nil {
		g.notices(notices)
	}
}
