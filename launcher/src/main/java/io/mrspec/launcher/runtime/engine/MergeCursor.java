package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted cursors with a tree of losers. Each cursor's key is prepared once, as a prefix or
 * as an object, and the comparator is called only where those do not decide. A prefix is two
 * numbers from zero on, so that a subtraction compares it:
 *
 * <pre>
 * [high: 63 bits][low: 63 bits] = [14 sort bytes, zero-padded][length, 15 at most: 4 bits][cursor: 10 bits]
 * </pre>
 */
final class MergeCursor extends RecordCursor {
  private static final int CURSOR_BITS = 10;
  static final int MAX_CURSORS = 1 << CURSOR_BITS;

  private static final int PREFIX_BYTES = 14;
  private static final int LENGTH_BITS = 4;

  /** The length of a prefix that more bytes follow, so that it can't settle a tie. */
  private static final long CONTINUES = (PREFIX_BYTES + 1L) << CURSOR_BITS;

  private static final long CURSOR = MAX_CURSORS - 1;

  /**
   * A prefix past any key's. A key of 15 bytes FF has it too, and {@link #ended} tells the two
   * apart.
   */
  private static final long LAST = Long.MAX_VALUE;

  private final RecordCursor[] cursors;
  private final KeyOrder order;
  private final @Nullable SortBytesComparator asBytes;
  private final Bytes[] sortBytes;
  private final KeyObjects keys;
  private final Bytes largeRecord = new Bytes();
  private final boolean[] ended;

  /** For each cursor, the 63 bits after its prefix, which settle most ties. */
  private final long[] nextBytes;

  /** The two parts of each inner node's loser. */
  private final long[] nodes;

  // The contender on its way up the tree, and then the winner.
  private long high;
  private long low = -1;

  MergeCursor(List<RecordCursor> sorted, KeyOrder order) {
    this.cursors = sorted.toArray(RecordCursor[]::new);
    this.order = order;
    asBytes = order.sortBytes();
    sortBytes = new Bytes[cursors.length];
    Arrays.setAll(sortBytes, unused -> new Bytes());
    keys = new KeyObjects(order, cursors.length);
    nextBytes = new long[cursors.length];
    ended = new boolean[cursors.length];
    nodes = new long[2 * cursors.length];
  }

  @Override
  boolean next() throws IOException {
    if (low >= 0) {
      int winner = (int) (low & CURSOR);
      advance(winner);
      replay((winner + cursors.length) >>> 1, 0);
    } else if (cursors.length > 0) {
      build(1);
    } else {
      return false;
    }
    RecordCursor least = cursors[(int) (low & CURSOR)];
    least.readValue(largeRecord);
    moveTo(least);
    return !ended[(int) (low & CURSOR)];
  }

  /**
   * Leaves the subtree's winner as the contender. Node n has the children 2n and 2n + 1, and the
   * leaves follow the inner nodes.
   */
  private void build(int node) throws IOException {
    if (node >= cursors.length) {
      advance(node - cursors.length);
      return;
    }
    build(2 * node + 1);
    nodes[2 * node] = high;
    nodes[2 * node + 1] = low;
    build(2 * node);
    replay(node, node >>> 1);
  }

  /** Plays the contender against the losers from a node up to one above it. */
  private void replay(int first, int above) {
    long[] tree = nodes;
    long bestHigh = high;
    long bestLow = low;
    for (int node = first; node > above; node >>>= 1) {
      long rivalHigh = tree[2 * node];
      long rivalLow = tree[2 * node + 1];
      long rivalWins = (rivalHigh - bestHigh + ((rivalLow - bestLow) >> 63)) >> 63;
      long highs = rivalHigh ^ bestHigh;
      long lows = rivalLow ^ bestLow;
      if ((highs | lows >>> CURSOR_BITS) == 0 && (bestLow & CONTINUES) == CONTINUES) {
        rivalWins = precedes((int) (rivalLow & CURSOR), (int) (bestLow & CURSOR));
      }
      // Swaps without a branch: who wins is a coin toss.
      tree[2 * node] = rivalHigh ^ (highs & rivalWins);
      tree[2 * node + 1] = rivalLow ^ (lows & rivalWins);
      bestHigh ^= highs & rivalWins;
      bestLow ^= lows & rivalWins;
    }
    high = bestHigh;
    low = bestLow;
  }

  /** -1 if the first cursor's key is the less of two whose prefixes tie, else 0. */
  private long precedes(int a, int b) {
    long difference = nextBytes[a] - nextBytes[b];
    if (difference != 0) {
      return difference >> 63;
    }
    // Equal keys keep the cursors' order, so that it does not matter where memory ran out.
    int sign = compareFully(a, b);
    return (sign != 0 ? sign : a - b) >> 31;
  }

  private int compareFully(int a, int b) {
    if (ended[a] || ended[b]) {
      return Boolean.compare(ended[a], ended[b]);
    }
    if (asBytes != null) {
      return sortBytes[a].compare(sortBytes[b]);
    }
    return keys.areHeld() ? keys.compare(a, b) : order.compare(cursors[a], cursors[b]);
  }

  /** Makes a cursor's next record the contender. */
  private void advance(int index) throws IOException {
    RecordCursor cursor = cursors[index];
    if (!cursor.nextKey()) {
      ended[index] = true;
      nextBytes[index] = LAST;
      high = LAST;
      low = (LAST & ~CURSOR) | index;
    } else if (asBytes != null) {
      asBytes.sortBytes(cursor.bytes, cursor.keyFrom, cursor.keyTo, sortBytes[index]);
      takePrefix(sortBytes[index], index);
    } else {
      high = 0;
      low = CONTINUES | index;
      keys.read(index, cursor.bytes, cursor.keyFrom, cursor.keyTo);
    }
  }

  private void takePrefix(Bytes key, int index) {
    long head = Long.reverseBytes(key.wordAt(0));
    long tail = Long.reverseBytes(key.wordAt(Long.BYTES));
    high = head >>> 1;
    long lastBytes = (head & 1) << 48 | tail >>> 16;
    low =
        (lastBytes << LENGTH_BITS | Math.min(key.length(), PREFIX_BYTES + 1)) << CURSOR_BITS
            | index;
    nextBytes[index] = Long.reverseBytes(key.wordAt(PREFIX_BYTES)) >>> 1;
  }
}
