package settings

import (
	"math"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
)

// The schema files, within the pipeline's directory.
const (
	SourceSchemaPath = "conf/schemas/source.avsc"
	TargetSchemaPath = "conf/schemas/target.avsc"
)

// usualMaxEvents is how many messages the streamer reads in a round unless it is told otherwise.
const usualMaxEvents q.Count = 5_000_000

// peakFactor allows for growth, updates and busy hours, none of which an average of new rows shows.
const peakFactor = 10

func (b *builder) streamerSource() {
	d := b.d
	switch d.W.Source.Kind {
	case q.Kafka:
		b.kafka()
	case q.Files:
		b.files()
	case q.JDBC:
		b.jdbc()
	case q.HudiTable:
		b.upstream(d.SourcePathVariable())
		b.set(Writer, hudi.UpstreamDropMeta, true, "The upstream table's bookkeeping columns are not copied.")
	case q.S3Events, q.GCSEvents:
		b.announcedFiles()
	case q.Kinesis:
		b.setOrBind(Writer, hudi.KinesisStream, d.SourceNameVariable(), "The stream.")
		b.set(Writer, hudi.KinesisStart, strings.ToUpper(string(d.W.Source.Start)), "Where the first run starts.")
		b.bind(hudi.KinesisRegion, env.AWSRegion.Value())
		b.set(Writer, hudi.KinesisFailOnLoss, true, "By default a shard that expired before it was read to its end is skipped.")
		b.roundLimit(hudi.KinesisMaxEvents)
	case q.Pulsar:
		b.pulsar()
	}
	b.transformer()
	b.maskSecrets()
}

func (b *builder) maskSecrets() {
	b.set(Tuning, hudi.MaskedKeys, "ssl,tls,sasl,auth,credentials,password,secret,token,api.key,access.key,account.key,accessKey,secretKey,url",
		"The streamer logs its settings, and masks those whose keys hold one of these. Hudi's own list ends before password.")
}

func (b *builder) transformer() {
	steps := b.plan.All()
	if b.d.FixedSchema() {
		b.bind(hudi.SourceSchemaFile, env.File(SourceSchemaPath))
		if len(steps) > 0 {
			b.bind(hudi.TargetSchemaFile, env.File(TargetSchemaPath))
		}
	}
	if len(steps) == 0 {
		return
	}
	sql := steps.OneLine(sqltext.SourceMark)
	b.set(Writer, hudi.TransformerSQL, sql, "%s", steps.Purpose())
	if b.d.Transform.UsesRunDate() {
		var dated env.Value
		for i, piece := range strings.Split(sql, sqltext.RunDateMark) {
			if i > 0 {
				dated = dated.With(env.RunDate.Value())
			}
			dated = dated.Then(piece)
		}
		b.bind(hudi.TransformerSQL, dated)
	}
}

func (b *builder) kafka() {
	d := b.d
	s := d.W.Source
	b.setOrBind(Writer, hudi.KafkaTopic, d.SourceNameVariable(), "The topic.")
	b.bind(hudi.KafkaServers, env.KafkaServers.Value())
	b.set(Writer, hudi.KafkaGroup, "hudi."+d.FullName(), "Kafka's client wants one; the offsets are kept in the table's commits.")
	b.set(Writer, hudi.KafkaStart, s.Start, "Where the first run starts.")
	b.set(Writer, hudi.KafkaFailOnLoss, true, "If Kafka has dropped messages that were never read, fail; do not skip them.")
	b.set(Writer, hudi.KafkaIsolation, "read_committed", "By default the messages of an aborted transaction are read too.")
	if d.InKafkaOrder() {
		b.set(Writer, hudi.KafkaAppendOffsets, true, "The SQL below orders a row's changes by their offsets.")
	}
	b.roundLimit(hudi.KafkaMaxEvents)
	switch s.Format {
	case q.AvroRegistry:
		b.set(Writer, hudi.KafkaDeserializer, hudi.LatestSchemaDeserializer, "Reads every message by the latest schema, so one batch may span a schema change.")
		b.bind(hudi.RegistryURL, env.RegistryURL.Value())
		b.bind(hudi.RegistrySubject, env.RegistryURL.Value().Then("/subjects/").With(d.SourceNameVariable().Value()).Then("-value/versions/latest"))
	case q.Avro:
		b.set(Writer, hudi.KafkaDeserializer, hudi.BytesDeserializer, "Messages are bare Avro, with no registry's header.")
	case q.Protobuf:
		b.set(Writer, hudi.ProtoClass, s.Class, "The message's class; its jar goes in EXTRA_JARS.")
	}
}

func (b *builder) files() {
	b.bind(hudi.FilesRoot, b.d.SourcePathVariable().Value())
	switch b.d.W.Source.Format {
	case q.Parquet:
		b.set(Writer, hudi.MergeSchemas, true, "Files of one batch may differ in their columns; without this, one file's columns stand for all.")
	case q.CSV:
		b.set(Writer, hudi.CSVHeader, true, "Each file opens with a header line.")
		b.set(Tuning, hudi.CSVByPosition, false, "A header that differs from the declared columns fails the batch; by default it is not looked at.")
		b.set(Tuning, hudi.CSVMode, "FAILFAST", "So does a line with more or fewer values than the header.")
		if separator := b.d.W.Source.Separator; separator != q.Comma {
			b.set(Writer, hudi.CSVSeparator, spelt(separator), "What stands between the values.")
		}
		b.set(Writer, hudi.CSVEscape, `"`, "A quote within a value is doubled, as in RFC 4180.")
		b.set(Writer, hudi.CSVMultiLine, true, "A quoted value may hold a line break.")
	}
}

// spelt gives a separator as Spark and JSON both read it. A properties file would lose a tab.
func spelt(separator q.Separator) string { return strings.ReplaceAll(separator.Mark(), "\t", `\t`) }

func (b *builder) jdbc() {
	s := b.d.W.Source
	b.setOrBind(Writer, hudi.JDBCTable, b.d.SourceNameVariable(), "The database table.")
	if s.Delivers == q.Changes {
		b.set(Writer, hudi.JDBCIncremental, true, "Each run reads the rows past the last one's cursor.")
		b.set(Writer, hudi.JDBCCursor, s.Cursor, "The cursor.")
	} else {
		b.set(Writer, hudi.JDBCIncremental, false, "Each run reads the whole table.")
	}
	b.bind(hudi.JDBCURL, env.JDBCURL.Value())
	b.bind(hudi.JDBCDriver, env.JDBCDriver.Value())
	b.bind(hudi.JDBCUser, env.JDBCUser.Value())
}

func (b *builder) upstream(path env.Variable) {
	b.bind(hudi.UpstreamPath, path.Value())
	b.set(Writer, hudi.UpstreamStart, "READ_UPTO_LATEST_COMMIT", "The first run reads all that the upstream table holds.")
	b.set(Writer, hudi.UpstreamCommits, math.MaxInt32, "No limit: each round takes every new upstream commit, not only five.")
}

func (b *builder) announcedFiles() {
	format := b.d.W.Source.Format
	b.upstream(b.d.EventsPathVariable())
	b.set(Writer, hudi.CloudFormat, format, "The format of the announced files; those with another extension are passed over.")
	if b.d.From(q.S3Events) {
		b.set(Writer, hudi.S3Scheme, "s3a", "The scheme that the files are opened by. Hadoop does not know Hudi's default, s3.")
	}
	switch format {
	case q.JSON:
		if len(b.plan.All()) == 0 { // the SQL has a check of its own
			b.set(Writer, hudi.CloudOptions, `{"mode":"FAILFAST"}`, "A malformed line fails the batch; by default it is stored as nulls.")
		}
	case q.Parquet:
		b.set(Writer, hudi.CloudOptions, `{"mergeSchema":"true"}`, "Files of one batch may differ in their columns.")
	case q.CSV:
		b.set(Tuning, hudi.CloudOptions, `{"header":"true","enforceSchema":"false","mode":"FAILFAST","escape":"\"","multiLine":"true","sep":"`+spelt(b.d.W.Source.Separator)+`"}`,
			"CSV as in RFC 4180. A header that differs from the declared columns fails the batch.")
	}
}

// roundLimit keeps the messages that a round may read above those that arrive for it.
func (b *builder) roundLimit(key string) {
	d := b.d
	switch rows := d.RowsEachCommit(); {
	case !d.Continuous():
		b.set(Writer, key, int64(math.MaxInt64), "No limit: a scheduled run takes all that has piled up.")
	case rows > usualMaxEvents/peakFactor:
		b.set(Writer, key, int64(min(rows, math.MaxInt64/peakFactor)*peakFactor),
			"%d times the rows that the estimates give for a commit, so that the streamer keeps up with a peak. Hudi's own limit is %s.", peakFactor, usualMaxEvents)
	}
}

func (b *builder) pulsar() {
	d := b.d
	b.setOrBind(Writer, hudi.PulsarTopic, d.SourceNameVariable(), "The topic.")
	b.set(Writer, hudi.PulsarStart, strings.ToUpper(string(d.W.Source.Start)), "Where the first run starts.")
	b.bind(hudi.PulsarService, env.PulsarService.Value())
	b.bind(hudi.PulsarAdmin, env.PulsarAdmin.Value())
}
