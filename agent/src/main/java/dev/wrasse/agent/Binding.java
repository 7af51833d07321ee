package dev.wrasse.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wrasse.core.BadInputException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a user's TOML or JSON into records, and says in one line what is wrong with it. */
public final class Binding {
  private Binding() {}

  /** Keys that {@code given} lacks are taken from {@code defaults}, table by table. */
  public static <T> T bind(ObjectNode defaults, JsonNode given, Class<T> type) {
    try {
      // A number that was left out must not become zero.
      return Json.MAPPER
          .readerFor(type)
          .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .treeToValue(merged(defaults, given), type);
    } catch (UnrecognizedPropertyException e) {
      throw new BadInputException(
          "unknown key "
              + pathOf(e)
              + "; the keys there are "
              + e.getKnownPropertyIds().stream()
                  .map(String::valueOf)
                  .sorted()
                  .collect(Collectors.joining(", ")),
          e);
    } catch (MismatchedInputException e) {
      if (e.getOriginalMessage()
          .contains(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES.name())) {
        throw new BadInputException(pathOf(e) + " is missing", e);
      }
      throw new BadInputException(pathOf(e) + " must be " + kindOf(e.getTargetType()), e);
    } catch (JsonMappingException e) {
      String where = pathOf(e).isEmpty() ? "" : pathOf(e) + ": ";
      throw new BadInputException(
          where
              + (e.getCause() instanceof BadInputException cause
                  ? cause.getMessage()
                  : "a value is missing or malformed"),
          e);
    } catch (JsonProcessingException e) {
      throw new BadInputException(e.getOriginalMessage(), e);
    }
  }

  private static JsonNode merged(JsonNode defaults, JsonNode given) {
    if (!defaults.isObject() || !given.isObject()) {
      return given.isNull() ? defaults : given;
    }
    ObjectNode result = defaults.deepCopy();
    given
        .properties()
        .forEach(
            entry ->
                result.set(
                    entry.getKey(),
                    defaults.has(entry.getKey())
                        ? merged(defaults.get(entry.getKey()), entry.getValue())
                        : entry.getValue()));
    return result;
  }

  private static String pathOf(JsonMappingException e) {
    return e.getPath().stream()
        .map(
            step ->
                step.getFieldName() == null
                    ? "[" + step.getIndex() + "]"
                    : "." + step.getFieldName())
        .collect(Collectors.joining())
        .replaceFirst("^\\.", "");
  }

  private static String kindOf(@Nullable Class<?> type) {
    if (type == null || Collection.class.isAssignableFrom(type)) {
      return "a list";
    } else if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    }
    return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
      case "int", "integer", "long" -> "a whole number";
      case "double" -> "a number";
      case "boolean" -> "true or false";
      case "string", "uri" -> "text in quotes";
      default -> "a table of keys";
    };
  }
}
