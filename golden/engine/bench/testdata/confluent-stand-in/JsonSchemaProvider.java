package io.confluent.kafka.schemaregistry.json;

/** Stands in by name alone. */
public class JsonSchemaProvider implements io.confluent.kafka.schemaregistry.SchemaProvider {}
