package dev.storebench.results.folder;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.storebench.config.Criteria;
import dev.storebench.config.Place;
import dev.storebench.config.Rate;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Sample;
import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How records are written in a run folder's JSON files. */
public final class Json {
  static final ObjectMapper MAPPER = mapper();

  private Json() {}

  /** Writes it as a {@link WholeFile}. */
  public static void replace(Path file, Object content) {
    WholeFile.replace(
        file, out -> MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, content));
  }

  static <T> T read(Path file, Class<T> type) {
    try {
      T content = present(MAPPER.readValue(file.toFile(), type));
      Bounds.problem(content)
          .ifPresent(
              problem -> {
                throw Damage.in(file, 0, problem);
              });
      return content;
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
  }

  static <T> T parse(String line, Class<T> type) throws IOException {
    return present(MAPPER.readValue(line, type));
  }

  private static <T> T present(@Nullable T value) throws IOException {
    if (value == null) {
      throw new IOException("it holds only null");
    }
    return value;
  }

  private static ObjectMapper mapper() {
    JsonMapper.Builder builder =
        JsonMapper.builder()
            .annotationIntrospector(new NullsOnlyWhereDeclared())
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .addMixIn(TrialEvent.class, NamedEvent.class)
            .addModule(
                new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addDeserializer(Instant.class, new InstantReader())
                    .addSerializer(Rate.class, new RateWriter())
                    .addDeserializer(Rate.class, new RateReader())
                    .addSerializer(Criteria.class, new CriteriaWriter())
                    .addDeserializer(Criteria.class, new CriteriaReader()));
    for (Class<?> event : TrialEvent.class.getPermittedSubclasses()) {
      String name =
          PropertyNamingStrategies.KebabCaseStrategy.INSTANCE.translate(event.getSimpleName());
      builder.registerSubtypes(new NamedType(event, name));
    }
    for (Class<?> part : List.of(Counts.class, Meter.class, Sample.Disks.class)) {
      builder.withConfigOverride(
          part, override -> override.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)));
    }
    return builder.build();
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
  private interface NamedEvent {}

  /** Refuses a record in which a component that is not {@link Nullable} is null or absent. */
  private static final class NullsOnlyWhereDeclared extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (member instanceof AnnotatedParameter parameter
          && parameter.getMember() instanceof Executable constructor
          && !constructor.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
              Nullable.class)) {
        return JsonSetter.Value.forValueNulls(Nulls.FAIL);
      }
      return super.findSetterInfo(member);
    }
  }

  private static final class InstantReader extends JsonDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return Instant.parse(json.getText());
    }
  }

  private static final class RateWriter extends JsonSerializer<Rate> {
    @Override
    public void serialize(Rate rate, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(rate.toTree(), json);
    }
  }

  private static final class RateReader extends JsonDeserializer<Rate> {
    @Override
    public Rate deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return Rate.read(Value.text("asked", Place.of("asked"), json.getText()));
    }
  }

  private static final class CriteriaWriter extends JsonSerializer<Criteria> {
    @Override
    public void serialize(Criteria criteria, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(criteria.toTree(), json);
    }
  }

  private static final class CriteriaReader extends JsonDeserializer<Criteria> {
    @Override
    public Criteria deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      String tree = context.readTree(json).toString();
      return Criteria.read(
          new YamlReader(Map.of()).flag("criteria", "criteria", tree).section(Criteria.KEYS));
    }
  }
}
