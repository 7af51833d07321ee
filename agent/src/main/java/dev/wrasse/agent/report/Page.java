package dev.wrasse.agent.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.document;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.footer;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.img;
import static j2html.TagCreator.li;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.style;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.plot.Chart;
import dev.wrasse.drivers.camera.MediaFiles;
import dev.wrasse.vision.Pictures;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds one self-contained HTML page. All text that it is given is escaped. */
final class Page {
  private final Path dataDir;
  private final String heading;
  private final List<DomContent> parts = new ArrayList<>();

  /** A stored picture, and what to say under it. */
  record Figure(String file, String caption) {}

  Page(Path dataDir, String heading) {
    this.dataDir = dataDir;
    this.heading = heading;
  }

  static String number(@Nullable Double value, int decimals, String unit) {
    return value == null
        ? "not known"
        : String.format(Locale.ROOT, "%." + decimals + "f", value) + unit;
  }

  static String time(Instant instant) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'")
        .withZone(ZoneOffset.UTC)
        .format(instant);
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  void section(String name) {
    parts.add(h2(name));
  }

  void headline(String sentence) {
    parts.add(p(sentence).withClass("headline"));
  }

  void paragraph(String sentence) {
    parts.add(p(sentence));
  }

  void bullets(List<String> sentences) {
    parts.add(ul(each(sentences, sentence -> li(sentence))));
  }

  /** Names and values in turn. */
  void facts(String... namesAndValues) {
    parts.add(
        dl(
            IntStream.range(0, namesAndValues.length)
                .mapToObj(i -> i % 2 == 0 ? dt(namesAndValues[i]) : dd(namesAndValues[i]))
                .toArray(DomContent[]::new)));
  }

  void grid(List<String> headings, List<List<String>> rows) {
    parts.add(
        table(
            thead(tr(each(headings, name -> th(name)))),
            tbody(each(rows, row -> tr(each(row, value -> td(value)))))));
  }

  void chart(Chart chart, String caption) {
    parts.add(figure(rawHtml(chart.toSvg()), figcaption(caption)));
  }

  void pictures(List<Figure> figures, int perRow) {
    parts.add(
        div(figures.parallelStream()
                .map(each -> figure(picture(each, 1400 / perRow), figcaption(each.caption)))
                .toArray(DomContent[]::new))
            .withClass("pictures")
            .withStyle("--per-row:" + perRow));
  }

  private DomContent picture(Figure figure, int widthPx) {
    try {
      byte[] jpeg =
          Pictures.jpeg(
              Pictures.shrunk(MediaFiles.readPicture(dataDir.resolve(figure.file)), widthPx), 80);
      return img()
          .withAlt(figure.caption)
          .withSrc("data:image/jpeg;base64," + Base64.getEncoder().encodeToString(jpeg));
    } catch (IOException | BadInputException e) {
      return p("The picture " + figure.file + " is missing.");
    }
  }

  String render() {
    try (InputStream css = requireNonNull(Page.class.getResourceAsStream("report.css"))) {
      return document(
          html(
                  head(
                      meta().withCharset("utf-8"),
                      meta().withName("viewport").withContent("width=device-width"),
                      title(heading),
                      style().with(rawHtml(new String(css.readAllBytes(), UTF_8)))),
                  body(h1(heading))
                      .with(parts)
                      .with(footer("Made by Wrasse on " + time(Instant.now()) + ".")))
              .withLang("en"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
