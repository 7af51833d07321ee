package dev.wrasse.core.plot;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/**
 * Lines and dots on two axes. Its words go into the SVG as they are, so they must never be a
 * user's.
 *
 * @param trueToScale whether a unit is as long on both axes, as on a map
 */
public record Chart(String xLabel, String yLabel, boolean trueToScale, List<Series> series) {
  private static final int WIDTH = 640;
  private static final int HEIGHT = 300;
  private static final int LEFT = 56;
  private static final int RIGHT = WIDTH - 16;
  private static final int TOP = 28;
  private static final int BOTTOM = HEIGHT - 44;
  // Told apart by colour-blind readers too.
  private static final List<String> COLOURS =
      List.of("#0b5394", "#c2410c", "#047857", "#7e22ce", "#525252", "#a16207");

  /** A point, in the axes' own units. */
  public record Point(double x, double y) {}

  /** Points that are joined by a line, or else drawn as dots. */
  public record Series(String name, boolean joined, List<Point> points) {}

  private record Axis(double low, double high, int fromPx, int toPx) {
    static Axis round(DoubleSummaryStatistics values, int fromPx, int toPx) {
      double low = values.getCount() == 0 ? 0 : values.getMin();
      double high = values.getCount() == 0 ? 1 : values.getMax();
      double margin = high > low ? 0.04 * (high - low) : 0.5;
      return new Axis(low - margin, high + margin, fromPx, toPx);
    }

    double unitsPerPx() {
      return (high - low) / Math.abs(toPx - fromPx);
    }

    Axis widenedTo(double unitsPerPx) {
      double half = unitsPerPx * Math.abs(toPx - fromPx) / 2;
      return new Axis((low + high) / 2 - half, (low + high) / 2 + half, fromPx, toPx);
    }

    double px(double value) {
      return fromPx + (value - low) / (high - low) * (toPx - fromPx);
    }

    /** About five round numbers. */
    List<BigDecimal> ticks() {
      int exponent = (int) Math.floor(Math.log10((high - low) / 5));
      double leading = (high - low) / 5 / Math.pow(10, exponent);
      BigDecimal step =
          BigDecimal.valueOf(leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10)
              .scaleByPowerOfTen(exponent);
      return LongStream.rangeClosed(
              (long) Math.ceil(low / step.doubleValue()),
              (long) Math.floor(high / step.doubleValue()))
          .mapToObj(count -> step.multiply(BigDecimal.valueOf(count)).stripTrailingZeros())
          .toList();
    }
  }

  public String toSvg() {
    Axis x = Axis.round(all(Point::x), LEFT, RIGHT);
    Axis y = Axis.round(all(Point::y), BOTTOM, TOP);
    if (trueToScale) {
      double unitsPerPx = Math.max(x.unitsPerPx(), y.unitsPerPx());
      x = x.widenedTo(unitsPerPx);
      y = y.widenedTo(unitsPerPx);
    }
    StringBuilder svg = new StringBuilder();
    put(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' role='img' aria-label='%s against %s' font-family='sans-serif' font-size='12' text-anchor='middle'>",
        WIDTH,
        HEIGHT,
        yLabel,
        xLabel);
    put(svg, "<rect width='%d' height='%d' fill='white'/>", WIDTH, HEIGHT);
    drawAxes(svg, x, y);
    for (int index = 0; index < series.size(); index++) {
      drawSeries(svg, index, x, y);
    }
    return svg + "</svg>";
  }

  private DoubleSummaryStatistics all(ToDoubleFunction<Point> coordinate) {
    return series.stream()
        .flatMap(each -> each.points.stream())
        .mapToDouble(coordinate)
        .summaryStatistics();
  }

  private void drawAxes(StringBuilder svg, Axis x, Axis y) {
    for (BigDecimal tick : x.ticks()) {
      double px = x.px(tick.doubleValue());
      put(
          svg,
          "<path d='M%.1f %dV%d' stroke='#ddd'/><text x='%.1f' y='%d'>%s</text>",
          px,
          TOP,
          BOTTOM,
          px,
          BOTTOM + 16,
          tick.toPlainString());
    }
    for (BigDecimal tick : y.ticks()) {
      double px = y.px(tick.doubleValue());
      put(
          svg,
          "<path d='M%d %.1fH%d' stroke='#ddd'/><text x='%d' y='%.1f' text-anchor='end'>%s</text>",
          LEFT,
          px,
          RIGHT,
          LEFT - 6,
          px + 4,
          tick.toPlainString());
    }
    put(svg, "<text x='%d' y='%d'>%s</text>", (LEFT + RIGHT) / 2, HEIGHT - 8, xLabel);
    put(
        svg,
        "<text transform='translate(14 %d) rotate(-90)'>%s</text>",
        (TOP + BOTTOM) / 2,
        yLabel);
  }

  private void drawSeries(StringBuilder svg, int index, Axis x, Axis y) {
    Series each = series.get(index);
    String colour = COLOURS.get(index % COLOURS.size());
    put(
        svg,
        "<text x='%d' y='16' text-anchor='start' font-weight='bold' fill='%s'>%s</text>",
        LEFT + index * (RIGHT - LEFT) / Math.max(4, series.size()),
        colour,
        each.name);
    boolean line = each.joined && each.points.size() > 1;
    put(
        svg,
        "<path fill='none' stroke='%s' stroke-width='%d' stroke-linecap='round' stroke-linejoin='round' d='",
        colour,
        line ? 2 : 7);
    for (int i = 0; i < each.points.size(); i++) {
      put(
          svg,
          "%s%.1f %.1fh0",
          line && i > 0 ? "L" : "M",
          x.px(each.points.get(i).x),
          y.px(each.points.get(i).y));
    }
    svg.append("'/>");
  }

  @SuppressWarnings(
      "AnnotateFormatMethod") // The annotation would be the core's only use of Error Prone.
  private static void put(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values));
  }
}
