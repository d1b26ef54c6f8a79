package questionnaire

import (
	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
)

// sourceQuestions are about where rows come from and how often.
func sourceQuestions() []question {
	return []question{
		{
			key: KeySourceKind, label: "Source",
			round: asking.Opening, after: KeyStage,
			prompt: "Where does the data come from?",
			help: "Name the system that this pipeline reads. For a database whose changes reach Kafka through Debezium, that" +
				" is Kafka.",
			field: oneOf(
				is(Kafka, "A Kafka topic"),
				is(Files, "Files that land in a directory or bucket"),
				is(JDBC, "A database that we query"),
				is(HudiTable, "Another Hudi table"),
				is(S3Events, "Files in S3, announced through SQS"),
				is(GCSEvents, "Files in GCS, announced through Pub/Sub"),
				is(Kinesis, "A Kinesis stream"),
				is(Pulsar, "A Pulsar topic"),
				is(DataFrame, "A DataFrame that our own code builds"),
				is(Custom, "A source class of our own"),
			).at(func(a *Answers) *SourceKind { return &a.Source.Kind }),
		},
		{
			key: KeySourceFormat, label: "Format", recordLabel: "Its encoding",
			round: asking.Round1, after: KeySourceKind,
			prompt: "How is the data encoded?",
			help:   "The encoding of one message or file. Formats that do not describe themselves need the columns listed.",
			field: oneOf(
				is(AvroRegistry, "Avro, with a schema registry"),
				is(Avro, "Avro, without a registry"),
				is(JSON, "JSON"),
				is(Protobuf, "Protocol Buffers"),
				is(Parquet, "Parquet"),
				is(CSV, "Text with a header line and separators"),
			).at(func(a *Answers) *Format { return &a.Source.Format }),
		},
		{
			key: KeySourceSeparator, label: "Separator",
			round: asking.Round1, after: KeySourceFormat,
			prompt: "What stands between the values?",
			help:   "Look at a file's first line. Spreadsheets use semicolons in countries where a comma marks decimals.",
			field: oneOf(
				is(Comma, "a,b"),
				is(Semicolon, "a;b"),
				is(Tab, ""),
				is(Bar, "a|b"),
			).at(func(a *Answers) *Separator { return &a.Source.Separator }),
		},
		{
			key: KeySourceHeaders, label: "Names in the source", own: true,
			help: "For a column that the source calls something else: its name in the table, and the source's. Write a nested " +
				"field as address.zip_code. A name in columns that Hudi cannot hold gets its entry by itself.",
			field: mapAt(forEngines(prose("Price in EUR")), func(a *Answers) *map[string]string { return &a.Source.Headers }),
		},
		{
			key: KeySourceEnvelope, label: "Change feed", recordLabel: "How a change is wrapped",
			round: asking.Round1, after: KeySourceSeparator,
			prompt: "Is it a feed of database changes?",
			help: "Change-capture tools wrap each row with what happened to it and when. The pipeline unwraps it, and takes " +
				"deletes and their order from there.",
			field: oneOf(
				is(NoEnvelope, "No, plain rows"),
				is(DebeziumPostgres, "Debezium, from PostgreSQL"),
				is(DebeziumMySQL, "Debezium, from MySQL"),
				is(DebeziumFlat, "Debezium, already unwrapped by the connector"),
				is(DMS, "AWS Database Migration Service"),
			).at(func(a *Answers) *Envelope { return &a.Source.Envelope }),
		},
		{
			key: KeySourceName, label: "Source name", recordLabel: "The source's name", own: true,
			round: asking.Round2, after: KeyIngestLanguage, about: KeySourceKind,
			prompt: "What is the topic, stream or upstream table called?",
			help: "Write an upstream table as database.table. Without a name here, each environment gives its own when the " +
				"job starts.",
			field: checked("shop.public.orders", matching(`^[^\s\pZ]+$`, "must be one line without spaces")).at(func(a *Answers) *string { return &a.Source.Name }),
		},
		{
			key: KeySourceTable, label: "Database table", recordLabel: "The database's table", own: true,
			after: KeySourceName, about: KeySourceEnvelope,
			prompt: "Which table of the database does the feed follow?",
			help:   "Write schema.table for PostgreSQL and database.table for MySQL, spelt as the database stores them.",
			field: checked("public.orders",
				matching(`^[A-Za-z0-9_-]+\.[A-Za-z0-9_-]+$`, "must be two names of letters, digits, _ and -, with a dot between them")).at(func(a *Answers) *string { return &a.Source.Table }),
		},
		{
			key: KeySourceConnector, label: "Connector", recordLabel: "Whose connector feeds it",
			after: KeySourceTable, about: KeySourceEnvelope,
			prompt: "Will Debezium run with the settings that hudigen writes?",
			help: "On its defaults Debezium does not report a TRUNCATE, so the job stops for a connector that lacks hudigen's " +
				"settings unless you say here that it is meant.",
			field: oneOf(
				is(GeneratedConnector, "Yes"),
				is(ExistingConnector, "No, we keep our own, and the table is never truncated"),
			).at(func(a *Answers) *Connector { return &a.Source.Connector }),
		},
		{
			key: KeySourceDelivers, label: "What a run brings",
			round: asking.Round1, after: KeyIngestEvery,
			prompt: "What does one run bring?",
			help: "A run can add to what the table holds, or replace a part or all of it. A job that recomputes yesterday " +
				"brings whole partitions.",
			field: oneOf(
				is(Changes, "New and changed rows"),
				is(Partitions, "Whole days or other slices, to replace the old ones"),
				is(Snapshot, "The whole table, to replace the old one"),
			).at(func(a *Answers) *Delivery { return &a.Source.Delivers }),
		},
		{
			key: KeySourceStart, label: "First message", recordLabel: "Where the first run starts",
			prompt: "Where should the first run start?",
			help:   "Later runs always go on from where the last one stopped.",
			field: oneOf(
				is(Earliest, "At the oldest message that is still kept"),
				is(Latest, "With the messages that arrive from then on"),
			).at(func(a *Answers) *Start { return &a.Source.Start }),
		},
		{
			key: KeySourceBadRecords, label: "Bad messages",
			prompt: "What should happen to a message that cannot be read?",
			help:   "Stopping keeps the table complete, and holds up every later message. What is set aside is kept whole, counted, and can be replayed.",
			field: oneOf(
				is(StopAtBad, "Stop the job"),
				is(SetAside, "Set it aside, and go on"),
			).at(func(a *Answers) *BadRecords { return &a.Source.BadRecords }),
		},
		{
			key: KeySourceMissingRows, label: "Rows that leave the source",
			round: asking.Round2, after: KeySourceTransform, about: KeySourceKind,
			prompt: "What should happen to a row that the upstream table no longer gives?",
			help: "It may be deleted there, or stop passing the SELECT. To follow that, each run compares the whole result with the table. " +
				"Keep such rows if this table is to outlast the upstream's history.",
			field: oneOf(
				is(DeleteMissing, "Delete it, so that the table equals its source"),
				is(KeepMissing, "Keep it as it last was"),
			).at(func(a *Answers) *MissingRows { return &a.Source.MissingRows }),
		},
		{
			key: KeySourceClass, label: "Source class", recordLabel: "The source's class",
			after: KeySourceEnvelope, about: KeySourceKind,
			prompt: "What is the full name of the Java class?",
			help: "For Protobuf, the class generated for the message. For a source of your own, the class that reads it. Its" +
				" jar is given when the job starts.",
			field: checked("com.example.Order",
				matching(`^[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*$`, "is not a Java class name")).at(func(a *Answers) *string { return &a.Source.Class }),
		},
		{
			key: KeySourceCursor, label: "Cursor column", recordLabel: "The column that a pull advances on",
			after:  KeySourceDelivers,
			prompt: "Which column shows that a row is new or changed?",
			help:   "Each run fetches the rows where this column has grown. A last-modified time is the usual choice.",
			field:  columnPath("updated_at").at(func(a *Answers) *string { return &a.Source.Cursor }),
		},
		{
			key: KeySourceTransform, label: "Transform", own: true, shownElsewhere: true,
			round: asking.Round2, after: KeySourceName,
			prompt: "Should a SELECT reshape the rows on the way in?",
			help: "One SELECT in the engine's SQL. Call the source <SRC>; a scheduled job may use ${RUN_DATE}. It may join " +
				"other tables by their catalog names.",
			field: forEngines(longProse("SELECT id, lower(email) AS email FROM <SRC>")).at(func(a *Answers) *string { return &a.Source.Transform }),
		},
		{
			key: KeyColumns, label: "Columns", own: true, shownElsewhere: true,
			round: asking.Round1, after: KeySourceClass,
			prompt: "Which columns does the source have?",
			help: "Give each as a name and a Spark SQL type, with `not null` where it is always filled, and commas or " +
				"line ends between them. For a change feed, list the row's own columns. Later questions then offer them as choices.",
			field: sourceColumns().at(func(a *Answers) *[]column.Column { return &a.Columns }),
		},
		{
			key: KeyIngestMode, label: "Mode", recordLabel: "How the writer runs",
			round: asking.Opening, after: KeyColumns,
			prompt: "Does the job keep running, or start on a schedule?",
			help: "A job that stays up gives fresher data and holds its machines all day. A scheduled one takes what has " +
				"piled up and exits.",
			field: oneOf(
				is(Continuous, "It keeps running"),
				is(Scheduled, "It starts, catches up and exits"),
			).at(func(a *Answers) *Mode { return &a.Ingest.Mode }),
		},
		{
			key: KeyIngestEvery, label: "Cadence", recordLabel: "Time between commits",
			round: asking.Opening, after: KeyIngestMode,
			prompt: "How often should new data reach the table?",
			help: "Choose the slowest that your readers can live with. Writing more often makes more small files and " +
				"shortens how far back readers can look.",
			field: cadence(
				choice{"1d", "Daily"},
				choice{"1h", "Hourly"},
				choice{"15m", "Every quarter of an hour"},
				choice{"5m", "Every five minutes"},
				choice{"1m", "Every minute"},
			).at(func(a *Answers) *Cadence { return &a.Ingest.Cadence }),
		},
		{
			key: KeyIngestAt, label: "Start of a run",
			after:  KeyIngestEvery,
			prompt: "When should a run start?",
			help: "A time of day in UTC, a cron expression, or once for a run that someone starts by hand. With a cron expression, " +
				"the cadence is its usual gap.",
			field: start().at(func(a *Answers) *string { return &a.Ingest.At }),
		},
		{
			key: KeyIngestStyle, label: "Pipeline style", recordLabel: "How the pipeline is written",
			round: asking.Round2, after: KeyRuntimeScheduler,
			prompt: "How do you want to write the pipeline?",
			help: "Configuration alone is the least to maintain, and still allows one SELECT on the way in. Choose code for " +
				"logic that SQL cannot express.",
			field: oneOf(
				is(StyleConfig, "Configuration only, no code"),
				is(StyleCode, "A batch job with our own code"),
				is(StyleSQL, "SQL statements"),
				is(StyleStream, "A streaming job with our own code"),
			).at(func(a *Answers) *Style { return &a.Ingest.Style }),
		},
		{
			key: KeyIngestLanguage, label: "Language", recordLabel: "The job's language",
			round: asking.Round2, after: KeyIngestStyle,
			prompt: "In which language?",
			help:   "You get a job with one function to fill in.",
			field: oneOf(
				is(Python, "Python"),
				is(Scala, "Scala"),
			).at(func(a *Answers) *Language { return &a.Ingest.Language }),
		},
	}
}
