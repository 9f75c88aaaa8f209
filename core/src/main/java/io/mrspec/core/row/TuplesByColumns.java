package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;

/**
 * Writes what {@link TupleLayout#append} would for many rows, but a column at a time, in loops
 * whose branches are easy to predict. Each row has a stretch of the array that is wide enough for
 * any.
 */
final class TuplesByColumns {
  private static final int STEP = 2 * Long.BYTES;

  /** The most that a small number or a float takes, with its marks and tags. */
  private static final int NUMBER_BYTES = 24;

  private static final int MAX_WIDTH = 1 << 10;

  private final TupleLayout layout;
  private final Bytes out = new Bytes(0);

  TuplesByColumns(TupleLayout layout) {
    this.layout = layout;
  }

  /** False for rows that are long, or hold a control character or a large number. */
  boolean setAll(int count, Texts tuples, int[] groupEnds) {
    int width = widthOf(count);
    if (width > MAX_WIDTH) {
      return false;
    }
    // Once, so that the array stays the same; the last row's appends want room beyond it.
    tuples.lieIn(out.clear().reserve((count + 1) * width + 4 * STEP));
    int[] ends = tuples.to;
    for (int row = 0; row < count; row++) {
      tuples.from[row] = row * width;
      ends[row] = row * width;
    }
    if (layout.groupSize == 0) {
      mark(TupleBytes.NO_CELL, ends, count);
    }
    for (int index = 0; index < layout.cells.length; index++) {
      if (index == layout.groupSize) {
        System.arraycopy(ends, 0, groupEnds, 0, count);
        mark(TupleBytes.END_OF_GROUP, ends, count);
      } else if (index > 0) {
        mark(TupleBytes.NEXT_CELL, ends, count);
      }
      TupleLayout.Cell cell = layout.cells[index];
      if (!(cell.values() instanceof Texts texts)) {
        appendOthers(cell, ends, count);
      } else if (!appendTexts(texts, ends, count)) {
        return false;
      }
    }
    if (layout.hasScales()) {
      appendScales(ends, count);
    }
    if (layout.groupSize == layout.cells.length) {
      System.arraycopy(ends, 0, groupEnds, 0, count);
    }
    return true;
  }

  private int widthOf(int count) {
    long width = STEP + Long.BYTES;
    for (TupleLayout.Cell cell : layout.cells) {
      if (cell.values() instanceof Texts texts) {
        boolean isPlain =
            cell.type() == Column.Type.TEXT && !cell.isDescending() && texts.numbered() == null;
        width += isPlain ? 2L + longest(texts, count) : MAX_WIDTH;
      } else {
        width +=
            cell.values() instanceof Numbers numbers && numbers.largeBytes() > 0
                ? MAX_WIDTH
                : NUMBER_BYTES;
      }
    }
    return (int) Math.min(width, MAX_WIDTH + 1);
  }

  /** It is too long if whole steps can't be read at its end. */
  private static int longest(Texts texts, int count) {
    int longest = 0;
    int end = 0;
    for (int row = 0; row < count; row++) {
      longest = Math.max(longest, texts.to[row] - texts.from[row]);
      end = Math.max(end, texts.to[row]);
    }
    return end > texts.bytes().length - STEP ? MAX_WIDTH : longest;
  }

  private void mark(byte mark, int[] ends, int count) {
    byte[] target = out.array();
    for (int row = 0; row < count; row++) {
      target[ends[row]++] = mark;
    }
  }

  private boolean appendTexts(Texts texts, int[] ends, int count) {
    byte[] source = texts.bytes();
    byte[] target = out.array();
    long controls = 0;
    for (int row = 0; row < count; row++) {
      int from = texts.from[row];
      int length = texts.to[row] - from;
      int at = ends[row];
      int done = 0;
      do {
        long first = EightBytes.word(source, from + done);
        long second = EightBytes.word(source, from + done + Long.BYTES);
        EightBytes.put(target, at + done, first);
        EightBytes.put(target, at + done + Long.BYTES, second);
        controls |=
            controlsIn(first, length - done) | controlsIn(second, length - done - Long.BYTES);
        done += STEP;
      } while (done < length);
      if (length == 0 && texts.isMissing(row)) {
        target[at++] = TupleBytes.MISSING;
      }
      ends[row] = at + length;
    }
    return controls == 0;
  }

  private static long controlsIn(long word, int length) {
    return EightBytes.marksBelow(word, TupleBytes.FIRST_UNESCAPED) & EightBytes.firstBytes(length);
  }

  private void appendOthers(TupleLayout.Cell cell, int[] ends, int count) {
    for (int row = 0; row < count; row++) {
      out.setLength(ends[row]);
      cell.append(row, out);
      ends[row] = out.to();
    }
  }

  private void appendScales(int[] ends, int count) {
    for (int row = 0; row < count; row++) {
      out.setLength(ends[row]);
      layout.appendScales(row, out);
      ends[row] = out.to();
    }
  }
}
