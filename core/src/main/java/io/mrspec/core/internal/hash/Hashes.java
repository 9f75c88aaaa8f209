package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.bytes.EightBytes;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hashes for tables that take their slot from the high bits. Each process has seeds of its own, so
 * that no input can be made to collide. Nothing that outlives a table may depend on a hash.
 */
final class Hashes {
  private static final long FIRST_SEED = ThreadLocalRandom.current().nextLong();
  private static final long SECOND_SEED = ThreadLocalRandom.current().nextLong();
  private static final long LENGTH_SEED = ThreadLocalRandom.current().nextLong() | 1;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int STEP = 2 * Long.BYTES;

  private static final long[] WORD_SEEDS = new long[2 * KeyWords.MOST_WIDTH];

  static {
    for (int index = 0; index < WORD_SEEDS.length; index++) {
      WORD_SEEDS[index] = ThreadLocalRandom.current().nextLong();
    }
  }

  private Hashes() {}

  /**
   * Hashes of 32 bits for keys that are some words each: pair-multiply-shift, which is universal,
   * and then a mix for regular keys. Each loop is short enough to become vector instructions.
   */
  static void ofAll(long[][] words, int count, long[] hashes) {
    for (int word = 0; word < words.length; word++) {
      addAll(
          words[word],
          WORD_SEEDS[2 * word],
          WORD_SEEDS[2 * word + 1],
          word == 0 ? 0 : -1,
          count,
          hashes);
    }
    mixAll(hashes, count);
  }

  static long of(byte[] bytes, int from, int to) {
    long hash = ((long) to - from) * LENGTH_SEED;
    if (to - from < STEP) {
      return GOLDEN_RATIO
          * fold(
              EightBytes.word(bytes, from, to) ^ hash,
              EightBytes.word(bytes, Math.min(from + Long.BYTES, to), to));
    }
    hash = step(hash, bytes, from);
    // Most are so short that they need no loop. A long keeps the compiler from making more of it.
    for (long at = (long) from + STEP; at < to - STEP; at += STEP) {
      hash = step(hash, bytes, (int) at);
    }
    return step(hash, bytes, to - STEP) * GOLDEN_RATIO;
  }

  private static void addAll(
      long[] words, long seed, long otherSeed, long kept, int count, long[] sums) {
    for (int index = 0; index < count; index++) {
      long word = words[index];
      sums[index] =
          (sums[index] & kept)
              + (seed + (word & 0xFFFFFFFFL)) * (otherSeed + (word >>> Integer.SIZE));
    }
  }

  private static void mixAll(long[] sums, int count) {
    for (int index = 0; index < count; index++) {
      sums[index] = ((sums[index] ^ sums[index] >>> Integer.SIZE) * GOLDEN_RATIO) >>> Integer.SIZE;
    }
  }

  private static long step(long hash, byte[] bytes, int at) {
    return fold(EightBytes.word(bytes, at) ^ hash, EightBytes.word(bytes, at + Long.BYTES));
  }

  /** Both halves of the product: in the low one alone, top bits could cancel under any seed. */
  private static long fold(long first, long second) {
    long a = first ^ FIRST_SEED;
    long b = second ^ SECOND_SEED;
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}
