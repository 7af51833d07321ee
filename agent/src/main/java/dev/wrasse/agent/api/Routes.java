package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.wrasse.agent.Json;
import dev.wrasse.agent.store.Table;
import dev.wrasse.core.BadInputException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.function.Supplier;

/** Where a job adds its endpoints. Each is under /api, needs the token and answers in JSON. */
public final class Routes {
  private static final int MAX_PAGE = 1000;

  private final RoutesConfig routes;

  /** Answers a request, given its JSON body or an empty object. */
  public interface Action {
    Object answer(JsonNode body) throws IOException;
  }

  Routes(RoutesConfig routes) {
    this.routes = routes;
  }

  public void get(String path, Action action) {
    routes.get(
        "/api" + path, context -> reply(context, action.answer(Json.MAPPER.createObjectNode())));
  }

  public void post(String path, Action action) {
    routes.post("/api" + path, context -> reply(context, action.answer(bodyOf(context))));
  }

  /** An endpoint that answers in a format of its own. */
  public void text(String path, String contentType, Supplier<String> text) {
    routes.get("/api" + path, context -> context.contentType(contentType).result(text.get()));
  }

  /** Lists a table, newest first, paged by {@code limit} and {@code before}. */
  public void list(String path, Table<?> table) {
    routes.get(
        "/api" + path,
        context -> {
          long limit = number(context, "limit", 100);
          BadInputException.requireInRange("limit", (double) limit, 1, MAX_PAGE);
          reply(context, table.newest((int) limit, number(context, "before", Long.MAX_VALUE)));
        });
  }

  private static long number(Context context, String name, long absent) {
    String text = context.queryParam(name);
    if (text != null && !text.matches("\\d{1,18}")) {
      throw new BadInputException(name + " must be a whole number");
    }
    return text == null ? absent : Long.parseLong(text);
  }

  private static JsonNode bodyOf(Context context) {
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

  static void reply(Context context, Object value) {
    context
        .contentType(ContentType.APPLICATION_JSON)
        .header("X-Content-Type-Options", "nosniff")
        .result(Json.write(value).getBytes(UTF_8));
  }
}
