package io.confluent.connect.avro;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.apicurio.registry.serde.avro.NonRecordContainer;
import io.apicurio.registry.utils.converter.avro.AvroData;
import io.apicurio.registry.utils.converter.avro.AvroDataConfig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;

/**
 * A stand-in for Confluent's converter, under its class name. It only writes. The
 * mapping from Connect to Avro is Apicurio's AvroData, a fork of Confluent's.
 */
public class AvroConverter implements Converter {
  private static final String URL = "schema.registry.url";
  private static final String KEEP_NULLS = "ignore.default.for.nullables";
  private static final ConfigDef SETTINGS = new ConfigDef()
      .define(URL, ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "The registry.")
      .define(KEEP_NULLS, ConfigDef.Type.BOOLEAN, false, ConfigDef.Importance.LOW, "Whether null stays null in a field with a default.");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Map<List<Object>, Integer> ids = new ConcurrentHashMap<>();
  private AvroData mapping;
  private String registry;
  private String suffix;

  @Override
  public void configure(Map<String, ?> given, boolean isKey) {
    var settings = new AbstractConfig(SETTINGS, given, false);
    registry = settings.getString(URL);
    suffix = isKey ? "-key" : "-value";
    mapping = new AvroData(new AvroDataConfig(given));
    try {
      // The fork has Confluent's switch, but no setting for it.
      var keepNulls = AvroData.class.getDeclaredField("ignoreDefaultForNullables");
      keepNulls.setAccessible(true);
      keepNulls.set(mapping, settings.getBoolean(KEEP_NULLS));
    } catch (ReflectiveOperationException e) {
      throw new ConnectException(e);
    }
  }

  /** Gives a zero byte, the schema's id, then Avro. */
  @Override
  public byte[] fromConnectData(String topic, Schema schema, Object value) {
    Object datum = mapping.fromConnectData(schema, value);
    if (datum == null) {
      return null;
    }
    if (datum instanceof NonRecordContainer<?> container) {
      datum = container.getValue();
    }
    var avro = mapping.fromConnectSchema(schema);
    int id = ids.computeIfAbsent(List.of(topic, avro), key -> register(topic + suffix, avro.toString()));
    var message = new ByteArrayOutputStream();
    message.writeBytes(ByteBuffer.allocate(5).put((byte) 0).putInt(id).array());
    try {
      new GenericDatumWriter<Object>(avro).write(datum, EncoderFactory.get().directBinaryEncoder(message, null));
    } catch (IOException e) {
      throw new DataException(e);
    }
    return message.toByteArray();
  }

  @Override
  public SchemaAndValue toConnectData(String topic, byte[] value) {
    throw new DataException("The stand-in converter does not read");
  }

  private int register(String subject, String schema) {
    try {
      var request = HttpRequest.newBuilder(URI.create(registry + "/subjects/" + subject + "/versions"))
          .header("Content-Type", "application/vnd.schemaregistry.v1+json")
          .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(Map.of("schema", schema))));
      var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new DataException("The registry refused a schema for " + subject + ": " + response.body());
      }
      return JSON.readTree(response.body()).get("id").asInt();
    } catch (IOException | InterruptedException e) {
      throw new DataException("Cannot register a schema for " + subject, e);
    }
  }
}
