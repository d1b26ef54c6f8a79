package io.confluent.kafka.schemaregistry.client;

import io.confluent.kafka.schemaregistry.ParsedSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The calls that the streamer makes to a registry's client. */
public interface SchemaRegistryClient {
  SchemaMetadata getLatestSchemaMetadata(String subject) throws IOException;

  Optional<ParsedSchema> parseSchema(String type, String schema, List<Object> references);
}
