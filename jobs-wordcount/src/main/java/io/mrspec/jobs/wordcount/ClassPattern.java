package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.ByteMarks;
import io.mrspec.core.input.CodePoints;
import io.mrspec.core.input.WhiteSpace;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A pattern that needs no matcher for each word: one class of characters repeated, perhaps after
 * one character of another, as in {@code \p{L}+}, {@code [A-Z][a-z]*}, {@code #\w+} or {@code
 * \w{3,}}. The regular expressions are asked about each code point once.
 */
final class ClassPattern implements WordRuns.Classes {
  private static final String CLASS =
      "(\\\\[wWdDsS]|\\\\[pP]\\{[\\w=]+}|\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Qc])++]|[\\w#@]|\\\\[.$])";
  private static final Pattern SHAPE =
      Pattern.compile(CLASS + "??" + CLASS + "(?:([+*])|\\{(\\d{1,4}),})");

  private static final int STARTS = 1;
  private static final int GOES_ON = 2;
  private static final int KNOWN = 4;

  /** For half a chunk, the marks of starts are gathered in a low half, and the others in a high. */
  private static final int HALF = Long.SIZE / 2;

  private final Matcher first;
  private final Matcher rest;
  private final int shortest;
  private final byte[] known = new byte[Character.MAX_CODE_POINT + 1];
  private final long[] byteMarks = new long[1 << Byte.SIZE];
  private final ByteMarks marks = new ByteMarks();
  private final long[] leads = new long[ByteMarks.CHUNKS];

  private ClassPattern(String first, String rest, int shortest) {
    this.first = Pattern.compile(first).matcher("");
    this.rest = Pattern.compile(rest).matcher("");
    this.shortest = shortest;
    for (int ascii = 0; ascii < 0x80; ascii++) {
      byteMarks[ascii] =
          (classesOf(ascii) & STARTS) | (long) (classesOf(ascii) & GOES_ON) << (HALF - 1);
    }
    // A character's later bytes go on with whatever its first did.
    Arrays.fill(byteMarks, 0x80, 0xC0, 1L << HALF);
  }

  /** Empty if the pattern has another shape. */
  static Optional<ClassPattern> of(Pattern pattern) {
    Matcher shape = SHAPE.matcher(pattern.pattern());
    if (!shape.matches()) {
      return Optional.empty();
    }
    String repeated = shape.group(2);
    int repeats =
        shape.group(3) == null
            ? Integer.parseInt(shape.group(4))
            : shape.group(3).equals("+") ? 1 : 0;
    return Optional.of(
        shape.group(1) == null
            ? new ClassPattern(repeated, repeated, repeats)
            : new ClassPattern(shape.group(1), repeated, 1 + repeats));
  }

  /** The fewest code points in a word. */
  int shortest() {
    return shortest;
  }

  boolean mayHoldWhiteSpace() {
    return IntStream.rangeClosed(0, 0x3000)
        .filter(WhiteSpace::is)
        .anyMatch(space -> classesOf(space) != KNOWN);
  }

  @Override
  public int mark(byte[] bytes, int from, int to, long[] starts, long[] goesOn) {
    int chunks = marks.load(bytes, from, to);
    marks.mark(new ByteMarks.Kind(0xC0, 0xFF, 0xFF), leads);
    for (int chunk = 0; chunk < chunks; chunk++) {
      int at = from + chunk * Long.SIZE;
      long low = markHalf(bytes, at);
      long high = markHalf(bytes, at + HALF);
      starts[chunk] = (low & 0xFFFFFFFFL) | high << HALF;
      goesOn[chunk] = low >>> HALF | (high & ~0xFFFFFFFFL);
      for (long wide = leads[chunk] & ~ByteMarks.past(at, to); wide != 0; wide &= wide - 1) {
        int index = Long.numberOfTrailingZeros(wide);
        long classes = classesOf(CodePoints.at(bytes, at + index, to));
        starts[chunk] |= (classes & STARTS) << index;
        goesOn[chunk] |= (classes & GOES_ON) >>> 1 << index;
      }
    }
    return chunks;
  }

  private long markHalf(byte[] bytes, int at) {
    long bits = 0;
    for (int index = HALF - 1; index >= 0; index--) {
      bits = 2 * bits + byteMarks[bytes[at + index] & 0xFF];
    }
    return bits;
  }

  private int classesOf(int codePoint) {
    if (known[codePoint] == 0) {
      known[codePoint] = (byte) (KNOWN | ask(codePoint));
    }
    return known[codePoint];
  }

  /** Each line is matched apart, so a line end is in no class. */
  private int ask(int codePoint) {
    if (codePoint == '\n' || codePoint == '\r') {
      return 0;
    }
    String character = Character.toString(codePoint);
    return (first.reset(character).matches() ? STARTS : 0)
        | (rest.reset(character).matches() ? GOES_ON : 0);
  }
}
