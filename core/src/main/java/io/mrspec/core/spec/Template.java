package io.mrspec.core.spec;

import java.util.List;
import java.util.function.Function;

/**
 * Text whose parameters have been filled in, but which may still wait for a round's number or an
 * earlier job's counter. It is held in pieces so that nothing is ever replaced twice.
 */
public record Template(List<Piece> pieces, Location at) {
  /** A stretch of a template. */
  public sealed interface Piece {}

  /** Text as it stands. */
  public record Literal(String text) implements Piece {}

  /** The number of the round, from 1. */
  public record Round() implements Piece {}

  /** The value of a counter, once its job has succeeded. */
  public record CounterValue(String job, CounterName counter) implements Piece {}

  public Template {
    pieces = List.copyOf(pieces);
  }

  public static Template of(String text, Location at) {
    return new Template(List.of(new Literal(text)), at);
  }

  public List<CounterValue> counters() {
    return pieces.stream()
        .filter(CounterValue.class::isInstance)
        .map(CounterValue.class::cast)
        .toList();
  }

  public String fill(int round, Function<CounterValue, Long> counters) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : pieces) {
      if (piece instanceof Literal literal) {
        text.append(literal.text());
      } else if (piece instanceof CounterValue counter) {
        text.append(counters.apply(counter));
      } else {
        text.append(round);
      }
    }
    return text.toString();
  }
}
