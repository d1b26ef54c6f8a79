package io.confluent.kafka.serializers;

import io.confluent.kafka.schemaregistry.client.rest.RestService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Stands in for Confluent's deserializer, and holds none of its code. A message is a zero byte, the
 * id of its schema in four bytes, then Avro.
 */
public class KafkaAvroDeserializer implements Deserializer<Object> {
  private static final int HEADER_BYTES = 5;

  private RestService registry;

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    registry = new RestService(settings.get("schema.registry.url").toString());
  }

  @Override
  public Object deserialize(String topic, byte[] message) {
    return deserialize(topic, false, message, null);
  }

  /** Hudi's subclass overrides this to read every message by one schema. */
  protected Object deserialize(String topic, Boolean isKey, byte[] message, Schema reader) {
    if (message == null) {
      return null;
    }
    ByteBuffer header = ByteBuffer.wrap(message);
    if (message.length < HEADER_BYTES || header.get() != 0) {
      throw new SerializationException("A message of " + topic + " lacks the registry's header");
    }
    try {
      Schema writer = new Schema.Parser().parse(registry.schemaAt("schemas/ids/" + header.getInt()));
      int length = message.length - HEADER_BYTES;
      return new GenericDatumReader<>(writer, reader == null ? writer : reader)
          .read(null, DecoderFactory.get().binaryDecoder(message, HEADER_BYTES, length, null));
    } catch (IOException e) {
      throw new SerializationException("Cannot read a message of " + topic, e);
    }
  }
}
