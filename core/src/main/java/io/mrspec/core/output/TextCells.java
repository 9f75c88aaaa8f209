package io.mrspec.core.output;

import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.output.TableOutputFormat.Formulas;
import io.mrspec.core.record.Bytes;

/** Prints texts as cells of RFC 4180: in quotes only where they would not read back without. */
final class TextCells {
  private static final long QUOTES = EightBytes.repeat('"');
  private static final int BYTE_ORDER_MARK = 0xBFBBEF;
  private static final long TWOS = EightBytes.repeat(2);

  /** By a byte: 1 if a text that starts with it may need care, and else 0. */
  private static final byte[] ODD_STARTS = new byte[1 << Byte.SIZE];

  static {
    for (int first = 0; first < ODD_STARTS.length; first++) {
      boolean isOdd = (byte) first <= ' ' || Spreadsheets.startsFormula((byte) first);
      ODD_STARTS[first] = (byte) (isOdd ? 1 : 0);
    }
  }

  private final char separator;
  private final long separators;
  private final Formulas formulas;
  private long neutralized;

  TextCells(char separator, Formulas formulas) {
    this.separator = separator;
    this.formulas = formulas;
    separators = EightBytes.repeat(separator);
  }

  char separator() {
    return separator;
  }

  long neutralized() {
    return neutralized;
  }

  /** One that prints the same, and counts apart. */
  TextCells uncounted() {
    return new TextCells(separator, formulas);
  }

  /** The most that a text of some length takes. */
  static long mostBytes(int length) {
    return 2L * length + "\"'\"".length();
  }

  /**
   * Copies those texts of some rows that need no care, each to its own end and with the separator
   * after it. Returns how many of the rows it has left, and lists their indexes.
   */
  int putPlain(Texts texts, int[] rows, int count, byte[] target, int[] ends, int[] left) {
    byte[] bytes = texts.bytes();
    int leftCount = 0;
    for (int index = 0; index < count; index++) {
      int from = texts.from[rows[index]];
      int to = texts.to[rows[index]];
      int end = ends[index] + to - from;
      if (from < to
          && (copy(bytes, from, to, target, ends[index]) | oddEnds(bytes, from, to)) == 0) {
        target[end] = (byte) separator;
        ends[index] = end + 1;
      } else {
        left[leftCount++] = index;
      }
    }
    return leftCount;
  }

  void print(Bytes text, Bytes out) {
    print(text, syntaxIn(text.array(), text.from(), text.to()) != 0, out);
  }

  /**
   * For a name, and for the only cell of a row. Readers guess the separator from these, and may
   * take a {@code #} for a comment.
   */
  void printTelling(Bytes text, boolean needsQuotes, Bytes out) {
    boolean misleads = needsQuotes || text.startsWith("#");
    for (int index = 0; index < text.length() && !misleads; index++) {
      misleads = ",;|\t\"\n\r".indexOf(text.byteAt(index)) >= 0;
    }
    print(text, misleads, out);
  }

  private void print(Bytes text, boolean holdsSyntax, Bytes out) {
    if (!holdsSyntax && text.length() > 0 && oddEnds(text.array(), text.from(), text.to()) == 0) {
      out.append(text);
      return;
    }
    boolean isQuoted = holdsSyntax || text.length() == 0 || wouldBeTrimmed(text);
    if (isQuoted) {
      out.append('"');
    }
    if (formulas == Formulas.NEUTRALIZE && Spreadsheets.wouldRun(text)) {
      neutralized++;
      out.append('\'');
    }
    int done = text.from();
    for (int at = done; holdsSyntax && at < text.to(); at++) {
      if (text.array()[at] == '"') {
        out.append(text.array(), done, at + 1);
        done = at;
      }
    }
    out.append(text.array(), done, text.to());
    if (isQuoted) {
      out.append('"');
    }
  }

  /** Copies whole words. Not 0 if the text holds the separator, a quote or a control character. */
  private long copy(byte[] bytes, int from, int to, byte[] target, int place) {
    long marks = 0;
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at);
      EightBytes.put(target, place + at - from, word);
      marks |= suspectsIn(word);
    }
    long last = EightBytes.word(bytes, at);
    EightBytes.put(target, place + at - from, last);
    return marks | suspectsIn(last) << (Byte.SIZE * (at - to));
  }

  private long suspectsIn(long word) {
    // Flipping one bit puts the quote just after the control characters.
    return EightBytes.marksFirstBelow(word ^ TWOS, ' ' + 1)
        | EightBytes.marksFirstBelow(word ^ separators, 1);
  }

  /** Not 0 if it holds the separator, a quote or a line break. */
  private long syntaxIn(byte[] bytes, int from, int to) {
    long marks = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at, to);
      marks |=
          EightBytes.marksEqual(word, separators)
              | EightBytes.marksEqual(word, QUOTES)
              | EightBytes.marksEqual(word, EightBytes.repeat('\n'))
              | EightBytes.marksEqual(word, EightBytes.repeat('\r'));
    }
    return marks;
  }

  /** 0 if its ends are ASCII, and neither white space nor the start of a formula. */
  private static int oddEnds(byte[] bytes, int from, int to) {
    return ODD_STARTS[bytes[from] & 0xFF] | (bytes[to - 1] - '!') >>> 31;
  }

  private static boolean wouldBeTrimmed(Bytes text) {
    int last = text.to() - 1;
    while ((text.array()[last] & 0xC0) == 0x80 && last > text.from()) {
      last--;
    }
    return WhiteSpace.lengthAt(text.array(), text.from()) > 0
        || WhiteSpace.lengthAt(text.array(), last) > 0
        || (text.wordAt(0) & 0xFFFFFF) == BYTE_ORDER_MARK;
  }
}
