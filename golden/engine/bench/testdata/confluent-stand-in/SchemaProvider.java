package io.confluent.kafka.schemaregistry;

/** Stands in for a parser of one kind of schema. The streamer only passes these along. */
public interface SchemaProvider {}
