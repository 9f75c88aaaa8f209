package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Text whose parameters have been filled in, but which may still wait for a round's number or an
 * earlier job's counter. It is held in pieces so that nothing is ever replaced twice.
 *
 * @param pieces the text; for a list or a mapping, that of all it holds, with commas between
 * @param items those of a list
 * @param fields those of a mapping
 */
public record Template(
    List<Piece> pieces, List<Template> items, Map<String, Template> fields, Location at) {
  /** A stretch of a template. */
  public sealed interface Piece {}

  /**
   * Text as it stands.
   *
   * @param isSyntax it stood around the placeholders in a spec, and is no parameter's value
   */
  public record Literal(String text, boolean isSyntax) implements Piece {
    public Literal(String text) {
      this(text, false);
    }
  }

  /** The number of the round, from 1. */
  public record Round() implements Piece {}

  /** The value of a counter, once its job has succeeded. */
  public record CounterValue(String job, CounterName counter) implements Piece {}

  public Template {
    pieces = List.copyOf(pieces);
    items = List.copyOf(items);
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  public Template(List<Piece> pieces, Location at) {
    this(pieces, List.of(), Map.of(), at);
  }

  public static Template of(String text, Location at) {
    return new Template(List.of(new Literal(text)), at);
  }

  static Template of(Located<String> text) {
    return of(text.value(), text.at());
  }

  public static Template ofItems(List<Template> items, Location at) {
    List<Piece> pieces = new ArrayList<>();
    Location whole = at;
    for (Template item : items) {
      whole = whole.holding(item.at());
      pieces.add(new Literal(pieces.isEmpty() ? "" : ","));
      pieces.addAll(item.pieces());
    }
    return new Template(pieces, items, Map.of(), whole);
  }

  static Template ofFields(Map<String, Template> fields, Location at) {
    List<Piece> pieces = new ArrayList<>();
    fields.forEach(
        (name, field) -> {
          pieces.add(new Literal((pieces.isEmpty() ? "" : ",") + name + ":"));
          pieces.addAll(field.pieces());
        });
    return new Template(pieces, List.of(), fields, at);
  }

  /** What {@code Options} takes: a text, or a list or a map of such values. */
  public Object value(Function<Template, String> fill) {
    if (!items.isEmpty()) {
      return items.stream().map(item -> item.value(fill)).toList();
    }
    Map<String, Object> values = new LinkedHashMap<>();
    fields.forEach((name, field) -> values.put(name, field.value(fill)));
    return values.isEmpty() ? fill.apply(this) : values;
  }

  public List<CounterValue> counters() {
    return pieces.stream()
        .filter(CounterValue.class::isInstance)
        .map(CounterValue.class::cast)
        .toList();
  }

  Template inFirstRound() {
    return new Template(
        pieces.stream().map(piece -> piece instanceof Round ? new Literal("1") : piece).toList(),
        at);
  }

  /** The text before any job has run. */
  String known() {
    return fill(1, counter -> 0L);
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
