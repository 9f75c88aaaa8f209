package io.mrspec.core.format;

import io.mrspec.core.internal.bytes.EightBytes;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Knows a table's header and titles where they recur, as after {@code cat}, though they may read.
 */
final class Recurrences {
  private static final int HASH_BITS = 12;
  private static final long SMALL_LETTERS = EightBytes.repeat('a' - 'A');

  private final Place first = new Place("", 1, "");

  /** Any word may then be a value, so only the file's own header recurs, letter for letter. */
  private final boolean isOneColumn;

  private final boolean isHeaderQuoted;
  private final List<String> header;
  private final Set<String> names;
  private final Set<List<String>> lines = new HashSet<>();
  private final boolean[] suspects = new boolean[1 << HASH_BITS];
  private List<String> totals = List.of();
  private boolean hasTitleLikeRecord;

  Recurrences(Top top) {
    isOneColumn = top.cells().size() == 1;
    isHeaderQuoted = top.header().filter(row -> row.cells().startsWithQuote(0)).isPresent();
    header = filled(top.cells());
    names = new HashSet<>(header);
    if (!isOneColumn) {
      lines.add(header);
    }
    top.cells().forEach(this::suspect);
    top.header().ifPresent(this::add);
    for (HeadRow title : top.titles()) {
      boolean isLikeRecord =
          title.hasNumber()
              && top.fits(title.cells())
              && top.body().isSpannedBy(title)
              && top.body().couldHold(title);
      hasTitleLikeRecord |= isLikeRecord;
      if (!isLikeRecord) {
        add(title);
      }
    }
  }

  /** That row, which is known in the same way, is a bad record. */
  void refuseAsTotals(Line row) {
    totals = filled(row.texts());
    suspect(row.text(0));
  }

  /** Whether the header is all that it looks for. */
  boolean isHeaderAlone() {
    return lines.size() <= 1 && totals.isEmpty();
  }

  /** Leaves the rows whose first cell may be that of such a line. */
  void leaveSuspects(RawRows rows, int[] from, int[] to) {
    rows.texts(first, from, to);
    byte[] bytes = rows.bytes();
    for (int row = 0, size = rows.size(); row < size; row++) {
      if (suspects[hash(bytes, from[row], to[row])]) {
        rows.leave(row);
      }
    }
  }

  /**
   * Whether the line repeats one of them.
   *
   * @throws BadRowException if it is a header under which the rows would be misread
   */
  boolean skips(Line line) {
    Bytes start = line.utf8(0);
    if (!suspects[hash(start.array(), start.from(), start.to())]) {
      return false;
    }
    List<String> cells = filled(line.texts());
    if (!totals.isEmpty() && cells.equals(totals)) {
      throw new BadRowException(Totals.REFUSAL);
    }
    // That is how a record is written that would pass for the header.
    if (!isHeaderQuoted && line.hasQuotesOnlyFirst() && names.containsAll(cells)) {
      return false;
    }
    if (cells.equals(header) && hasTitleLikeRecord) {
      throw new BadRowException(
          "the header recurs, and the lines above it could pass for records; give the files one by one");
    }
    if (lines.contains(cells)) {
      return true;
    }
    if (cells.size() > 1 && names.equals(new HashSet<>(cells))) {
      throw new BadRowException(
          "the header recurs with its columns in another order; give the files one by one");
    }
    return false;
  }

  private void add(HeadRow row) {
    lines.add(filled(row.cells().texts()));
    suspect(row.cells().text(0));
  }

  private void suspect(String cell) {
    Bytes text = new Bytes().append(cell);
    suspects[hash(text.reserve(Cells.PADDING), 0, text.length())] = true;
  }

  private List<String> filled(List<String> cells) {
    List<String> folded =
        new ArrayList<>(isOneColumn ? cells : cells.stream().map(Names::fold).toList());
    while (!folded.isEmpty() && folded.get(folded.size() - 1).isEmpty()) {
      folded.remove(folded.size() - 1);
    }
    return folded;
  }

  private static int hash(byte[] bytes, int from, int to) {
    long word = (EightBytes.word(bytes, from) | SMALL_LETTERS) & EightBytes.firstBytes(to - from);
    return (int) (((word + to - from) * 0x9E3779B97F4A7C15L) >>> -HASH_BITS);
  }
}
