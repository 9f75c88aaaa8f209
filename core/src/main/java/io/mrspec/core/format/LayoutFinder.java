package io.mrspec.core.format;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out a file's separator, title and columns from its head. */
final class LayoutFinder {
  private final Head head;
  private final Wanted wanted;
  private final Optional<Separator> given;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Layout> layouts = new ArrayList<>();

  LayoutFinder(Head head, Wanted wanted) {
    this.head = head;
    this.wanted = wanted;
    this.given = wanted.options().givenSeparator().or(head::declaredSeparator);
  }

  /**
   * The layout, or none for a file that is blank or a header alone.
   *
   * @param listener hears of a header alone
   * @throws BadInputException if the file has other text and no record, or two readings
   */
  Optional<Layout> find(InputListener listener) throws IOException {
    SeparatorChoice choice = new SeparatorChoice(head, wanted);
    Layout best = null;
    Sample otherTable = null;
    for (Separator separator : given.map(List::of).orElse(Separator.USUAL)) {
      if (given.isEmpty() && !separator.isWhiteSpace() && !head.holds(separator)) {
        continue;
      }
      Sample sample = new Sample(head, separator);
      if (sample.rows().isEmpty()) {
        head.reportBlank(listener);
        return Optional.empty();
      }
      Layout layout = layoutOf(sample).orElse(null);
      if (otherTable != null && !startsBelow(layout, otherTable)) {
        continue;
      }
      if (layout != null && given.isEmpty() && choice.missesHeader(layout)) {
        continue;
      }
      samples.add(layout == null ? sample : layout.sample());
      if (layout == null) {
        otherTable = layouts.isEmpty() && hasOtherColumns(sample) ? sample : null;
        continue;
      }
      layouts.add(layout);
      // One line more does not count: between spaces, the title "Report 2024" reads too.
      if (layout.readsAnyRow() && (best == null || layout.score() > best.score() + 1)) {
        best = layout;
      }
      if (best != null && best.score() + 1 >= best.sample().rows().size()) {
        break;
      }
    }
    if (best != null) {
      return Optional.of(given.isEmpty() ? choice.settleCommas(best) : best);
    }
    if (otherTable != null) {
      throw noRecord(otherTable);
    }
    return withoutGoodRow(listener);
  }

  private Optional<Layout> layoutOf(Sample sample) {
    Optional<Layout> fromTop = sample.bestLayout(wanted);
    return fromTop.isPresent() && fromTop.get().readsEveryRow()
        ? fromTop
        : Preamble.layoutBelow(sample, wanted, fromTop).or(() -> fromTop);
  }

  /** What looked like a table of other columns is a preamble, if the wanted header follows it. */
  private static boolean startsBelow(@Nullable Layout layout, Sample otherTable) {
    return layout != null
        && layout.columns().hasNamedHeader()
        && layout.columns().headerLine() > otherTable.rows().get(otherTable.likelyRecord()).line();
  }

  /** Whether it is plainly a table, with a header, but lacks the columns that are wanted. */
  private boolean hasOtherColumns(Sample sample) {
    int record = sample.likelyRecord();
    Columns columns = sample.columnsAt(record, wanted);
    try {
      wanted.bind(columns);
      return false;
    } catch (BadRowException e) {
      return columns.hasHeader() && columns.count() > 1 && sample.rows().get(record).hasNumber();
    }
  }

  /** Goes by the separator that divides the lines, so that errors speak of the cells people see. */
  private Optional<Layout> withoutGoodRow(InputListener listener) throws IOException {
    Optional<Sample> divided = samples.stream().filter(Sample::isDivided).findFirst();
    Sample sample =
        divided.isPresent()
            ? divided.get()
            : samples.isEmpty()
                ? new Sample(head, Separator.WHITE_SPACE)
                : samples.get(samples.size() - 1);
    Optional<Layout> layout = layouts.stream().filter(each -> each.sample() == sample).findFirst();
    if (layout.isPresent() && head.firstInvalid().isEmpty()) {
      return layout;
    }
    if (sample.isHeaderAlone() && head.isWholeFile()) {
      HeadRow header = sample.rows().get(sample.rows().size() - 1);
      String reason = "the file has no record: this line is a header alone, or " + whyNot(sample);
      listener.failIfNoRecords(String.valueOf(header.failure(head.name(), reason).getMessage()));
      listener.note(
          head.name()
              + ": skipped a file with a header and no record: "
              + Cells.shown(header.text()));
      return Optional.empty();
    }
    throw noRecord(sample);
  }

  private BadInputException noRecord(Sample sample) {
    if (head.firstInvalid().isPresent()) {
      return head.firstInvalid().get().toException();
    }
    HeadRow row = sample.rows().get(sample.likelyRecord());
    return row.failure(head.name(), "found no record: " + whyNot(sample) + skipHint(sample, row));
  }

  private String skipHint(Sample sample, HeadRow record) {
    List<HeadRow> headers = Preamble.headersIn(sample, wanted.headerNames());
    if (!headers.isEmpty() && headers.get(0).line() > record.line()) {
      long line = headers.get(0).line();
      return "; if the table starts at line " + line + ", give -p skip=" + (line - 1);
    }
    return sample.hasLongTitle() ? "; skip a title of over ten lines with -p skip=N" : "";
  }

  private String whyNot(Sample sample) {
    int record = sample.likelyRecord();
    HeadRow row = sample.rows().get(record);
    Columns columns = sample.columnsAt(record, wanted);
    try {
      RowFiller filler = wanted.bind(columns);
      Optional<BadRowException> refusal = Layout.refusalOf(row, columns.shape(), filler);
      return refusal.map(BadRowException::reason).orElse("no cell starts like a number or a date");
    } catch (BadRowException e) {
      return row.fault().orElse(e.reason());
    }
  }
}
