package io.mrspec.core.internal.hash;

import io.mrspec.core.internal.batch.Spool;
import io.mrspec.core.internal.batch.ValueList;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Passes on each value of some lists once, in bounded memory. When its table is full, the values
 * that it lacks are dealt out to spools by their hashes, and each spool is then taken by itself.
 */
public final class DistinctValues {
  private static final int SPOOL_BITS = 5;
  private static final int LEAST_BLOCK_BYTES = 1 << 10;
  private static final int MOST_BLOCK_BYTES = 1 << 16;

  private final KeyTable table;
  private final int blockBytes;
  private final ValueList values = new ValueList();
  private final Bytes fresh = new Bytes();
  private final Bytes digests = new Bytes(0);
  private final int[] keyFrom = new int[KeyTable.BATCH];
  private final int[] keyTo = new int[KeyTable.BATCH];

  /** Empty while the table has room. */
  private List<Waiting> waiting = List.of();

  private int depth;

  private record Waiting(Bytes latest, Spool earlier) {}

  /** It takes about so many bytes at most. */
  public DistinctValues(long budget) {
    table = new KeyTable(1, budget);
    // Each spool has about four blocks in memory, and the table leaves a quarter of its budget.
    long fitting = (budget / 16) >> SPOOL_BITS;
    blockBytes = (int) Math.max(LEAST_BLOCK_BYTES, Math.min(MOST_BLOCK_BYTES, fitting));
  }

  /** Passes on those that are known to be new. */
  public void add(Bytes list, ValueList.Taker taker) throws IOException {
    byte[] bytes = values.start(list);
    fresh.clear();
    for (int count; (count = values.next()) > 0; ) {
      sortOut(bytes, locate(bytes, count), count);
      if (waiting.isEmpty() && !table.makeRoom()) {
        table.freeze();
        waiting =
            Stream.generate(() -> new Waiting(new Bytes(), new Spool(blockBytes)))
                .limit(1 << SPOOL_BITS)
                .toList();
      }
    }
    taker.add(fresh);
  }

  /** Passes on the rest, and forgets them all. */
  public void finish(ValueList.Taker taker) throws IOException {
    List<Waiting> left = waiting;
    waiting = List.of();
    table.clear();
    depth++;
    for (Waiting part : left) {
      try (Spool earlier = part.earlier) {
        add(part.latest, taker);
        earlier.rewind();
        for (Bytes list = new Bytes(0); earlier.next(list); ) {
          add(list, taker);
        }
      }
      finish(taker);
    }
    depth--;
  }

  private void sortOut(byte[] bytes, int[] places, int count) throws IOException {
    long[] seen = table.numbers();
    for (int index = 0; index < count; index++) {
      if (places[index] == KeyTable.NOWHERE) {
        putOff(bytes, values.from[index], values.to[index]);
      } else if (seen[places[index]]++ == 0) {
        ValueList.append(bytes, values.from[index], values.to[index], fresh);
      }
    }
  }

  private void putOff(byte[] bytes, int from, int to) throws IOException {
    long hash = Long.rotateRight(Hashes.of(bytes, from, to), SPOOL_BITS * depth);
    Waiting part = waiting.get((int) hash & (waiting.size() - 1));
    ValueList.append(bytes, from, to, part.latest);
    if (part.latest.length() >= blockBytes) {
      part.earlier.add(part.latest);
      part.latest.clear();
    }
  }

  /** A value that is too long for the table is known by its digest, after a byte of no text. */
  private int[] locate(byte[] bytes, int count) {
    if (values.to[count - 1] - values.from[0] <= KeyTable.MAX_KEY_BYTES || areShort(count)) {
      return table.locate(bytes, values.from, values.to, 0, count);
    }
    digests.clear();
    for (int index = 0; index < count; index++) {
      byte[] key = Arrays.copyOfRange(bytes, values.from[index], values.to[index]);
      keyFrom[index] = digests.to();
      if (key.length > KeyTable.MAX_KEY_BYTES) {
        digests.append(0xFF);
        key = digestOf(key);
      }
      keyTo[index] = digests.append(key, 0, key.length).to();
    }
    return table.locate(digests.array(), keyFrom, keyTo, 0, count);
  }

  private static byte[] digestOf(byte[] value) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(value);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has it", e);
    }
  }

  private boolean areShort(int count) {
    int longest = 0;
    for (int index = 0; index < count; index++) {
      longest = Math.max(longest, values.to[index] - values.from[index]);
    }
    return longest <= KeyTable.MAX_KEY_BYTES;
  }
}
