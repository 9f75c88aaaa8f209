package io.mrspec.core.table;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.InputListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out a file's separator, title and columns from its head. */
final class LayoutFinder<P extends RowParser> {
  /** The line by which Excel declares a separator. */
  private static final String DECLARATION = "sep=";

  private final Head head;
  private final Schema<P> schema;
  private final Optional<Separator> given;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Layout<P>> layouts = new ArrayList<>();

  LayoutFinder(Head head, TableOptions options, Schema<P> schema) {
    this.head = head;
    this.schema = schema;
    this.given = options.separator().isPresent() ? options.separator() : declaredIn(head);
  }

  /**
   * The layout, or none for a file that is blank or a header alone.
   *
   * @param listener hears of a header alone
   * @throws BadInputException if the file has other text and no record, or two readings
   */
  Optional<Layout<P>> find(InputListener listener) throws IOException {
    Layout<P> best = null;
    for (Separator separator : given.map(List::of).orElse(Separator.USUAL)) {
      if (given.isEmpty() && !separator.isWhiteSpace() && !head.holds(separator)) {
        continue;
      }
      Sample sample = new Sample(head, separator);
      if (sample.rows().isEmpty()) {
        return blank(listener);
      }
      samples.add(sample);
      Optional<Layout<P>> layout = sample.bestLayout(schema);
      layout.ifPresent(layouts::add);
      if (layout.isPresent() && layout.get().readsAnyRow()) {
        // One line more does not count: between spaces, the title "Report 2024" reads too.
        best = best == null || layout.get().score() > best.score() + 1 ? layout.get() : best;
      } else if (layouts.isEmpty() && hasOtherColumns(sample)) {
        throw noRecord(sample);
      }
      if (best != null && best.score() + 1 >= sample.rows().size()) {
        break;
      }
    }
    return best == null ? withoutGoodRow(listener) : Optional.of(settleCommas(best));
  }

  private static Optional<Separator> declaredIn(Head head) {
    String line = head.firstLine().replace("\"", "");
    boolean declares = line.regionMatches(true, 0, DECLARATION, 0, DECLARATION.length());
    return declares ? Separator.named(line.substring(DECLARATION.length())) : Optional.empty();
  }

  private Optional<Layout<P>> blank(InputListener listener) throws BadInputException {
    if (!head.isWholeFile()) {
      throw new BadInputException(
          head.name()
              + ":1: the file's first thousand lines hold no cell; skip them with -p skip=N");
    }
    if (head.skip() > 0) {
      listener.failIfNoRecords(
          head.name() + ": no record follows the " + head.skip() + " lines that -p skip= skips");
    }
    return Optional.empty();
  }

  /** Whether it is plainly a table, with a header, but lacks the columns that are wanted. */
  private boolean hasOtherColumns(Sample sample) {
    int record = sample.likelyRecord();
    Columns columns = sample.columnsAt(record, schema);
    try {
      schema.bind(columns);
      return false;
    } catch (BadRowException e) {
      return columns.hasHeader() && columns.count() > 1 && sample.rows().get(record).hasNumber();
    }
  }

  /** Goes by the separator that divides the lines, so that errors speak of the cells people see. */
  private Optional<Layout<P>> withoutGoodRow(InputListener listener) throws IOException {
    Sample sample =
        samples.stream()
            .filter(Sample::isDivided)
            .findFirst()
            .orElse(samples.get(samples.size() - 1));
    Optional<Layout<P>> layout =
        layouts.stream().filter(each -> each.sample() == sample).findFirst();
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
    String hint = sample.hasLongTitle() ? "; skip a title of over ten lines with -p skip=N" : "";
    return row.failure(head.name(), "found no record: " + whyNot(sample) + hint);
  }

  private String whyNot(Sample sample) {
    int record = sample.likelyRecord();
    HeadRow row = sample.rows().get(record);
    Columns columns = sample.columnsAt(record, schema);
    try {
      Optional<BadRowException> refusal = Layout.refusalOf(row, columns, schema.bind(columns));
      return refusal.map(BadRowException::reason).orElse("no cell starts like a number or a date");
    } catch (BadRowException e) {
      return row.fault().orElse(e.reason());
    }
  }

  /** Where every comma stands between digits, it may be part of a number and no separator. */
  private Layout<P> settleCommas(Layout<P> best) throws IOException {
    boolean byCommas = given.isEmpty() && best.sample().separator().equals(Separator.COMMA);
    if (!byCommas || !best.records().stream().allMatch(row -> hasOnlyDigitCommas(row.text()))) {
      return best;
    }
    Optional<Layout<P>> spaced = new Sample(head, Separator.WHITE_SPACE).bestLayout(schema);
    if (spaced.isPresent() && spaced.get().score() > best.score()) {
      return spaced.get();
    }
    boolean spacesRead =
        spaced.isPresent() && spaced.get().readsAnyRow() && spaced.get().score() == best.score();
    // A header with commas between its names settles it.
    if (!best.columns().hasHeader() && (spacesRead || othersDivide(best))) {
      throw best.records()
          .get(0)
          .failure(
              head.name(),
              "a comma between digits could separate cells or be part of a number; say what separates cells, as in -p separator=space or -p separator=comma");
    }
    return best;
  }

  /** Whether a separator that is preferred to the comma stands in every record. */
  private boolean othersDivide(Layout<P> byCommas) {
    for (Separator other : Separator.USUAL.subList(0, Separator.USUAL.indexOf(Separator.COMMA))) {
      if (byCommas.records().stream().allMatch(row -> row.text().indexOf(other.character()) >= 0)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOnlyDigitCommas(String line) {
    for (int at = line.indexOf(','); at >= 0; at = line.indexOf(',', at + 1)) {
      boolean isInside = at > 0 && at + 1 < line.length();
      if (!isInside
          || !Character.isDigit(line.charAt(at - 1))
          || !Character.isDigit(line.charAt(at + 1))) {
        return false;
      }
    }
    return true;
  }
}
