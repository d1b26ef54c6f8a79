package io.confluent.kafka.schemaregistry;

/** Stands in for a schema that the registry's client has read. */
public interface ParsedSchema {
  String canonicalString();
}
