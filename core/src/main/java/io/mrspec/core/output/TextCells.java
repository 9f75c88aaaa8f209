package io.mrspec.core.output;

import io.mrspec.core.input.WhiteSpace;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.output.TableOutputFormat.Formulas;
import io.mrspec.core.record.Bytes;

/** Prints texts as cells of RFC 4180: in quotes only where they would not read back without. */
final class TextCells {
  private static final long QUOTES = EightBytes.repeat('"');
  private static final int BYTE_ORDER_MARK = 0xBFBBEF;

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

  void print(Bytes text, Bytes out) {
    boolean holdsSyntax = holdsSyntax(text.array(), text.from(), text.to());
    if (!holdsSyntax && text.length() > 0 && hasPlainEnds(text)) {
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

  /** Whether it holds the separator, a quote or a line break. */
  private boolean holdsSyntax(byte[] bytes, int from, int to) {
    long marks = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at, to);
      marks |=
          EightBytes.marksEqual(word, separators)
              | EightBytes.marksEqual(word, QUOTES)
              | EightBytes.marksEqual(word, EightBytes.repeat('\n'))
              | EightBytes.marksEqual(word, EightBytes.repeat('\r'));
    }
    return marks != 0;
  }

  /** Whether its ends are ASCII, and neither white space nor the start of a formula. */
  private static boolean hasPlainEnds(Bytes text) {
    byte first = text.byteAt(0);
    return first >= '0'
        && !Spreadsheets.startsFormula(first)
        && text.byteAt(text.length() - 1) > ' ';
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
