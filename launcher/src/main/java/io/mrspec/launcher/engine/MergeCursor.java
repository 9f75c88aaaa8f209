package io.mrspec.launcher.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted cursors with a tree of losers. Each cursor's key is prepared once, as a prefix or
 * as an object, and the comparator is called only where those do not decide. A prefix is two
 * numbers from zero on, so that a subtraction compares it:
 *
 * <pre>[high: 63 bits][low: 63 bits] = [15 sort bytes, zero-padded][length, 16 at most: 6 bits]
 * </pre>
 */
final class MergeCursor extends RecordCursor {
  private static final int PREFIX_BYTES = 15;
  private static final int LENGTH_BITS = 6;

  /** The length of a prefix that more bytes follow, so that it can't settle a tie. */
  private static final long CONTINUES = PREFIX_BYTES + 1;

  /** With the greatest high part, a low part past any key's. */
  private static final long ENDED = Long.MAX_VALUE & ~CONTINUES;

  /** A node is {@code [high][low][cursor]} of the loser there. */
  private static final int NODE_WORDS = 4;

  private final RecordCursor[] cursors;
  private final KeyOrder order;
  private final @Nullable SortBytesComparator asBytes;
  private final Bytes[] sortBytes;
  private final Writable[] keys;
  private final Decoder decoder = new Decoder();
  private final long[] nodes;

  // The contender on its way up the tree, and then the winner.
  private long high;
  private long low;
  private int winner = -1;

  MergeCursor(List<RecordCursor> sorted, KeyOrder order) {
    this.cursors = sorted.toArray(RecordCursor[]::new);
    this.order = order;
    asBytes = order.sortBytes();
    sortBytes = new Bytes[cursors.length];
    Arrays.setAll(sortBytes, unused -> new Bytes());
    keys = new Writable[order.deserializes() ? cursors.length : 0];
    Arrays.setAll(keys, unused -> order.newKey());
    nodes = new long[cursors.length * NODE_WORDS];
  }

  @Override
  boolean next() throws IOException {
    if (winner >= 0) {
      advance(winner);
      replay((winner + cursors.length) >>> 1, 0);
    } else if (cursors.length > 0) {
      build(1);
    } else {
      return false;
    }
    moveTo(cursors[winner]);
    return low != ENDED;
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
    nodes[node * NODE_WORDS] = high;
    nodes[node * NODE_WORDS + 1] = low;
    nodes[node * NODE_WORDS + 2] = winner;
    build(2 * node);
    replay(node, node >>> 1);
  }

  /** Plays the contender against the losers from a node up to one above it. */
  private void replay(int first, int above) {
    long[] tree = nodes;
    long bestHigh = high;
    long bestLow = low;
    long best = winner;
    for (int node = first; node > above; node >>>= 1) {
      int at = node * NODE_WORDS;
      long rivalHigh = tree[at];
      long rivalLow = tree[at + 1];
      long rival = tree[at + 2];
      long rivalWins = (rivalHigh - bestHigh + ((rivalLow - bestLow) >> 63)) >> 63;
      if (((rivalHigh ^ bestHigh) | (rivalLow ^ bestLow) | (~bestLow & CONTINUES)) == 0) {
        rivalWins = compareFully((int) rival, (int) best) >> 31;
      }
      // Swaps without a branch: who wins is a coin toss.
      long highs = (rivalHigh ^ bestHigh) & rivalWins;
      long lows = (rivalLow ^ bestLow) & rivalWins;
      long both = (rival ^ best) & rivalWins;
      tree[at] = rivalHigh ^ highs;
      tree[at + 1] = rivalLow ^ lows;
      tree[at + 2] = rival ^ both;
      bestHigh ^= highs;
      bestLow ^= lows;
      best ^= both;
    }
    low = bestLow;
    high = bestHigh;
    winner = (int) best;
  }

  private int compareFully(int a, int b) {
    if (asBytes != null) {
      return sortBytes[a].compare(sortBytes[b]);
    }
    return keys.length > 0
        ? order.compareObjects(keys[a], keys[b])
        : order.compare(cursors[a], cursors[b]);
  }

  /** Makes a cursor's next record the contender. */
  private void advance(int index) throws IOException {
    RecordCursor cursor = cursors[index];
    winner = index;
    if (!cursor.next()) {
      high = Long.MAX_VALUE;
      low = ENDED;
    } else if (asBytes != null) {
      asBytes.sortBytes(cursor.bytes, cursor.keyFrom, cursor.keyTo, sortBytes[index]);
      takePrefix(sortBytes[index]);
    } else {
      high = 0;
      low = CONTINUES;
      if (keys.length > 0) {
        decoder.read(keys[index], cursor.bytes, cursor.keyFrom, cursor.keyTo);
      }
    }
  }

  private void takePrefix(Bytes key) {
    long head = Long.reverseBytes(key.wordAt(0));
    long tail = Long.reverseBytes(key.wordAt(Long.BYTES));
    high = head >>> 1;
    low =
        (head & 1) << 62
            | (tail >>> Byte.SIZE) << LENGTH_BITS
            | Math.min(key.length(), PREFIX_BYTES + 1);
  }
}
