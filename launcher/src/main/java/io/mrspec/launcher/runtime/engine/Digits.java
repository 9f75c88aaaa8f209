package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;

/**
 * Seven sort bytes as one number: {@code [7 bytes, zero-padded][how many were left, 8 at most]},
 * with the top bit flipped so that signed order is the bytes' order. Keys with equal digits are
 * equal, unless the digit {@linkplain #continues continues}.
 */
final class Digits {
  static final int BYTES = 7;

  private Digits() {}

  /** The digit that starts {@code depth} bytes into the sort bytes, which have so many at least. */
  static long at(Bytes sortBytes, int depth) {
    long word = Long.reverseBytes(sortBytes.wordAt(depth));
    return ((word & ~0xFFL) | Math.min(sortBytes.length() - depth, BYTES + 1)) ^ Long.MIN_VALUE;
  }

  static boolean continues(long digit) {
    return (digit & (BYTES + 1)) != 0;
  }
}
