package adopt

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

func (t *Table) readWriter() {
	writers := t.writers()
	if storage := agreed(writers, "", (*config.Job).Storage); storage != "" {
		t.answer(q.KeyStorage, string(storage))
	}
	if i := slices.IndexFunc(design.Writers, func(w design.Writer) bool { return w.Role == t.role() }); i >= 0 {
		writer := design.Writers[i]
		t.answer(q.KeyEngine, string(writer.Engine))
		if writer.Style == "" {
			return
		}
		t.answer(q.KeyIngestStyle, string(writer.Style))
		switch {
		case writer.Streamer():
			t.readCadence()
		case !writer.StaysUp:
			t.answer(q.KeyIngestMode, string(q.Scheduled))
		case !writer.RunsToEnd:
			t.answer(q.KeyIngestMode, string(q.Continuous))
		}
	}
	if language := agreed(writers, "", func(j *config.Job) q.Language {
		return map[string]q.Language{".py": q.Python, ".scala": q.Scala}[path.Ext(j.At.File)]
	}); language != "" {
		t.answer(q.KeyIngestLanguage, string(language))
	}
}

func (t *Table) readCadence() {
	switch loop := t.ofJobs(hudi.FlagContinuous); {
	case loop.on():
		t.answer(q.KeyIngestMode, string(q.Continuous), hudi.FlagContinuous)
		if seconds := t.ofJobs(hudi.FlagInterval); seconds.known() {
			t.answer(q.KeyIngestEvery, seconds.text+"s", hudi.FlagInterval)
		}
	case !loop.set && agreed(t.writers(), false, func(j *config.Job) bool { return j.Launched && len(j.Gaps) == 0 }):
		t.answer(q.KeyIngestMode, string(q.Scheduled))
	}
}

// debeziumSources are the streamer's classes that take Debezium's envelope off Avro messages. No generated pipeline uses them.
var debeziumSources = map[string]q.Envelope{hudi.PostgresDebeziumSource: q.DebeziumPostgres, hudi.MySQLDebeziumSource: q.DebeziumMySQL}

func (t *Table) readSourceClass(class string) {
	envelope := debeziumSources[class]
	source, format := design.SourceReadBy(class)
	switch {
	case envelope != "":
		source, format = design.SourceReadBy(hudi.AvroKafkaSource)
	case source.TeamClass:
		t.answer(q.KeySourceClass, quoted(class))
	case format == q.AvroRegistry && t.ofJobs(hudi.KafkaDeserializer).text == hudi.BytesDeserializer:
		format = q.Avro
	}
	t.answer(q.KeySourceKind, string(source.Kind), hudi.FlagSource)
	if format != "" {
		t.answer(q.KeySourceFormat, string(format))
	}
	if envelope != "" {
		t.answer(q.KeySourceEnvelope, string(envelope))
	}
}

func (t *Table) readSource() {
	if class := t.ofJobs(hudi.FlagSource).text; class != "" {
		t.readSourceClass(class)
	}
	read := func(answer q.Key, key string) {
		if key == "" {
			return
		}
		if f := t.ofJobs(key); f.text != "" && !hudi.MayBeSecret(key, f.text) {
			t.answer(answer, quoted(f.text), key)
		}
	}
	for _, source := range design.Sources {
		read(q.KeySourceName, source.Streamer.NameKey)
		read(q.KeySourceStart, source.Streamer.StartKey)
	}
	read(q.KeySourceCursor, hudi.JDBCCursor)
	read(q.KeySourceClass, hudi.ProtoClass)
	read(q.KeySourceFormat, hudi.CloudFormat)
	t.readTransformers()
}

func (t *Table) readTransformers() {
	classes := t.ofJobs(hudi.FlagTransformers)
	if classes.doubt != "" {
		t.transformers = append(t.transformers, "that the job chooses at run time")
	}
	whole := true
	for _, class := range config.List(classes.text) {
		sql := t.ofJobs(hudi.TransformerSQL).text
		switch {
		case class == hudi.DMSTransformer:
			t.answer(q.KeySourceEnvelope, string(q.DMS))
		case class == hudi.SQLTransformer && sql != "" && !hudi.IsSecret(hudi.TransformerSQL, sql) && t.answer(q.KeySourceTransform, quoted(sql), hudi.TransformerSQL):
		default:
			whole = false
			t.transformers = append(t.transformers, class)
		}
	}
	if whole && classes.known() {
		t.answered[hudi.FlagTransformers] = q.KeySourceEnvelope
		if t.inferred.Has(q.KeySourceTransform) {
			t.answered[hudi.FlagTransformers] = q.KeySourceTransform
		}
	}
}

// operation gives what one job's commits do, or "" if that does not show.
func (t *Table) operation(job *config.Job) design.Operation {
	told := t.among(hudi.Operation, func(e entry) bool { return e.job == job })
	switch {
	case job.Statement("MERGE", "UPDATE", "DELETE").Text != "", told.text == "delete":
		return design.Upsert
	case job.Statement("INSERT OVERWRITE").Text != "", job.ReplacesTable():
		return "" // a first load as often as each run's way
	case told.set || len(job.Gaps) > 0:
		return design.Operation(told.text)
	case job.Is(config.SparkSQL), job.Fragment():
		return ""
	}
	return design.Upsert
}

// shownOperation gives the one that the jobs agree on. Beside an upsert, any other is a first load.
func (t *Table) shownOperation() design.Operation {
	var shown []design.Operation
	for _, job := range t.jobs {
		if operation := t.operation(job); operation != "" && !slices.Contains(shown, operation) {
			shown = append(shown, operation)
		}
	}
	switch {
	case slices.Contains(shown, design.Upsert):
		return design.Upsert
	case len(shown) == 1:
		return shown[0]
	}
	return ""
}

func (t *Table) readOperation() {
	keyless := len(t.pins.Key) == 0 && t.asked[q.KeyRecordsKey] == ""
	switch operation := t.shownOperation(); {
	case operation == design.InsertOverwrite:
		t.answer(q.KeySourceDelivers, string(q.Partitions), hudi.Operation)
	case operation == design.InsertOverwriteTable:
		t.answer(q.KeySourceDelivers, string(q.Snapshot), hudi.Operation)
	case operation == design.Insert, operation == design.BulkInsert, keyless:
		t.answer(q.KeyRecordsMutable, "false")
	case operation == design.Upsert:
		t.answer(q.KeyRecordsMutable, "true", hudi.Operation)
	}
	if t.ofJobs(hudi.ClusterInline).on() || t.ofJobs(hudi.ClusterAsync).on() || t.ofJobs(hudi.FlinkClusterSchedule).on() {
		t.answer(q.KeyOperationsSmallFiles, string(q.MergeInBackground))
	}
}

func (t *Table) readCatalogs() {
	if !t.ofJobs(hudi.SyncEnable).on() {
		return
	}
	tools := t.ofJobs(hudi.SyncTools)
	var catalogs []string
	for _, tool := range config.List(cmp.Or(tools.text, hudi.HiveSync)) {
		catalog, ours := map[string]q.Catalog{
			hudi.HiveSync: q.CatalogHive, hudi.GlueSync: q.CatalogGlue, hudi.BigQuerySync: q.CatalogBigQuery, hudi.DataHubSync: q.DataHub,
		}[tool]
		if catalog == q.CatalogHive && (strings.EqualFold(t.ofJobs(hudi.SyncMode).text, "glue") || strings.Contains(t.glueFactory(), "Glue")) {
			catalog = q.CatalogGlue
		}
		if ours {
			catalogs = append(catalogs, string(catalog))
		}
	}
	if tools.doubt == "" && catalogs != nil {
		t.answer(q.KeyReadsCatalogs, list(slices.Compact(catalogs)), hudi.SyncEnable)
	}
}

// glueFactory gives the class that stands in for Hive's client, if the job names one.
func (t *Table) glueFactory() string {
	return cmp.Or(t.ofJobs(hudi.ConfMetastoreMaker).text, t.ofJobs("spark.hadoop."+hudi.ConfMetastoreMaker).text)
}

// locks are Hudi's providers, with the service that each needs.
var locks = map[string]struct {
	lock    design.Lock
	service q.LockService
}{
	hudi.DynamoDBLock: {design.DynamoDBLock, q.RunsDynamoDB}, hudi.DynamoDBNamedLock: {design.DynamoDBLock, q.RunsDynamoDB},
	hudi.ZooKeeperLock: {design.ZooKeeperLock, q.RunsZooKeeper}, hudi.ZooKeeperNamedLock: {design.ZooKeeperLock, q.RunsZooKeeper},
	hudi.HiveLock: {design.HiveLock, q.RunsHive}, hudi.StorageLock: {lock: design.StorageLock},
	hudi.FileSystemLock: {lock: design.FileSystemLock}, hudi.InProcessLock: {lock: design.InProcessLock},
}

func (t *Table) readOperations() {
	if service := locks[t.ofJobs(hudi.LockProvider).text].service; service != "" {
		t.answer(q.KeyOperationsLocks, "["+string(service)+"]")
	}
	if mode := t.ofJobs(hudi.ConcurrencyMode); mode.known() && mode.text != string(design.SingleWriter) {
		t.asked[q.KeyOperationsOtherWriters] = "the job is set up to share the table, so list the others, as in [{name: backfill, does: upsert}], or give [] for none"
	}
	if system, ok := map[string]q.Metrics{
		"PROMETHEUS": q.Prometheus, "PROMETHEUS_PUSHGATEWAY": q.Prometheus, "CLOUDWATCH": q.CloudWatch, "DATADOG": q.Datadog,
	}[strings.ToUpper(t.ofJobs(hudi.MetricsReporter).text)]; ok && t.ofJobs(hudi.MetricsOn).on() {
		t.answer(q.KeyOperationsMetrics, string(system))
	}
	if hours, err := strconv.Atoi(t.ofJobs(hudi.CleanHours).text); err == nil && t.ofJobs(hudi.CleanPolicy).text == hudi.KeepHours {
		t.answer(q.KeyReadsLookback, strconv.Itoa(hours)+"h", hudi.CleanHours)
	}
}
