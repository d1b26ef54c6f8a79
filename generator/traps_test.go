package generator_test

import (
	"slices"
	"strings"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

func (p pipeline) upserts() bool { return p.Design.Operation == "upsert" }

func (p pipeline) partial() bool { return p.upserts() && p.answers.Records.Partial }

func (p pipeline) hardDeletes() bool {
	r := p.answers.Records
	feed := p.answers.Has(q.KeySourceEnvelope) && p.answers.Source.Envelope != q.NoEnvelope
	return p.upserts() && (r.Deletes == q.HardDeletes || (r.Deletes == "" && feed))
}

func (p pipeline) says(text string) bool { return strings.Contains(p.under("docs/"), text) }

// traps are the ways in which real runs of Hudi 1.2.0 gave wrong rows, crashed or hung.
var traps = []rule{
	{"INSERT OVERWRITE keeps the other partitions",
		func(p pipeline) bool { return p.writer("spark-sql") && p.Design.Operation == "insert_overwrite" },
		func(p pipeline) bool { return p.keys["hoodie.datasource.overwrite.mode"] == "dynamic" }},
	{"INSERT INTO does not repeat keys",
		func(p pipeline) bool { return p.writer("spark-sql") && p.upserts() },
		func(p pipeline) bool { return p.keys["hoodie.spark.sql.insert.into.operation"] == "upsert" }},
	{"a key under the partitioned record index must be unique across the table",
		func(p pipeline) bool {
			key := strings.Split(p.keys[recordKey], ",")
			return p.index("RECORD_LEVEL_INDEX") && !slices.ContainsFunc(p.answers.Partition.By.Levels, func(l q.Level) bool {
				return slices.Contains(key, l.Column) || slices.Contains(key, l.From)
			}) && len(p.answers.Partition.By.Levels) > 0
		},
		func(p pipeline) bool { return p.found("key-unique-across-partitions") }},
	{"the global record index moves rows",
		func(p pipeline) bool { return p.index("GLOBAL_RECORD_LEVEL_INDEX") && p.has(partition) },
		func(p pipeline) bool { return p.on("hoodie.record.index.update.partition.path") }},
	{"partial updates delete by a computed boolean",
		func(p pipeline) bool { return p.partial() && p.hardDeletes() },
		func(p pipeline) bool {
			return !p.has("hoodie.payload.delete.field") && strings.Contains(p.sql(), "AS _hoodie_is_deleted")
		}},
	{"partial updates go by the payload class", pipeline.partial, func(p pipeline) bool {
		const class = "org.apache.hudi.common.model.PartialUpdateAvroPayload"
		return p.keys[write+"payload.class"] == class && (!p.streamer() || p.flags["--payload-class"] == class) &&
			(!p.writer("spark-sql") || strings.Contains(p.files["job/create.sql"], "'payloadClass' = '"+class))
	}},
	{"ORC is named by the table's key, with its workarounds", func(p pipeline) bool { return p.Design.FileFormat == "orc" }, func(p pipeline) bool {
		return p.keys["hoodie.table.base.file.format"] == "ORC" && p.keys[write+"row.writer.enable"] == "false" &&
			p.flags["spark.sql.orc.enableVectorizedReader"] == "false"
	}},
	{"the streamer's flags and properties agree", pipeline.streamer, func(p pipeline) bool {
		return p.flags["--source-ordering-field"] == p.keys[ordering] && p.flags["--table-type"] == p.keys["hoodie.table.type"] &&
			p.flags["--payload-class"] == p.keys[write+"payload.class"]
	}},
	{"both table-type keys agree", always, func(p pipeline) bool {
		return p.keys["hoodie.table.type"] == string(p.Design.TableType) && p.keys[write+"table.type"] == string(p.Design.TableType)
	}},
	{"the streamer's target schema has the partition columns",
		func(p pipeline) bool {
			return p.has("hoodie.streamer.transformer.sql") && strings.HasSuffix(p.flags["--schemaprovider-class"], "FilebasedSchemaProvider") && p.has(partition)
		},
		func(p pipeline) bool {
			return p.has("hoodie.streamer.schemaprovider.target.schema.file") && !slices.ContainsFunc(strings.Split(p.keys[partition], ","), func(name string) bool {
				return !strings.Contains(p.files["conf/schemas/target.avsc"], `{"name": "`+name+`"`)
			})
		}},
	{"a JSON number is not taken for seconds",
		func(p pipeline) bool {
			return p.answers.Source.Format == q.JSON && p.answers.Source.Kind == q.Kafka && !p.debezium() &&
				slices.ContainsFunc(p.answers.Columns, func(c column.Column) bool { return c.Type.Kind == column.Timestamp })
		},
		func(p pipeline) bool { return strings.Contains(p.sql(), "is not ISO 8601 text") }},
	{"DMS merges by event time, over the columns of all files",
		func(p pipeline) bool { return p.source("ParquetDFSSource") && p.answers.Source.Envelope == q.DMS },
		func(p pipeline) bool {
			return !strings.Contains(p.flags["--payload-class"], "AWSDms") && p.on("hoodie.streamer.source.parquet.dfs.merge_schema.enable")
		}},
	{"a hard delete has a way to remove its row", pipeline.hardDeletes, func(p pipeline) bool {
		return p.has("hoodie.payload.delete.field") || strings.Contains(p.flags["--payload-class"], "Debezium") || strings.Contains(p.sql(), "AS _hoodie_is_deleted")
	}},
	{"our SQL unwraps Debezium's messages, and its tombstones are off", pipeline.debezium, func(p pipeline) bool {
		return !p.source("DebeziumSource") && strings.Contains(p.files["conf/debezium.properties"], "tombstones.on.delete=false") &&
			(p.says("conf/debezium.properties") || p.says("conf/debezium.json") || p.answers.Source.Connector == q.ExistingConnector)
	}},
	{"a mirror is ordered by its feed, and can be verified", pipeline.mirror, func(p pipeline) bool {
		return p.keys[ordering] == "_event_order" && strings.Contains(p.sql(), "_event_order") && p.files["bin/lib/verify.py"] != ""
	}},
	{"an aborted transaction's messages are not read", func(p pipeline) bool { return p.answers.Source.Kind == q.Kafka }, func(p pipeline) bool {
		return p.keys["isolation.level"] == "read_committed" || strings.Contains(strings.ReplaceAll(p.under("job/"), " -> ", ", "), `"kafka.isolation.level", "read_committed"`)
	}},
	{"the streamer starts where it was told to, and does not skip expired offsets",
		func(p pipeline) bool { return p.has("bootstrap.servers") },
		func(p pipeline) bool {
			return (p.keys["auto.offset.reset"] == "earliest") == (p.answers.Source.Start != q.Latest) && p.on("hoodie.streamer.source.kafka.enable.failOnDataLoss")
		}},
	{"the record says that the streamer skips old files", func(p pipeline) bool { return p.source("DFSSource") }, func(p pipeline) bool { return p.found("streamer-misses-rows") }},
	{"deletes of an upstream table are followed, or said to stay",
		func(p pipeline) bool { return p.answers.Source.Kind == q.HudiTable && p.upserts() },
		func(p pipeline) bool {
			return strings.Contains(p.files["job/compare.sql"], "FULL JOIN") || p.answers.Source.MissingRows == q.KeepMissing || p.found("upstream-deletes-stay")
		}},
	{"bad messages are set aside where that was asked", func(p pipeline) bool {
		return p.answers.Source.BadRecords == q.SetAside && p.answers.Source.Kind == q.Kafka
	},
		func(p pipeline) bool { return strings.Contains(p.files["env.example"], "SET_ASIDE_PATH") }},
	{"the compactor is given the lock and index keys", func(p pipeline) bool { return p.files["job/compact.py"] != "" }, func(p pipeline) bool {
		return p.has(provider) && strings.Contains(p.files["job/compact.py"], "conf/hudi.properties")
	}},
	{"a late row cannot undo a hard delete",
		func(p pipeline) bool {
			inKafkaOrder := p.debezium() && p.answers.Source.Kind == q.Kafka // where no row is late
			return p.hardDeletes() && p.answers.Records.LateBy > 0 && !inKafkaOrder
		},
		func(p pipeline) bool {
			return p.files["job/compare.sql"] != "" || strings.Contains(p.files["job/main.py"]+p.files["job/src/main/scala/Main.scala"], "outdated")
		}},
	{"Hive sync registers timestamps as such", func(p pipeline) bool { return slices.Contains(p.Design.Catalogs, q.CatalogHive) }, func(p pipeline) bool {
		return p.on("hoodie.datasource.hive_sync.support_timestamp") && p.keys["hoodie.datasource.hive_sync.mode"] == "hms"
	}},
	{"the sink does not compact in the background", func(p pipeline) bool { return p.sink() && p.mergeOnRead() }, func(p pipeline) bool {
		return p.keys["hoodie.datasource.compaction.async.enable"] == "false" && (p.on("hoodie.compact.inline") || p.on("hoodie.compact.schedule.inline"))
	}},
	{"the partitioned record index has its timeline server", func(p pipeline) bool { return p.sink() && p.index("RECORD_LEVEL_INDEX") },
		func(p pipeline) bool { return p.on("hoodie.embed.timeline.server") }},
	{"the partitioned record index survives an empty first batch", func(p pipeline) bool { return p.index("RECORD_LEVEL_INDEX") }, func(p pipeline) bool {
		return p.keys["hoodie.metadata.streaming.write.enabled"] == "false" || (!p.sink() && strings.Contains(p.under("job/"), "rows.isEmpty"))
	}},
	{"a new JVM of Hudi 1.2.0 survives the metadata table's compaction",
		func(p pipeline) bool { return strings.Contains(p.under("bin/"), "-bundle_${SCALA_VERSION}:1.2.0") },
		func(p pipeline) bool {
			all := p.under("bin/") + p.under("job/") + p.under("deploy/")
			return strings.Count(all, "spark.kryo.registrator") == strings.Count(all, "org.apache.hudi.metadata.HoodieMetadataPayload")
		}},
	{"Spark SQL has one ordering field", func(p pipeline) bool { return p.writer("spark-sql") }, func(p pipeline) bool { return !strings.Contains(p.keys[ordering], ",") }},
	{"a table with several ordering fields is read through a view",
		func(p pipeline) bool { return strings.Contains(p.keys[ordering], ",") },
		func(p pipeline) bool { return !strings.Contains(p.files["sql/queries.sql"], "CREATE TABLE") }},
	{"a job refuses a null ordering value", func(p pipeline) bool { return p.has(ordering) && len(p.answers.Records.Ordering) > 0 && !p.streamer() },
		func(p pipeline) bool { return strings.Contains(p.sql(), "The ordering column") }},
	{"a batch may lack a column, and no write upgrades the table", always, func(p pipeline) bool {
		return p.on("hoodie.write.set.null.for.missing.columns") && p.keys["hoodie.write.auto.upgrade"] == "false" && p.has("hoodie.write.table.version")
	}},
	{"a scheduled streamer runs once, with no limit", func(p pipeline) bool { return p.writer("streamer-once") }, func(p pipeline) bool {
		return p.flags["--continuous"] == "" && p.flags["--source-limit"] == "" &&
			(!p.has("bootstrap.servers") || p.number("hoodie.streamer.kafka.source.maxEvents") > 1e12)
	}},
	{"older readers get no logs", func(p pipeline) bool {
		return p.number("hoodie.write.table.version") < 9 && len(p.answers.Overrides) == 0 && !p.before(q.Hudi111)
	},
		func(p pipeline) bool { return !p.mergeOnRead() }},
}
