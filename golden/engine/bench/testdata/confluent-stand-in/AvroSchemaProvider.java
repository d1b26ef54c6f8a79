package io.confluent.kafka.schemaregistry.avro;

/** Stands in by name alone. */
public class AvroSchemaProvider implements io.confluent.kafka.schemaregistry.SchemaProvider {}
