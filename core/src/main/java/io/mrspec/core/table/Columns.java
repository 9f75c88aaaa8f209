package io.mrspec.core.table;

import io.mrspec.core.text.Counts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;

/**
 * The columns of one file, for a {@link Schema} to pick from. A column's <em>role</em> is what
 * messages call it, and the name of the option that chooses it.
 *
 * <p>How they are picked also says how far a row may differ from the table's width. A shifted cell
 * would be misread, so by default a row may have no more cells than the table has columns, and
 * where white space separates them, no fewer. Rows may be ragged if a column counts from the end;
 * or if no header spans them, and either the schema allows it or the user numbered every column of
 * a table that is not separated by commas.
 */
public final class Columns {
  private static final int MOST_LISTED = 40;

  private final Sample sample;
  private final int firstRecord;
  private final Optional<Header> header;
  private int width;
  private boolean countsFromEnd;
  private boolean hasDefault;
  private boolean allowsRagged;

  Columns(Sample sample, int firstRecord, int width, Optional<Header> header) {
    this.sample = sample;
    this.firstRecord = firstRecord;
    this.header = header;
    this.width = width;
    if (hasAlignedHeader()) {
      Header names = header.orElseThrow();
      this.width = Math.max(names.filledSize(), Math.min(names.names().size(), width));
    }
  }

  /**
   * Refuses a user's choice of a column that no file could have.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static void checkChoice(String role, String choice) {
    if (choice.isBlank() || numberIn(choice).equals(OptionalInt.of(0))) {
      throw new IllegalArgumentException(
          "option '"
              + role
              + "' must be a header's name or a column's number, from 1 or negative from the end, not '"
              + choice
              + "'");
    }
  }

  /** Those of a user's choices that are names, for {@link Schema#headerNames}. */
  public static List<String> namesAmong(List<String> choices) {
    return choices.stream().filter(choice -> numberIn(choice).isEmpty()).toList();
  }

  /** The table's width, less the columns at its end that are empty throughout the first rows. */
  public int count() {
    return width;
  }

  /** Whether a line above the first record looks like a header, whatever its names. */
  public boolean hasHeader() {
    return header.isPresent();
  }

  /** The column that the user chose, by number or by name. */
  public Column chosen(String role, String choice) throws BadRowException {
    OptionalInt number = numberIn(choice);
    if (number.isPresent()) {
      return column(role, number.getAsInt());
    }
    Optional<Column> named = named(role, List.of(choice));
    if (named.isEmpty()) {
      throw refusal("no header cell is named '" + choice + "'", role);
    }
    return named.get();
  }

  /** The column under the first of these names that the header has. */
  public Optional<Column> named(String role, List<String> names) throws BadRowException {
    for (String name : names) {
      List<Integer> found = hasAlignedHeader() ? header.orElseThrow().indexesOf(name) : List.of();
      if (found.size() > 1) {
        throw refusal(found.size() + " header cells are named '" + name + "'", role);
      }
      if (found.size() == 1) {
        return Optional.of(new Column(role, found.get(0) + 1, nameAt(found.get(0) + 1)));
      }
    }
    return Optional.empty();
  }

  /** The column that the user chose, or else the one under one of its usual names. */
  public Optional<Column> find(String role, Optional<String> choice, List<String> names)
      throws BadRowException {
    return choice.isPresent() ? Optional.of(chosen(role, choice.get())) : named(role, names);
  }

  /** The first column that is none of those taken. */
  public Column firstFree(String role, Collection<Column> taken) throws BadRowException {
    List<Integer> numbers = taken.stream().map(this::numberFromStart).toList();
    int number = 1;
    while (numbers.contains(number)) {
      number++;
    }
    return at(role, number);
  }

  /** A column that rows need not have. */
  public Column optional(String role, int number) {
    return new Column(role, number, nameAt(number));
  }

  /** Refuses to read one column in two roles. */
  public void requireDistinct(List<Column> picked) throws BadRowException {
    Map<Integer, Column> byNumber = new HashMap<>();
    for (Column column : picked) {
      Column other = byNumber.put(numberFromStart(column), column);
      if (other != null) {
        throw refusal(
            other.role() + " and " + column.role() + " are the same column", column.role());
      }
    }
  }

  /** The column that the schema takes by default: from 1, or negative from the end of each row. */
  public Column at(String role, int number) throws BadRowException {
    hasDefault = true;
    return column(role, number);
  }

  public void allowRaggedRows() {
    allowsRagged = true;
  }

  /** The records in the file's first thousand lines, to learn how values are written. */
  public List<Row> firstRecords() {
    return sample.recordsFrom(firstRecord);
  }

  /** A refusal that lists the columns, and names the options that choose among them. */
  public BadRowException refusal(String problem, String... roles) {
    StringJoiner options = new StringJoiner(" ");
    for (String role : roles) {
      options.add("-p " + role + "=COLUMN");
    }
    return new BadRowException(
        problem + "; " + listing() + "; choose by number or name, with " + options);
  }

  /** Drops a row's empty cells past the last column, and refuses a row of another shape. */
  void fit(Row row) throws BadRowException {
    if (row.size() != width) {
      fitOtherSize(row);
    }
  }

  private void fitOtherSize(Row row) throws BadRowException {
    row.dropEmptyCellsPast(width);
    Separator separator = sample.separator();
    boolean differs = row.size() > width || (row.size() < width && separator.isWhiteSpace());
    if (differs && !mayBeRagged()) {
      String cure =
          row.size() > width
              ? "put a cell that holds the separator in quotes"
              : "write \"\" for an empty cell";
      throw new BadRowException(
          "the line has "
              + Counts.of(row.size(), "cell")
              + " separated by "
              + separator.shown()
              + ", but the table has "
              + width
              + " columns; "
              + cure);
    }
  }

  private boolean mayBeRagged() {
    Separator separator = sample.separator();
    // Between spaces, a title of as many words as there are columns passes for a header.
    boolean isSpanned =
        hasAlignedHeader()
            && (header.orElseThrow().kind() == Header.Kind.NAMED || !separator.isWhiteSpace());
    boolean isNumberedByUser = !hasDefault && !separator.equals(Separator.COMMA);
    return countsFromEnd || (!isSpanned && (allowsRagged || isNumberedByUser));
  }

  private boolean hasAlignedHeader() {
    return header.isPresent() && header.get().kind() != Header.Kind.UNALIGNED;
  }

  private Column column(String role, int number) throws BadRowException {
    Column column = new Column(role, number, nameAt(number));
    int size = Math.max(width, sample.rows().get(firstRecord).cells().size());
    if (Math.abs(number) > size) {
      throw refusal(column.absentFrom(size).reason(), role);
    }
    width = Math.max(width, Math.abs(number));
    countsFromEnd |= number < 0;
    return column;
  }

  private int numberFromStart(Column column) {
    return column.number() > 0 ? column.number() : width + 1 + column.number();
  }

  private String nameAt(int number) {
    List<String> names = hasAlignedHeader() ? header.orElseThrow().names() : List.of();
    return number > 0 && number <= names.size() ? names.get(number - 1) : "";
  }

  private String listing() {
    Row record = sample.rows().get(firstRecord).cells();
    int size = header.isPresent() ? header.get().filledSize() : Math.min(width, record.size());
    StringJoiner list =
        new StringJoiner(", ", "the columns are ", size > MOST_LISTED ? ", ..." : "");
    for (int index = 0; index < Math.min(size, MOST_LISTED); index++) {
      String text = header.isPresent() ? header.get().names().get(index) : record.text(index);
      list.add((index + 1) + " '" + Cells.shown(text) + "'");
    }
    return list.toString();
  }

  private static OptionalInt numberIn(String choice) {
    try {
      int number = Integer.parseInt(choice.strip());
      return number == Integer.MIN_VALUE ? OptionalInt.empty() : OptionalInt.of(number);
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }
}
