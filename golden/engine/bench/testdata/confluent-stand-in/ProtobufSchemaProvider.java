package io.confluent.kafka.schemaregistry.protobuf;

/** Stands in by name alone. */
public class ProtobufSchemaProvider implements io.confluent.kafka.schemaregistry.SchemaProvider {}
