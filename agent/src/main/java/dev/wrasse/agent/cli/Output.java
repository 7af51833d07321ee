package dev.wrasse.agent.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The {@code --json} option, and the printing that it chooses between. */
final class Output {
  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  /** Prints the result as JSON, or else as indented "key: value" lines. */
  int print(Object result) {
    return print(result, () -> outline(Json.MAPPER.valueToTree(result), "").stripTrailing());
  }

  int print(Object result, Supplier<String> text) {
    System.out.println(json ? Json.write(result) : text.get());
    return 0;
  }

  /** Prints one record or a list of them as columns, each named by the last key of its path. */
  int table(JsonNode records, String... paths) {
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                Arrays.stream(paths)
                    .map(path -> path.substring(path.lastIndexOf('/') + 1))
                    .toList()));
    (records.isArray() ? records.valueStream() : Stream.of(records))
        .forEach(
            record ->
                rows.add(
                    Arrays.stream(paths)
                        .map(path -> record.at("/" + path))
                        .map(value -> value.isNull() || value.isMissingNode() ? "-" : plain(value))
                        .toList()));
    String format =
        IntStream.range(0, paths.length)
            .mapToObj(
                column ->
                    "%-"
                        + rows.stream()
                            .mapToInt(row -> row.get(column).length())
                            .max()
                            .orElseThrow()
                        + "s")
            .collect(Collectors.joining("  "));
    return print(
        records,
        () ->
            rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .collect(Collectors.joining("\n")));
  }

  private static String outline(JsonNode node, String indent) {
    StringBuilder text = new StringBuilder();
    node.properties().stream()
        .filter(entry -> !entry.getValue().isNull())
        .forEach(
            entry -> {
              JsonNode value = entry.getValue();
              text.append(indent).append(entry.getKey()).append(':');
              if (value.isObject()) {
                text.append('\n').append(outline(value, indent + "  "));
              } else if (value.isArray()
                  && (value.path(0).isObject() || value.path(0).isTextual())) {
                text.append('\n');
                value.forEach(
                    item ->
                        text.append(indent)
                            .append("  - ")
                            .append(
                                item.isObject()
                                    ? outline(item, indent + "    ").stripLeading()
                                    : plain(item) + "\n"));
              } else {
                text.append(' ').append(plain(value)).append('\n');
              }
            });
    return text.toString();
  }

  static String plain(JsonNode value) {
    if (value.isArray()) {
      return value.isEmpty()
          ? "none"
          : value.valueStream().map(Output::plain).collect(Collectors.joining(", "));
    }
    // Control characters in a name could rewrite the terminal.
    return value.isDouble()
        ? String.format(Locale.ROOT, "%.2f", value.asDouble())
        : value.isNull() ? "unknown" : value.asText().replaceAll("\\p{Cc}", "?");
  }
}
