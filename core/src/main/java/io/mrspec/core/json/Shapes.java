package io.mrspec.core.json;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.lines.RecordBatch;
import io.mrspec.core.lines.RecordSyntax;
import io.mrspec.core.row.Column;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fast way to read JSON. Records differ in their scalars, while the text between those recurs.
 * Each such text that Jackson has accepted is kept as a <em>step</em> from one member to the next,
 * and a record that is a chain of steps and scalars needs no parser. A member stands for all the
 * brackets that are open at it, so any chain is valid JSON.
 *
 * <pre>
 * {"id":7,"user":{"name":"ann"}}
 * └step┘ └─────step─────┘     └┘ the last step leads to no member
 * </pre>
 */
final class Shapes {
  private static final int MOST_STEPS = 24;
  private static final int LONGEST_STEP = 1 << 10;

  /** Some text, and the member whose value follows it. */
  static final class Step {
    private final byte[] text;
    private final @Nullable Member next;
    private final long first;
    private final long firstMask;
    private final long second;
    private final long secondMask;

    Step(byte[] text, @Nullable Member next) {
      this.text = text;
      this.next = next;
      first = EightBytes.word(text, 0, text.length);
      firstMask = EightBytes.firstBytes(text.length);
      second = EightBytes.word(text, Long.BYTES, text.length);
      secondMask = EightBytes.firstBytes(text.length - Long.BYTES);
    }

    boolean standsAt(byte[] bytes, int at, int limit) {
      long differences =
          ((EightBytes.word(bytes, at) ^ first) & firstMask)
              | ((EightBytes.word(bytes, at + Long.BYTES) ^ second) & secondMask);
      return differences == 0
          && text.length <= limit - at
          && (text.length <= 2 * Long.BYTES
              || Arrays.equals(bytes, at, at + text.length, text, 0, text.length));
    }
  }

  private final Member root;
  private final boolean[] isText;
  private final boolean[] isNumber;
  private final boolean stringsHavePoints;

  /** For each slot, the last record that had it. */
  private final long[] seen;

  private long record;

  Shapes(Member root, List<Column> wanted, boolean stringsHavePoints) {
    this.root = root;
    this.stringsHavePoints = stringsHavePoints;
    seen = new long[wanted.size()];
    isText = new boolean[wanted.size()];
    isNumber = new boolean[wanted.size()];
    for (int slot = 0; slot < seen.length; slot++) {
      Column.Type type = wanted.get(slot).type();
      isText[slot] = type == Column.Type.TEXT;
      isNumber[slot] = type == Column.Type.NUMBER || type == Column.Type.FLOAT;
    }
  }

  /** Keeps the text {@code [from, to)} as a step from one member to another, or to the end. */
  static void learn(Member last, byte[] bytes, int from, int to, @Nullable Member next) {
    if (last.steps.length == MOST_STEPS || to - from > LONGEST_STEP) {
      return;
    }
    for (Step step : last.steps) {
      if (Arrays.equals(bytes, from, to, step.text, 0, step.text.length)) {
        return;
      }
    }
    last.steps = Arrays.copyOf(last.steps, last.steps.length + 1);
    last.steps[last.steps.length - 1] = new Step(Arrays.copyOfRange(bytes, from, to), next);
  }

  /** As {@link RecordSyntax#find}. */
  int follow(byte[] bytes, int from, int limit, RecordBatch batch) {
    record++;
    Step[] steps = root.steps;
    int at = from;
    for (int index = 0; index < steps.length; ) {
      Step step = steps[index++];
      if (step.standsAt(bytes, at, limit)) {
        int start = at + step.text.length;
        Member member = step.next;
        if (member == null) {
          return start;
        }
        int end = Scalars.end(bytes, start, limit);
        if (end != Scalars.NONE) {
          if (member.slot != Member.UNWANTED && !take(member.slot, bytes, start, end, batch)) {
            return RecordSyntax.ODD;
          }
          steps = member.steps;
          index = 0;
          at = end;
        }
      }
    }
    return RecordSyntax.ODD;
  }

  private boolean take(int slot, byte[] bytes, int from, int to, RecordBatch batch) {
    boolean isNull = bytes[from] == 'n';
    if (slot == Member.UNKNOWN) {
      return isNull;
    }
    if (seen[slot] == record) {
      return false;
    }
    seen[slot] = record;
    if (bytes[from] != '"') {
      batch.found(slot, from, isNull ? from : to);
      return true;
    }
    batch.found(slot, from + 1, to - 1);
    if (to == from + 2) {
      // An empty text is not missing, which a place can't say.
      return !isText[slot];
    }
    return isNumber[slot]
        ? stringsHavePoints && Scalars.numberEnd(bytes, from + 1, to) == to - 1
        : Scalars.plainEnd(bytes, from + 1, to) == to - 1;
  }
}
