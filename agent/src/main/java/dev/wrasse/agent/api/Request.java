package dev.wrasse.agent.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Binding;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import io.javalin.http.Context;
import java.util.Optional;

/** What a client asked, checked as it is read. */
public final class Request {
  private final Context context;

  Request(Context context) {
    this.context = context;
  }

  /** The JSON body, or an empty object. */
  public JsonNode body() {
    try {
      JsonNode body = Json.MAPPER.readTree(context.body().isBlank() ? "{}" : context.body());
      if (!body.isObject()) {
        throw new BadInputException("the body must be a JSON object");
      }
      return body;
    } catch (JsonProcessingException e) {
      throw new BadInputException("the body is not JSON", e);
    }
  }

  public <T> T as(Class<T> type) {
    return Binding.bind(Json.MAPPER.createObjectNode(), body(), type);
  }

  public String path(String name) {
    return context.pathParam(name);
  }

  /** The path's {@code {id}}. */
  public long id() {
    return whole("the id", path("id"));
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(context.queryParam(name)).filter(text -> !text.isEmpty());
  }

  public Optional<Long> number(String name) {
    return text(name).map(text -> whole(name, text));
  }

  public int number(String name, int absent, int min, int max) {
    long value = number(name).orElse((long) absent);
    BadInputException.requireInRange(name, (double) value, min, max);
    return (int) value;
  }

  private static long whole(String name, String text) {
    if (!text.matches("\\d{1,18}")) {
      throw new BadInputException(name + " must be a whole number");
    }
    return Long.parseLong(text);
  }
}
