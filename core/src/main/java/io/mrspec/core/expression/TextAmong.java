package io.mrspec.core.expression;

import io.mrspec.core.internal.batch.Packed;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Tests texts against a few constants, none of them empty. */
final class TextAmong implements Operation.Kernel {
  /** With more, a binary search is quicker. */
  private static final int MOST_CONSTANTS = 16;

  private final Texts texts;
  private final Bytes[] constants;
  private final long ifAmong;
  private final long[] results;
  private final Operation.Kernel general;
  private final Bytes text = new Bytes(0);
  private final long[] starts;
  private final int[] found;

  private TextAmong(Node node, List<String> constants, boolean isWanted, Operation.Kernel general) {
    texts = node.input(0).texts();
    this.constants = constants.stream().map(each -> new Bytes().append(each)).toArray(Bytes[]::new);
    ifAmong = Logic.of(isWanted);
    results = node.numbers().packed();
    this.general = general;
    found = node.newRows();
    starts = new long[found.length];
  }

  /** For a node that compares its first argument with the others, if they are such constants. */
  static Operation.Kernel orElse(Node node, boolean isWanted, Operation.Kernel general) {
    List<String> constants = new ArrayList<>();
    for (Expression other : node.expression().arguments().subList(1, node.arity())) {
      if (!(other.value() instanceof String constant)
          || constant.isEmpty()
          || constants.size() == MOST_CONSTANTS) {
        return general;
      }
      constants.add(constant);
    }
    return new TextAmong(node, constants, isWanted, general);
  }

  @Override
  public void run(int[] rows, int count) {
    if (texts.numbered() != null) {
      general.run(rows, count);
      return;
    }
    takeStarts(rows, count);
    for (Bytes constant : constants) {
      int foundCount = listLike(constant, rows, count);
      for (int at = 0; at < foundCount; at++) {
        if (constant.length() <= Long.BYTES || texts.get(found[at], text).sameAs(constant)) {
          results[found[at]] = ifAmong;
        }
      }
    }
  }

  /** Also takes each text to be none of the constants. */
  private void takeStarts(int[] rows, int count) {
    byte[] bytes = texts.bytes();
    long ifNot = ifAmong ^ Logic.TRUE ^ Logic.FALSE;
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      int from = texts.from[row];
      int to = texts.to[row];
      starts[at] = EightBytes.word(bytes, from, to);
      results[row] = from == to && texts.isMissing(row) ? Packed.MISSING : ifNot;
    }
  }

  /** Those with its first eight bytes and its length. No branch, which the rows would mislead. */
  private int listLike(Bytes constant, int[] rows, int count) {
    long start = constant.wordAt(0);
    int length = constant.length();
    int foundCount = 0;
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      long difference = (starts[at] ^ start) | (texts.to[row] - texts.from[row] - length);
      found[foundCount] = row;
      foundCount += (int) (~(difference | -difference) >>> 63);
    }
    return foundCount;
  }
}
