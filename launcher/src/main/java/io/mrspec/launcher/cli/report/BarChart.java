package io.mrspec.launcher.cli.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** The page's bars for a numbered series, such as the records of each reducer. */
final class BarChart {
  /** More than this are drawn as columns, whose figures show on hover. */
  private static final int MAX_ROWS = 12;

  private static final int MAX_BARS = 200;

  private BarChart() {}

  /** Where there are too many values, a bar stands for the largest of some neighbours. */
  static Map<String, Object> of(
      String noun, int firstNumber, List<Long> values, LongFunction<String> figure) {
    long largest = Collections.max(values);
    int step = (values.size() + MAX_BARS - 1) / MAX_BARS;
    List<Object> bars = new ArrayList<>();
    for (int from = 0; from < values.size(); from += step) {
      int to = Math.min(from + step, values.size());
      long value = Collections.max(values.subList(from, to));
      String numbers = (firstNumber + from) + (to - from > 1 ? "–" + (firstNumber + to - 1) : "");
      bars.add(bar(noun + " " + numbers, figure.apply(value), value, largest));
    }
    return Map.of(
        "bars",
        bars,
        "dense",
        values.size() > MAX_ROWS,
        "first",
        noun + " " + firstNumber,
        "last",
        noun + " " + (firstNumber + values.size() - 1),
        "scale",
        step == 1 ? "" : "each bar is the largest of " + step);
  }

  static Map<String, Object> bar(String label, String figure, long value, long largest) {
    return Map.of(
        "label", label, "figure", figure, "share", Figures.percent(Math.max(0, value), largest));
  }
}
