package io.confluent.kafka.schemaregistry.client;

import java.util.List;

/** Stands in for one version of a subject, which is always Avro. */
public class SchemaMetadata {
  private final String schema;

  SchemaMetadata(String schema) {
    this.schema = schema;
  }

  public String getSchema() {
    return schema;
  }

  public String getSchemaType() {
    return "AVRO";
  }

  public List<Object> getReferences() {
    return List.of();
  }
}
