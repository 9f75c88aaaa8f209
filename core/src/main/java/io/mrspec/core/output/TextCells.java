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
  private static final int LOOKED_AT_TOGETHER = 32;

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

  /** True only if each of these rows is missing, or would be printed as it is. */
  boolean arePlain(Texts texts, int[] rows, int count) {
    if (texts.numbered() != null) {
      return false;
    }
    byte[] bytes = texts.bytes();
    long odd = 0;
    for (int index = 0; index < count; index++) {
      int from = texts.from[rows[index]];
      int to = texts.to[rows[index]];
      if (from < to) {
        odd |= syntaxIn(bytes, from, to) | oddEnds(bytes, from, to);
      } else if (!texts.isMissing(rows[index])) {
        return false;
      }
      // Looking no sooner lets many texts be fetched at once.
      if (index % LOOKED_AT_TOGETHER == 0 && odd != 0) {
        return false;
      }
    }
    return odd == 0;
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
