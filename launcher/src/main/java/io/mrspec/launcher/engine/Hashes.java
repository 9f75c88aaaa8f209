package io.mrspec.launcher.engine;

import io.mrspec.core.record.EightBytes;

/** Hashes for tables that take their slot from the high bits. */
final class Hashes {
  private static final long FIRST = 0x9E3779B97F4A7C15L;
  private static final long SECOND = 0xD6E8FEB86659FD93L;

  private Hashes() {}

  static long of(long first, long second) {
    long mixed = first * FIRST + second;
    return (mixed ^ (mixed >>> 29)) * SECOND;
  }

  static long of(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at < to - Long.BYTES; at += Long.BYTES) {
      hash = of(EightBytes.word(bytes, at), hash);
    }
    return of(EightBytes.word(bytes, at, to), hash);
  }
}
