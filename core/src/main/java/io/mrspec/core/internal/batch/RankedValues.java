package io.mrspec.core.internal.batch;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * Finds the value of a rank among any number of numbers or floats, with no sort and in bounded
 * memory. It settles the value's bytes from the left: two at a time by counting while the
 * candidates are many, then eight at a time among those that are held.
 */
public final class RankedValues implements ValueList.Taker {
  private static final int MOST_HELD = 1 << 20;
  private static final int COUNTED_BYTES = 2;

  private final int mostHeld;
  private final int sharedBytes;
  private final Spool lists;
  private final ValueList values = new ValueList();
  private final Bytes list = new Bytes(0);
  private final Bytes found = new Bytes();
  private final long[] batch = new long[KeyedBatch.CAPACITY];
  private long[] held = new long[batch.length];
  private int heldCount;
  private boolean holdsAll = true;
  private long count;
  private int longest;

  /** It takes about so many bytes at most. */
  public RankedValues(boolean areFloats, long budget) {
    mostHeld = (int) Math.max(1, Math.min(MOST_HELD, budget / 3 / Long.BYTES));
    // A spool has two blocks, and each may be half as large again.
    lists = new Spool((int) Math.min(Spool.BLOCK_BYTES, 1 + budget / 6));
    sharedBytes = areFloats ? 1 : 0;
    found.append(TupleBytes.FLOAT).setLength(sharedBytes);
  }

  @Override
  public void add(Bytes added) throws IOException {
    lists.add(added);
    byte[] bytes = values.start(added);
    for (int size; (size = values.next()) > 0; ) {
      count += size;
      holdsAll &= count <= mostHeld;
      for (int index = 0; index < size; index++) {
        longest = Math.max(longest, values.to[index] - values.from[index]);
      }
      if (holdsAll) {
        hold(batch, nextWords(bytes, size));
      }
    }
  }

  public long count() {
    return count;
  }

  /** The cell with so many others before it, followed by zeros. None may be added after this. */
  public Bytes at(long rank) throws IOException {
    found.setLength(sharedBytes);
    long left = rank;
    for (long candidates = count; found.length() < longest; ) {
      if (candidates > mostHeld) {
        long[] counts = new long[1 << (Byte.SIZE * COUNTED_BYTES)];
        eachCandidate((words, size) -> tally(words, size, counts));
        int digits = 0;
        for (; left >= counts[digits]; digits++) {
          left -= counts[digits];
        }
        candidates = counts[digits];
        found.appendBigEndian(digits, COUNTED_BYTES);
      } else {
        if (!holdsAll || found.length() > sharedBytes) {
          holdsAll = false;
          heldCount = 0;
          eachCandidate(this::hold);
        }
        QuickSelect.Run run = QuickSelect.runAt(held, heldCount, (int) left);
        left -= run.start();
        candidates = (long) run.end() - run.start();
        found.appendBigEndian(held[run.start()] ^ Long.MIN_VALUE, Long.BYTES);
      }
    }
    return found;
  }

  public void clear() throws IOException {
    lists.clear();
    found.setLength(sharedBytes);
    heldCount = 0;
    holdsAll = true;
    count = 0;
    longest = 0;
  }

  private void eachCandidate(ObjIntConsumer<long[]> taker) throws IOException {
    for (lists.rewind(); lists.next(list); ) {
      byte[] bytes = values.start(list);
      for (int size; (size = values.next()) > 0; ) {
        taker.accept(batch, nextWords(bytes, keepCandidates(bytes, size)));
      }
    }
  }

  /** Keeps the values that start as has been found. */
  private int keepCandidates(byte[] bytes, int size) {
    int left = size;
    for (int at = sharedBytes; at < found.length(); at += Long.BYTES) {
      long sought = found.wordAt(at);
      long compared = EightBytes.firstBytes(found.length() - at);
      int kept = 0;
      for (int index = 0; index < left; index++) {
        if ((wordOf(bytes, index, at) & compared) == sought) {
          values.from[kept] = values.from[index];
          values.to[kept++] = values.to[index];
        }
      }
      left = kept;
    }
    return left;
  }

  /** Fills the batch with the values' next eight bytes, as numbers in their order. */
  private int nextWords(byte[] bytes, int size) {
    int depth = found.length();
    for (int index = 0; index < size; index++) {
      batch[index] = Long.reverseBytes(wordOf(bytes, index, depth)) ^ Long.MIN_VALUE;
    }
    return size;
  }

  private long wordOf(byte[] bytes, int index, int depth) {
    return EightBytes.word(bytes, values.from[index] + depth, values.to[index]);
  }

  private void hold(long[] words, int size) {
    if (heldCount + size > held.length) {
      held = Arrays.copyOf(held, Math.min(mostHeld, 4 * held.length));
    }
    System.arraycopy(words, 0, held, heldCount, size);
    heldCount += size;
  }

  private static void tally(long[] words, int size, long[] counts) {
    for (int index = 0; index < size; index++) {
      counts[(int) ((words[index] ^ Long.MIN_VALUE) >>> (Long.SIZE - Byte.SIZE * COUNTED_BYTES))]++;
    }
  }
}
