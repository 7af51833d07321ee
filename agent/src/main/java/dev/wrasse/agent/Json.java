package dev.wrasse.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.wrasse.core.sensing.Observation;
import dev.wrasse.core.vehicle.Command;
import dev.wrasse.drivers.DurableFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.hipparchus.geometry.euclidean.threed.Vector3D;

/** The one JSON spelling that the API, the store, logs and files share: snake_case, ISO times. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .addModule(new JavaTimeModule())
          .addModule(
              new SimpleModule()
                  .addSerializer(Vector3D.class, new VectorWriter())
                  .addDeserializer(Vector3D.class, new VectorReader()))
          .addMixIn(Command.class, Tagged.class)
          .addMixIn(Observation.class, Tagged.class)
          .registerSubtypes(Command.class.getPermittedSubclasses())
          .registerSubtypes(Observation.class.getPermittedSubclasses())
          .build();

  private Json() {}

  public static String write(Object value) {
    return write(MAPPER.writer(), value);
  }

  /** With three decimals at most, for a thin tether. */
  public static String writeRounded(Object value) throws IOException {
    StringWriter text = new StringWriter();
    MAPPER.writeValue(
        new JsonGeneratorDelegate(MAPPER.createGenerator(text), false) {
          @Override
          public void writeNumber(double number) throws IOException {
            super.writeNumber(Math.rint(1000 * number) / 1000);
          }
        },
        value);
    return text.toString();
  }

  public static String pretty(Object value) {
    return write(MAPPER.writerWithDefaultPrettyPrinter(), value);
  }

  private static String write(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void save(Path file, Object value) throws IOException {
    DurableFiles.write(file, (pretty(value) + "\n").getBytes(UTF_8));
  }

  /** For text that Wrasse itself wrote. */
  public static <T> T read(String text, Class<T> type) {
    try {
      return MAPPER.readValue(text, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  private interface Tagged {}

  private static final class VectorWriter extends JsonSerializer<Vector3D> {
    @Override
    public void serialize(Vector3D vector, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeArray(vector.toArray(), 0, 3);
    }
  }

  private static final class VectorReader extends JsonDeserializer<Vector3D> {
    @Override
    public Vector3D deserialize(JsonParser in, DeserializationContext context) throws IOException {
      double[] values = context.readValue(in, double[].class);
      return values.length == 3
          ? new Vector3D(values)
          : context.reportInputMismatch(List.class, "not three numbers");
    }
  }
}
