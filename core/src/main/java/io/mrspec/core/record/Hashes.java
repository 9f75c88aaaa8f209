package io.mrspec.core.record;

/** Hashes for tables that take their slot from the high bits. */
public final class Hashes {
  private static final long FIRST = 0x9E3779B97F4A7C15L;
  private static final long SECOND = 0xD6E8FEB86659FD93L;
  private static final int STEP = 2 * Long.BYTES;

  private Hashes() {}

  public static long of(long first, long second) {
    long mixed = first * FIRST + second;
    return (mixed ^ (mixed >>> 29)) * SECOND;
  }

  public static long of(byte[] bytes, int from, int to) {
    long hash = ((long) to - from) * SECOND;
    if (to - from < STEP) {
      return of(
          EightBytes.word(bytes, from, to) ^ hash,
          EightBytes.word(bytes, Math.min(from + Long.BYTES, to), to));
    }
    for (int at = from; at < to - STEP; at += STEP) {
      hash = step(hash, bytes, at);
    }
    return step(hash, bytes, to - STEP);
  }

  private static long step(long hash, byte[] bytes, int at) {
    return of(
        EightBytes.word(bytes, at) + Long.rotateLeft(hash, 32),
        EightBytes.word(bytes, at + Long.BYTES));
  }
}
