package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;

/**
 * Seven sort bytes as one number: {@code [7 bytes, zero-padded][how many were left, 8 at most]},
 * with the top bit flipped so that signed order is the bytes' order. Keys with equal digits are
 * equal, unless the digit {@linkplain #continues continues}.
 */
final class Digits {
  static final int BYTES = 7;

  private Digits() {}

  /** The digit that starts {@code depth} bytes into the sort bytes. */
  static long at(Bytes sortBytes, int depth) {
    int from = Math.min(sortBytes.from() + depth, sortBytes.to());
    long word = Long.reverseBytes(EightBytes.word(sortBytes.array(), from, sortBytes.to()));
    return ((word & ~0xFFL) | Math.min(sortBytes.to() - from, BYTES + 1)) ^ Long.MIN_VALUE;
  }

  static boolean continues(long digit) {
    return (digit & (BYTES + 1)) != 0;
  }
}
