package io.confluent.kafka.schemaregistry.client.rest;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URL;

/** Stands in for the connection to the registry, with no TLS and no credentials. */
public class RestService {
  private final String base;

  public RestService(String url) {
    base = url.endsWith("/") ? url : url + "/";
  }

  /** Fetches the text of the schema at a path of the registry. */
  public String schemaAt(String path) throws IOException {
    return new ObjectMapper().readTree(new URL(base + path)).get("schema").asText();
  }
}
