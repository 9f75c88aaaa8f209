package io.mrspec.core.format;

import static java.util.stream.Collectors.joining;

import io.mrspec.core.row.BadRowException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;

/**
 * The columns of one file, for a {@link FileColumns} to pick from. A column's <em>role</em> is what
 * messages call it, and the name of the option that chooses it.
 *
 * <p>How they are picked also says how far a row may differ from the table's width. Rows may be
 * ragged if a column counts from the end; or if no header spans them, and either the plugin allows
 * it or the user numbered every column of a table that is not separated by commas.
 */
final class Columns {
  private final Sample sample;
  private final int firstRecord;
  private final Optional<Header> header;
  private final List<Place> picked = new ArrayList<>();
  private Optional<String> guess = Optional.empty();
  private final DecimalMark decimal;
  private Optional<String> ifNoRows = Optional.empty();
  private int width;
  private boolean countsFromEnd;
  private boolean hasDefault;
  private boolean allowsRagged;

  Columns(Sample sample, int firstRecord, int width, Optional<Header> header, DecimalMark decimal) {
    this.decimal = decimal;
    this.sample = sample;
    this.firstRecord = firstRecord;
    this.header = header;
    this.width = width;
    if (hasAlignedHeader()) {
      Header names = header.orElseThrow();
      this.width = Math.max(names.filledSize(), Math.min(names.names().size(), width));
    }
  }

  /** The table's width, less the columns at its end that are empty throughout the first rows. */
  int count() {
    return width;
  }

  /** Whether a line above the first record looks like a header, whatever its names. */
  boolean hasHeader() {
    return header.isPresent();
  }

  /** The column that the user chose, by number or by name. */
  private Place chosen(String role, String choice) {
    OptionalInt number = Choices.numberIn(choice);
    if (number.isPresent()) {
      return column(role, number.getAsInt());
    }
    Optional<Place> named = named(role, List.of(choice));
    if (named.isEmpty()) {
      throw refusal("no header cell is named '" + choice + "'", role);
    }
    return named.get();
  }

  /** The columns of a list that was cut at its commas, some of which may belong to a name. */
  List<Place> chosen(String role, List<String> choices) {
    List<Place> columns = new ArrayList<>();
    for (String choice : Choices.rejoined(choices, name -> !indexesOf(name).isEmpty())) {
      columns.add(chosen(role, choice));
    }
    return columns;
  }

  /** The column under the first of these names that the header has. */
  Optional<Place> named(String role, List<String> names) {
    for (String name : names) {
      List<Integer> found = indexesOf(name);
      if (found.size() > 1) {
        throw refusal(found.size() + " header cells are named '" + name + "'", role);
      }
      if (found.size() == 1) {
        return Optional.of(pick(role, found.get(0) + 1));
      }
    }
    return Optional.empty();
  }

  /** The first column that is none of those taken. */
  Place firstFree(String role, Collection<Place> taken) {
    List<Integer> numbers = taken.stream().map(this::numberFromStart).toList();
    int number = 1;
    while (numbers.contains(number)) {
      number++;
    }
    return at(role, number);
  }

  /** A column that rows need not have. */
  Place optional(String role, int number) {
    return new Place(role, number, nameAt(number));
  }

  /** Refuses to read one column in two roles. */
  void requireDistinct(List<Place> columns) {
    Map<Integer, Place> byNumber = new HashMap<>();
    for (Place column : columns) {
      Place other = byNumber.put(numberFromStart(column), column);
      if (other != null) {
        throw refusal(
            other.role() + " and " + column.role() + " are the same column", column.role());
      }
    }
  }

  /** The column that the plugin takes by default: from 1, or negative from the end of each row. */
  Place at(String role, int number) {
    hasDefault = true;
    return column(role, number);
  }

  void allowRaggedRows() {
    allowsRagged = true;
  }

  /** Up to so many records of the file's first thousand lines, to learn how values are written. */
  List<Line> firstRecords(int most) {
    return sample.recordsFrom(firstRecord, most);
  }

  /** Has the run show which columns were picked, for a file taken for this: "a gateway log". */
  void showAs(String kindOfFile) {
    guess = Optional.of(kindOfFile);
  }

  /** A refusal that lists the columns, and names the options that choose among them. */
  BadRowException refusal(String problem, String... roles) {
    StringJoiner options = new StringJoiner(" ");
    for (String role : roles) {
      options.add("-p " + role + "=COLUMN");
    }
    return new BadRowException(
        problem + "; " + listing() + "; choose by number or name, with " + options);
  }

  DecimalMark decimal() {
    return decimal;
  }

  void failIfNoRows(String message) {
    ifNoRows = Optional.of(message);
  }

  Optional<String> ifNoRows() {
    return ifNoRows;
  }

  /** What the run shows of them, if anything. */
  Optional<String> note() {
    return guess.map(
        kind ->
            "read as " + kind + ": " + picked.stream().map(Place::place).collect(joining(", ")));
  }

  /** Final once the plugin has picked. */
  RowShape shape() {
    boolean endsInValue = RowShape.holdsValue(sample.rows().get(firstRecord).cells(), width - 1);
    return new RowShape(sample.separator(), width, mayBeRagged(), endsInValue);
  }

  Optional<Header> header() {
    return header;
  }

  boolean hasNamedHeader() {
    return header.isPresent() && header.get().kind() == Header.Kind.NAMED;
  }

  /** The header's line, or 0. */
  long headerLine() {
    return header.isPresent() ? header.get().line() : 0;
  }

  /** The columns that the plugin has asked for. */
  List<Place> picked() {
    return picked;
  }

  private boolean mayBeRagged() {
    boolean isNumberedByUser = !hasDefault && !sample.separator().equals(Separator.COMMA);
    return countsFromEnd || (!hasAlignedHeader() && (allowsRagged || isNumberedByUser));
  }

  boolean hasAlignedHeader() {
    return header.isPresent() && header.get().kind() != Header.Kind.UNALIGNED;
  }

  private Place column(String role, int number) {
    int size = Math.max(width, sample.rows().get(firstRecord).cells().size());
    if (Math.abs(number) > size) {
      throw refusal(optional(role, number).absentFrom(size), role);
    }
    width = Math.max(width, Math.abs(number));
    countsFromEnd |= number < 0;
    return pick(role, number);
  }

  private Place pick(String role, int number) {
    Place column = optional(role, number);
    picked.add(column);
    return column;
  }

  private List<Integer> indexesOf(String name) {
    return hasAlignedHeader() ? header.orElseThrow().indexesOf(name) : List.of();
  }

  private int numberFromStart(Place column) {
    return column.number() > 0 ? column.number() : width + 1 + column.number();
  }

  private String nameAt(int number) {
    List<String> names = hasAlignedHeader() ? header.orElseThrow().names() : List.of();
    return number > 0 && number <= names.size() ? names.get(number - 1) : "";
  }

  private String listing() {
    Line record = sample.rows().get(firstRecord).cells();
    int size = header.isPresent() ? header.get().filledSize() : Math.min(width, record.size());
    StringJoiner list =
        new StringJoiner(", ", "the columns are ", size > Names.MOST_LISTED ? ", ..." : "");
    for (int index = 0; index < Math.min(size, Names.MOST_LISTED); index++) {
      String text = header.isPresent() ? header.get().names().get(index) : record.text(index);
      list.add((index + 1) + " '" + Cells.shown(text) + "'");
    }
    return list.toString();
  }
}
