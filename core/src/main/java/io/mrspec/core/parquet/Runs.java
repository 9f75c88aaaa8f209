package io.mrspec.core.parquet;

import io.mrspec.core.internal.bytes.EightBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Decodes levels and dictionary indexes many at a time, where the library has a call for each. A
 * run is a varint and then, by its lowest bit, one repeated value or groups of eight packed ones.
 */
final class Runs {
  private final byte[] bytes;
  private final int end;
  private final int width;
  private int nextRun;
  private int left;
  private boolean isPacked;
  private int repeated;
  private long bit;

  /** The array must reach a word past the end of the data. */
  Runs(ByteBuffer data, int width) throws IOException {
    PageSource.require(width >= 0 && width <= Integer.SIZE, "a page's values are too wide");
    this.width = width;
    bytes = data.array();
    nextRun = data.arrayOffset() + data.position();
    end = nextRun + data.remaining();
  }

  /** Passes over so many values, if they are one run of this value. */
  boolean skipIfAll(int value, int count) throws IOException {
    if (left == 0) {
      startRun();
    }
    boolean areAll = !isPacked && repeated == value && left >= count;
    left -= areAll ? count : 0;
    return areAll;
  }

  void read(int[] values, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int some = take(count - done);
      if (isPacked) {
        unpack(values, done, done + some);
      } else {
        Arrays.fill(values, done, done + some, repeated);
      }
      done += some;
    }
  }

  void skip(int count) throws IOException {
    for (int done = 0; done < count; ) {
      int some = take(count - done);
      bit += (long) some * width;
      done += some;
    }
  }

  private int take(int wanted) throws IOException {
    if (left == 0) {
      startRun();
    }
    int some = Math.min(wanted, left);
    left -= some;
    return some;
  }

  private void unpack(int[] values, int from, int to) {
    long mask = (1L << width) - 1;
    long at = bit;
    for (int index = from; index < to; index++, at += width) {
      values[index] = (int) (EightBytes.word(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
    }
    bit = at;
  }

  private void startRun() throws IOException {
    long header = 0;
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      PageSource.require(nextRun < end && shift < Integer.SIZE, "a page has too few values");
      part = bytes[nextRun++] & 0xFF;
      header |= (part & 0x7FL) << shift;
    }
    isPacked = (header & 1) != 0;
    long count = header >>> 1;
    if (isPacked) {
      // The last group may lack the bytes of values that nobody asks for.
      long size = Math.min(count * width, end - nextRun);
      count = width == 0 ? count * Byte.SIZE : size * Byte.SIZE / width;
      bit = (long) nextRun * Byte.SIZE;
      nextRun += (int) size;
    } else {
      int size = (width + Byte.SIZE - 1) / Byte.SIZE;
      PageSource.require(size <= end - nextRun, "a page has too few values");
      repeated = (int) EightBytes.word(bytes, nextRun, nextRun + size);
      nextRun += size;
    }
    left = (int) Math.min(count, Integer.MAX_VALUE);
  }
}
