package io.confluent.kafka.schemaregistry.client;

import io.confluent.kafka.schemaregistry.ParsedSchema;
import io.confluent.kafka.schemaregistry.SchemaProvider;
import io.confluent.kafka.schemaregistry.client.rest.RestService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for the registry's client, and caches nothing. */
public class CachedSchemaRegistryClient implements SchemaRegistryClient {
  private final RestService registry;

  public CachedSchemaRegistryClient(
      RestService registry,
      int capacity,
      List<SchemaProvider> providers,
      Map<String, ?> settings,
      Map<String, String> headers) {
    this.registry = registry;
  }

  @Override
  public SchemaMetadata getLatestSchemaMetadata(String subject) throws IOException {
    return new SchemaMetadata(registry.schemaAt("subjects/" + subject + "/versions/latest"));
  }

  @Override
  public Optional<ParsedSchema> parseSchema(String type, String schema, List<Object> references) {
    return Optional.of(() -> schema);
  }
}
