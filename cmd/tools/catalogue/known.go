package main

import "example.com/hudigen/generator/hudi/catalogue"

// This file holds what Hudi's source shows and its declarations do not. Each
// fact applies only to a release that has the key.

// undeclared are the keys that users may set and that Hudi spells as plain
// strings. The bundle's other strings of that shape are file names, parts of
// longer keys, or values that Hudi passes to itself. A name that ends in * is
// an open prefix.
var undeclared = []catalogue.Entry{
	{Name: "hoodie.archive.limit.instants", Type: catalogue.Long},
	{Name: "hoodie.blob.batching.lookahead.size", Type: catalogue.Int},
	{Name: "hoodie.blob.batching.max.gap.bytes", Type: catalogue.Int},
	{Name: "hoodie.fileIndex.dataSkippingFailureMode", Type: catalogue.String, Values: []string{"fallback", "strict"}},
	{Name: "hoodie.incremental.use.database", Type: catalogue.Bool},
	{Name: "hoodie.payload.delete.field", Type: catalogue.String},
	{Name: "hoodie.payload.delete.marker", Type: catalogue.String},
	{Name: "hoodie.payload.update.on.same.ordering.field", Type: catalogue.Bool},
	{Name: "hoodie.query.as.ro.table", Type: catalogue.Bool},
	{Name: "hoodie.realtime.merge.skip", Type: catalogue.Bool},
	{Name: "hoodie.record.merge.property.*", Type: catalogue.String},
	{Name: "hoodie.streamer.schemaprovider.class", Type: catalogue.Class},
	{Name: "hoodie.write.partial.update.unavailable.value", Type: catalogue.String},
}

// parsedAs names the enum that Hudi parses a key with, where the declaration does not.
var parsedAs = map[string]string{
	"hoodie.bootstrap.index.type":                   "org.apache.hudi.common.model.BootstrapIndexType",
	"hoodie.datasource.hive_sync.mode":              "org.apache.hudi.hive.ddl.HiveSyncMode",
	"hoodie.datasource.hive_sync.table.strategy":    "org.apache.hudi.common.model.HoodieSyncTableStrategy",
	"hoodie.errortable.write.failure.strategy":      "org.apache.hudi.config.HoodieErrorTableConfig$ErrorWriteFailureStrategy",
	"hoodie.keygen.timebased.timestamp.type":        "org.apache.hudi.keygen.TimestampBasedAvroKeyGenerator$TimestampType",
	"hoodie.metadata.compact.trigger.strategy":      "org.apache.hudi.table.action.compact.CompactionTriggerStrategy",
	"hoodie.metrics.datadog.api.site":               "org.apache.hudi.metrics.datadog.DatadogHttpClient$ApiSite",
	"hoodie.partition.ttl.management.strategy.type": "org.apache.hudi.table.action.ttl.strategy.PartitionTTLStrategyType",
	"hoodie.precommit.validators.failure.policy":    "org.apache.hudi.config.HoodiePreCommitValidatorConfig$ValidationFailurePolicy",
	"hoodie.table.keygenerator.type":                "org.apache.hudi.keygen.constant.KeyGeneratorType",
	"hoodie.table.partial.update.mode":              "org.apache.hudi.common.table.PartialUpdateMode",
}

// readLater types the keys whose text is parsed too far from the look-up for Facts.java to follow.
var readLater = map[string]catalogue.Type{
	"hoodie.memory.merge.fraction":             catalogue.Double,
	"hoodie.metrics.datadog.api.key.supplier":  catalogue.Class,
	"hoodie.parquet.writelegacyformat.enabled": catalogue.Bool,
	"hoodie.precommit.validators":              catalogue.Class,
	"hoodie.prewrite.validators":               catalogue.Class,
	"hoodie.write.lock.provider":               catalogue.Class,
	"hoodie.write.lock.zookeeper.port":         catalogue.Int,
}
