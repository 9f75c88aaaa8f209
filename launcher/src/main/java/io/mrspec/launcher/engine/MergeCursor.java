package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted cursors with a tree of losers. Each cursor's key is prepared once, as two {@link
 * Digits} or as an object, and the comparator is called only where those do not decide.
 */
final class MergeCursor extends RecordCursor {
  /** No digit is this large, since its last byte is at most 8. */
  private static final long ENDED = Long.MAX_VALUE;

  /** The digit of every key when the order has no sort bytes: it decides nothing. */
  private static final long UNKNOWN = Digits.BYTES + 1;

  private final RecordCursor[] cursors;
  private final KeyOrder order;
  private final @Nullable SortBytesComparator asBytes;
  private final Bytes[] sortBytes;
  private final long[] firstDigits;
  private final long[] secondDigits;
  private final Writable[] keys;
  private final Decoder decoder = new Decoder();
  private final int[] losers;
  private int winner = -1;

  MergeCursor(List<RecordCursor> sorted, KeyOrder order) {
    this.cursors = sorted.toArray(RecordCursor[]::new);
    this.order = order;
    asBytes = order.sortBytes();
    sortBytes = new Bytes[cursors.length];
    Arrays.setAll(sortBytes, unused -> new Bytes());
    firstDigits = new long[cursors.length];
    secondDigits = new long[cursors.length];
    keys = new Writable[order.deserializes() ? cursors.length : 0];
    Arrays.setAll(keys, unused -> order.newKey());
    losers = new int[cursors.length];
  }

  @Override
  boolean next() throws IOException {
    if (winner >= 0) {
      advance(winner);
      winner = replay(winner);
    } else if (cursors.length > 0) {
      winner = build(1);
    } else {
      return false;
    }
    moveTo(cursors[winner]);
    return firstDigits[winner] != ENDED;
  }

  /** Node n has the children 2n and 2n + 1, and the leaves follow the inner nodes. */
  private int build(int node) throws IOException {
    if (node >= cursors.length) {
      advance(node - cursors.length);
      return node - cursors.length;
    }
    int left = build(2 * node);
    int right = build(2 * node + 1);
    boolean rightWins = precedes(right, left) != 0;
    losers[node] = rightWins ? left : right;
    return rightWins ? right : left;
  }

  private int replay(int changed) {
    int best = changed;
    for (int node = (changed + cursors.length) >>> 1; node > 0; node >>>= 1) {
      int rival = losers[node];
      // Swaps without a branch: who wins is a coin toss.
      int swap = (best ^ rival) & -precedes(rival, best);
      losers[node] = rival ^ swap;
      best ^= swap;
    }
    return best;
  }

  /** 1 if the first cursor's key is less than the second's, else 0. */
  private int precedes(int a, int b) {
    long first = firstDigits[a] ^ firstDigits[b];
    long second = secondDigits[a] ^ secondDigits[b];
    if ((first | second | (~secondDigits[a] & UNKNOWN)) == 0) {
      return compareFully(a, b) >>> 31;
    }
    long firstsDiffer = (first | -first) >> 63;
    long x = (firstDigits[a] & firstsDiffer) | (secondDigits[a] & ~firstsDiffer);
    long y = (firstDigits[b] & firstsDiffer) | (secondDigits[b] & ~firstsDiffer);
    long difference = x - y;
    return (int) ((difference ^ ((x ^ y) & (difference ^ x))) >>> 63);
  }

  private int compareFully(int a, int b) {
    if (asBytes != null) {
      return sortBytes[a].compare(sortBytes[b]);
    }
    return keys.length > 0
        ? order.compareObjects(keys[a], keys[b])
        : order.compare(cursors[a], cursors[b]);
  }

  private void advance(int index) throws IOException {
    RecordCursor cursor = cursors[index];
    if (!cursor.next()) {
      firstDigits[index] = ENDED;
      secondDigits[index] = 0;
    } else if (asBytes != null) {
      Bytes key = sortBytes[index];
      asBytes.sortBytes(cursor.bytes, cursor.keyFrom, cursor.keyTo, key);
      firstDigits[index] = Digits.at(key, 0);
      secondDigits[index] = Digits.at(key, Digits.BYTES);
    } else {
      secondDigits[index] = UNKNOWN;
      if (keys.length > 0) {
        decoder.read(keys[index], cursor.bytes, cursor.keyFrom, cursor.keyTo);
      }
    }
  }
}
