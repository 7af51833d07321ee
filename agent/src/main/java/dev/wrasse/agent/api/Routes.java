package dev.wrasse.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wrasse.agent.Json;
import dev.wrasse.agent.store.Table;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where endpoints are added. Each is under /api and needs the token. */
public final class Routes {
  private static final int MAX_PAGE = 1000;
  private static final int REMEMBERED_REQUESTS = 200;

  private final RoutesConfig routes;
  private final Map<String, Object> answered = new LinkedHashMap<>();
  private final List<String> endpoints = new ArrayList<>();

  /** Answers a request with a {@link Content}, or with anything else as JSON. */
  public interface Action {
    Object answer(Request request) throws IOException, InterruptedException;
  }

  /** An answer that is not JSON. The body is closed once it has been sent. */
  public record Content(String type, InputStream body, Map<String, String> headers) {
    public static Content of(String type, byte[] bytes) {
      return new Content(type, new ByteArrayInputStream(bytes), Map.of());
    }
  }

  Routes(RoutesConfig routes) {
    this.routes = routes;
  }

  public void get(String path, Action action) {
    add(HandlerType.GET, path, context -> reply(context, action.answer(new Request(context))));
  }

  public void post(String path, Action action) {
    add(
        HandlerType.POST,
        path,
        context -> {
          Request request = new Request(context);
          request.body();
          reply(context, action.answer(request));
        });
  }

  /**
   * A request that repeats an earlier one's Idempotency-Key gets that one's answer, and does
   * nothing.
   */
  public void postOnce(String path, Action action) {
    add(
        HandlerType.POST,
        path,
        context -> {
          String key = context.header("Idempotency-Key");
          Request request = new Request(context);
          request.body();
          reply(
              context,
              key == null
                  ? action.answer(request)
                  : once(context.path() + " " + key, request, action));
        });
  }

  private synchronized Object once(String key, Request request, Action action)
      throws IOException, InterruptedException {
    if (!answered.containsKey(key)) {
      answered.put(key, action.answer(request));
    }
    Object answer = requireNonNull(answered.get(key));
    if (answered.size() > REMEMBERED_REQUESTS) {
      answered.remove(answered.keySet().iterator().next());
    }
    return answer;
  }

  /** Lists a table, newest first, paged by {@code limit} and {@code before}. */
  public void list(String path, Table<?> table) {
    get(
        path,
        request ->
            table.newest(
                request.number("limit", 100, 1, MAX_PAGE),
                request.number("before").orElse(Long.MAX_VALUE)));
  }

  /** Server-sent events of one kind, until the client leaves. */
  public void stream(String path, EventStream events) {
    add(HandlerType.GET, path, events::serve);
  }

  private void add(HandlerType method, String path, Handler handler) {
    endpoints.add(method.name() + " " + path);
    routes.addHttpHandler(method, "/api" + path, handler);
  }

  List<String> endpoints() {
    return List.copyOf(endpoints);
  }

  static void reply(Context context, Object value) {
    Content content =
        value instanceof Content given
            ? given
            : Content.of("application/json", Json.write(value).getBytes(UTF_8));
    content.headers.forEach(context::header);
    context.contentType(content.type).result(content.body);
  }
}
