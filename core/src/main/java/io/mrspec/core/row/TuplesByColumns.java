package io.mrspec.core.row;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.batch.TupleBytes;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.OrderedDecimals;

/**
 * Writes what {@link TupleLayout#append} would for many rows, but a column at a time, in loops
 * whose branches are easy to predict. Each row has a stretch of the array that is wide enough for
 * any. Every cell is written with the mark before it, and the first one's is no part of the tuple.
 */
final class TuplesByColumns {
  private static final int STEP = 2 * Long.BYTES;

  /** The most that a small number or a float takes, with its marks and tags. */
  private static final int NUMBER_BYTES = 24;

  private static final int MAX_WIDTH = 1 << 10;

  private final TupleLayout layout;
  private final Bytes out = new Bytes(0);

  /** For each column of texts, a length that none of them passes. */
  private final int[] longest;

  private int[] starts = {};

  TuplesByColumns(TupleLayout layout) {
    this.layout = layout;
    longest = new int[layout.cells.length];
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
    int first = layout.groupSize == 0 ? 0 : 1;
    for (int row = 0, start = 0; row < count; row++, start += width) {
      tuples.from[row] = start + first;
      ends[row] = start;
    }
    if (layout.groupSize == 0) {
      mark(TupleBytes.NO_CELL, ends, count);
    }
    for (int index = 0; index < layout.cells.length; index++) {
      if (index == layout.groupSize) {
        System.arraycopy(ends, 0, groupEnds, 0, count);
      }
      if (!append(index, ends, count)) {
        return false;
      }
    }
    if (layout.mayHaveScales(count)) {
      for (int row = 0; row < count; row++) {
        ends[row] = layout.putScales(row, out.array(), ends[row]);
      }
    }
    if (layout.groupSize == layout.cells.length) {
      System.arraycopy(ends, 0, groupEnds, 0, count);
    }
    return true;
  }

  private boolean append(int index, int[] ends, int count) {
    TupleLayout.Cell cell = layout.cells[index];
    byte mark = index == layout.groupSize ? TupleBytes.END_OF_GROUP : TupleBytes.NEXT_CELL;
    if (cell.type() == Column.Type.CELLS) {
      appendRuns((Texts) cell.values(), layout.startsPart(index), mark, ends, count);
      return true;
    }
    if (cell.values() instanceof Texts texts) {
      return longest[index] < Long.BYTES
          ? appendShortTexts(texts, mark, ends, count)
          : appendTexts(texts, mark, ends, count);
    }
    if (cell.values() instanceof Numbers numbers) {
      appendNumbers(cell, numbers, mark, ends, count);
      return true;
    }
    for (int row = 0; row < count; row++) {
      out.setLength(ends[row]);
      cell.append(row, out.append(mark));
      ends[row] = out.to();
    }
    return true;
  }

  private int widthOf(int count) {
    long width = STEP + Long.BYTES;
    for (int index = 0; index < layout.cells.length; index++) {
      TupleLayout.Cell cell = layout.cells[index];
      if (cell.values() instanceof Texts texts) {
        longest[index] = cell.isDescending() ? MAX_WIDTH : texts.lengthBound(count, STEP);
        width += 2L + longest[index];
      } else {
        width +=
            cell.values() instanceof Numbers numbers && numbers.largeBytes() > 0
                ? MAX_WIDTH
                : NUMBER_BYTES;
      }
    }
    return (int) Math.min(width, MAX_WIDTH + 1);
  }

  private void mark(byte mark, int[] ends, int count) {
    byte[] target = out.array();
    for (int row = 0; row < count; row++) {
      target[ends[row]++] = mark;
    }
  }

  /** The mark and the text fit in one word. */
  private boolean appendShortTexts(Texts texts, byte mark, int[] ends, int count) {
    byte[] source = texts.bytes();
    byte[] target = out.array();
    int[] from = texts.from;
    int[] to = texts.to;
    long controls = 0;
    for (int row = 0; row < count; row++) {
      int length = to[row] - from[row];
      // What follows the text reads as the mark of a missing one.
      long word = EightBytes.word(source, from[row]) | -1L << (Byte.SIZE * length);
      controls |= EightBytes.marksFirstBelow(word, TupleBytes.FIRST_UNESCAPED);
      EightBytes.put(target, ends[row], word << Byte.SIZE | mark);
      ends[row] += 1 + (length == 0 && texts.isMissing(row) ? 1 : length);
    }
    return controls == 0;
  }

  private boolean appendTexts(Texts texts, byte mark, int[] ends, int count) {
    byte[] source = texts.bytes();
    byte[] target = out.array();
    long controls = 0;
    for (int row = 0; row < count; row++) {
      int from = texts.from[row];
      int length = texts.to[row] - from;
      target[ends[row]] = mark;
      int at = ends[row] + 1;
      // A long, so that the compiler makes no more of this short loop than it is.
      long done = 0;
      do {
        long first = EightBytes.word(source, from + (int) done);
        long second = EightBytes.word(source, from + (int) done + Long.BYTES);
        EightBytes.put(target, at + (int) done, first);
        EightBytes.put(target, at + (int) done + Long.BYTES, second);
        int left = length - (int) done;
        controls |= controlsIn(first, left) | controlsIn(second, left - Long.BYTES);
        done += STEP;
      } while (done < length);
      if (length == 0 && texts.isMissing(row)) {
        target[at++] = TupleBytes.MISSING;
      }
      ends[row] = at + length;
    }
    return controls == 0;
  }

  /**
   * Each cell of a run has its mark already. Where the run starts a part, the first is replaced.
   */
  private void appendRuns(Texts runs, boolean startsPart, byte mark, int[] ends, int count) {
    byte[] source = runs.bytes();
    byte[] target = out.array();
    int least = startsPart ? 1 : 0;
    for (int row = 0; row < count; row++) {
      int from = runs.from[row];
      int length = runs.to[row] - from;
      int at = ends[row];
      long done = 0;
      do {
        EightBytes.put(target, at + (int) done, EightBytes.word(source, from + (int) done));
        EightBytes.put(
            target,
            at + (int) done + Long.BYTES,
            EightBytes.word(source, from + (int) done + Long.BYTES));
        done += STEP;
      } while (done < length);
      target[at] = mark;
      ends[row] = at + Math.max(least, length);
    }
  }

  private static long controlsIn(long word, int length) {
    return EightBytes.marksFirstBelow(word, TupleBytes.FIRST_UNESCAPED)
        & EightBytes.firstBytes(length);
  }

  private void appendNumbers(
      TupleLayout.Cell cell, Numbers numbers, byte mark, int[] ends, int count) {
    long opening = cell.tag() & 0xFF;
    int openingLength = (cell.tag() == 0 ? 1 : 2) + (cell.isDescending() ? 1 : 0);
    if (cell.isDescending()) {
      opening = opening << Byte.SIZE | (TupleBytes.DESCENDING & 0xFF);
      starts = starts.length < count ? new int[ends.length] : starts;
      System.arraycopy(ends, 0, starts, 0, count);
    }
    opening = opening << Byte.SIZE | mark;
    if (numbers.areWhole(count)) {
      appendWhole(numbers.packed(), opening, openingLength, ends, count);
    } else {
      appendAny(numbers.packed(), opening, openingLength, ends, count);
    }
    if (cell.isDescending()) {
      turn(numbers.packed(), ends, count);
    }
  }

  private void appendWhole(long[] packed, long opening, int openingLength, int[] ends, int count) {
    byte[] target = out.array();
    for (int row = 0; row < count; row++) {
      EightBytes.put(target, ends[row], opening);
      ends[row] =
          OrderedDecimals.putWhole(Packed.unscaled(packed[row]), target, ends[row] + openingLength);
    }
  }

  private void appendAny(long[] packed, long opening, int openingLength, int[] ends, int count) {
    byte[] target = out.array();
    for (int row = 0; row < count; row++) {
      long number = packed[row];
      int at = ends[row];
      EightBytes.put(target, at, opening);
      if (number == Packed.MISSING) {
        target[at + 1] = TupleBytes.MISSING;
        ends[row] = at + 2;
      } else {
        ends[row] =
            OrderedDecimals.put(
                Packed.unscaled(number), Packed.scale(number), target, at + openingLength);
      }
    }
  }

  /** Ends the descending cells that follow {@link #starts}. */
  private void turn(long[] packed, int[] ends, int count) {
    byte[] target = out.array();
    for (int row = 0; row < count; row++) {
      if (packed[row] != Packed.MISSING) {
        int end = ends[row];
        for (long at = starts[row] + 2L; at < end; at += Long.BYTES) {
          EightBytes.put(target, (int) at, ~EightBytes.word(target, (int) at));
        }
        target[end] = ~TupleBytes.NEXT_CELL;
        ends[row] = end + 1;
      }
    }
  }
}
