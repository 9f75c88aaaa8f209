package io.mrspec.core.format;

import io.mrspec.core.row.BadRowException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the row of totals under a sheet, with which every sum would be twice what it is. */
final class Totals {
  static final String REFUSAL =
      "this last row is the total of those above; remove it, or set it aside with --max-bad-records 1";

  private static final List<String> LABELS =
      List.of(
          "total",
          "totals",
          "grand total",
          "sum",
          "summe",
          "gesamt",
          "totale",
          "合计",
          "总计",
          "合計",
          "합계");

  private Totals() {}

  /**
   * The last row of a file that is all in its head, if its label and its arithmetic both say so.
   */
  static Optional<Line> in(Head head, Top top, DecimalMark mark) {
    String end = head.isWholeFile() ? head.end().toLowerCase(Locale.ROOT) : "";
    if (LABELS.stream().noneMatch(end::contains)) {
      return Optional.empty();
    }
    List<Line> rows = top.firstRecords();
    if (rows.size() < 3 || !isLabelled(rows.get(rows.size() - 1))) {
      return Optional.empty();
    }
    NumberReader reader = new NumberReader(mark, NumberReader.Kind.SMALL, () -> Habits.NONE);
    Line last = rows.get(rows.size() - 1);
    for (int index = 0; index < last.size(); index++) {
      BigDecimal total = numberIn(last, index, reader);
      BigDecimal sum = BigDecimal.ZERO;
      for (Line row : rows.subList(0, rows.size() - 1)) {
        sum = sum.add(numberIn(row, index, reader));
      }
      if (total.signum() != 0 && total.compareTo(sum) == 0) {
        return Optional.of(last);
      }
    }
    return Optional.empty();
  }

  private static boolean isLabelled(Line row) {
    String first = row.texts().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    return LABELS.contains(Names.fold(first.replace(":", "")));
  }

  private static BigDecimal numberIn(Line row, int index, NumberReader reader) {
    try {
      return index < row.size() && reader.tryRead(row.utf8(index))
          ? reader.value().toBigDecimal()
          : BigDecimal.ZERO;
    } catch (BadRowException e) {
      return BigDecimal.ZERO;
    }
  }
}
