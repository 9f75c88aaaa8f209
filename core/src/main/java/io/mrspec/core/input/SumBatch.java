package io.mrspec.core.input;

/**
 * Many records for {@link Emitter#addAll}, as columns that a mapper fills in short loops of its
 * own. Record {@code i} has the key {@code [from[i], to[i])} of some array, or one of {@link
 * NumberedKeys} whose number is {@code from[i]}.
 */
public final class SumBatch {
  public final int[] from;
  public final int[] to;
  public final long[] first;
  public final long[] second;

  public SumBatch(int capacity) {
    from = new int[capacity];
    to = new int[capacity];
    first = new long[capacity];
    second = new long[capacity];
  }
}
