package dev.storebench.adapters.sql;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Values as JSON text and back. JSON has no type for a time, so one goes as milliseconds. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .addModule(new SimpleModule().addSerializer(Instant.class, new Millis()))
          .build();

  private Json() {}

  public static String write(Object value) throws StoreException {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw StoreException.failed("refused", "cannot bind as JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** The text itself where no value holds it, as with a whole number of more than 64 bits. */
  public static @Nullable Object read(String text) {
    try {
      return MAPPER.readValue(text, Object.class);
    } catch (JsonProcessingException e) {
      return text;
    }
  }

  private static final class Millis extends JsonSerializer<Instant> {
    @Override
    public void serialize(Instant time, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeNumber(time.toEpochMilli());
    }
  }
}
