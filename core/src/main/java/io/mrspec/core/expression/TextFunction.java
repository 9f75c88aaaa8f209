package io.mrspec.core.expression;

import io.mrspec.core.record.Bytes;
import java.util.List;

/** Functions that make a text. Places and lengths count characters, from 1. */
enum TextFunction implements Operation {
  LOWER,
  UPPER,
  TRIM,
  LTRIM,
  RTRIM,
  SUBSTR,
  REPLACE,
  SPLIT_PART,
  JOIN;

  /** Appends a row's result. */
  interface Writer {
    void write(int row, Bytes out);
  }

  /** No text is longer, and sums of such numbers do not overflow. */
  private static final long FARTHEST = 1L << 32;

  static Kernel writing(Node node, Writer writer) {
    return node.eachPresent(
        row -> {
          writer.write(row, node.texts().start(row));
          node.texts().end(row);
        });
  }

  @Override
  public String sql() {
    return this == JOIN ? "||" : Operation.super.sql();
  }

  @Override
  public List<String> signatures() {
    return switch (this) {
      case LOWER, UPPER -> List.of("text -> text");
      case TRIM, LTRIM, RTRIM -> List.of("text -> text", "text, text -> text");
      case SUBSTR -> List.of("text, number -> text", "text, number, number -> text");
      case REPLACE -> List.of("text, text, text -> text");
      case SPLIT_PART -> List.of("text, text, number -> text");
      case JOIN -> List.of("printed... -> text");
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node[] in = node.inputs();
    Bytes character = new Bytes(0);
    return writing(
        node,
        switch (this) {
          case LOWER, UPPER -> (row, out) -> changeCase(in[0].text(row), out);
          case TRIM, LTRIM, RTRIM -> (row, out) -> trim(in, row, character, out);
          case SUBSTR ->
              (row, out) ->
                  substring(
                      in[0].text(row),
                      place(in[1], row),
                      in.length == 2 ? 2 * FARTHEST : place(in[2], row),
                      out);
          case REPLACE ->
              (row, out) -> replace(in[0].text(row), in[1].text(row), in[2].text(row), out);
          case SPLIT_PART ->
              (row, out) -> part(in[0].text(row), in[1].text(row), place(in[2], row), out);
          case JOIN ->
              (row, out) -> {
                for (Node part : in) {
                  out.append(part.text(row));
                }
              };
        });
  }

  private static long place(Node number, int row) {
    return Math.max(-FARTHEST, Math.min(FARTHEST, number.whole(row)));
  }

  private void changeCase(Bytes text, Bytes out) {
    int start = out.length();
    byte[] copy = out.append(text).array();
    int first = this == LOWER ? 'A' : 'a';
    int seen = 0;
    for (int at = start; at < out.to(); at++) {
      int next = copy[at];
      seen |= next;
      copy[at] = (byte) (next >= first && next < first + 26 ? next ^ ' ' : next);
    }
    if (seen < 0) {
      // Each character becomes one, in any language.
      StringBuilder changed = new StringBuilder();
      text.toString()
          .codePoints()
          .map(
              each ->
                  this == LOWER
                      ? Character.toLowerCase(each)
                      : each == 'ß' ? 'ẞ' : Character.toUpperCase(each))
          .forEach(changed::appendCodePoint);
      out.setLength(start);
      out.append(changed.toString());
    }
  }

  private void trim(Node[] in, int row, Bytes character, Bytes out) {
    Bytes text = in[0].text(row);
    int from = text.from();
    int to = text.to();
    while (this != RTRIM
        && from < to
        && isTrimmed(character.view(text.array(), from, Utf8Text.skip(text, from, 1)), in, row)) {
      from = character.to();
    }
    while (this != LTRIM
        && from < to
        && isTrimmed(character.view(text.array(), Utf8Text.before(text, to), to), in, row)) {
      to = character.from();
    }
    out.append(text.array(), from, to);
  }

  private static boolean isTrimmed(Bytes character, Node[] in, int row) {
    if (in.length == 2) {
      Bytes listed = in[1].text(row);
      return Utf8Text.find(listed, listed.from(), character) >= 0;
    }
    return character.length() == 1
        ? character.byteAt(0) == ' '
        : Character.getType(character.toString().codePointAt(0)) == Character.SPACE_SEPARATOR;
  }

  /** A start below 0 counts from the end, and a length below 0 takes what lies before the start. */
  private static void substring(Bytes text, long start, long length, Bytes out) {
    long first = start < 0 ? Utf8Text.characters(text) + start : start - 1;
    long low = Math.max(0, Math.min(first, first + length));
    int from = Utf8Text.skip(text, text.from(), low);
    out.append(
        text.array(), from, Utf8Text.skip(text, from, Math.max(first, first + length) - low));
  }

  private static void replace(Bytes text, Bytes old, Bytes fresh, Bytes out) {
    int from = text.from();
    int found;
    while (old.length() > 0 && (found = Utf8Text.find(text, from, old)) >= 0) {
      out.append(text.array(), from, found).append(fresh);
      from = found + old.length();
    }
    out.append(text.array(), from, text.to());
  }

  /** An index below 0 counts from the end. An empty separator parts the characters. */
  private static void part(Bytes text, Bytes separator, long index, Bytes out) {
    if (separator.length() == 0) {
      substring(text, index, 1, out);
      return;
    }
    long wanted = index < 0 ? partsOf(text, separator) + index + 1 : index;
    int from = text.from();
    for (long part = 1; part <= wanted && from <= text.to(); part++) {
      int found = Utf8Text.find(text, from, separator);
      int end = found < 0 ? text.to() : found;
      if (part == wanted) {
        out.append(text.array(), from, end);
      }
      from = end + separator.length();
    }
  }

  private static int partsOf(Bytes text, Bytes separator) {
    int parts = 1;
    for (int at = text.from();
        (at = Utf8Text.find(text, at, separator)) >= 0;
        at += separator.length()) {
      parts++;
    }
    return parts;
  }
}
