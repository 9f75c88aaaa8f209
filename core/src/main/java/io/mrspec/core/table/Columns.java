package io.mrspec.core.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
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
 * <p>How they are picked also says how far a row may differ from the table's width. Rows may be
 * ragged if a column counts from the end; or if no header spans them, and either the schema allows
 * it or the user numbered every column of a table that is not separated by commas.
 */
public final class Columns {
  private static final int MOST_LISTED = 40;

  private final Sample sample;
  private final int firstRecord;
  private final Optional<Header> header;
  private final List<Column> picked = new ArrayList<>();
  private Optional<String> guess = Optional.empty();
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
    Choices.check(role, choice);
  }

  /** The names that a user's choices may stand for, for {@link Schema#headerNames}. */
  public static List<String> namesAmong(List<String> choices) {
    return Choices.namesAmong(choices);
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
    OptionalInt number = Choices.numberIn(choice);
    if (number.isPresent()) {
      return column(role, number.getAsInt());
    }
    Optional<Column> named = named(role, List.of(choice));
    if (named.isEmpty()) {
      throw refusal("no header cell is named '" + choice + "'", role);
    }
    return named.get();
  }

  /** The columns of a list that was cut at its commas, some of which may belong to a name. */
  public List<Column> chosen(String role, List<String> choices) throws BadRowException {
    List<Column> columns = new ArrayList<>();
    for (String choice : Choices.rejoined(choices, name -> !indexesOf(name).isEmpty())) {
      columns.add(chosen(role, choice));
    }
    return columns;
  }

  /** The column under the first of these names that the header has. */
  public Optional<Column> named(String role, List<String> names) throws BadRowException {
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
  public void requireDistinct(List<Column> columns) throws BadRowException {
    Map<Integer, Column> byNumber = new HashMap<>();
    for (Column column : columns) {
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
    return firstRecords(Head.LINES);
  }

  /** The first few of them. */
  public List<Row> firstRecords(int most) {
    return sample.recordsFrom(firstRecord, most);
  }

  /** Has the run show which columns were picked, for a file taken for this: "a gateway log". */
  public void showAs(String kindOfFile) {
    guess = Optional.of(kindOfFile);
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

  /** What the run shows of them, if anything. */
  Optional<String> note() {
    return guess.map(
        kind ->
            "read as " + kind + ": " + picked.stream().map(Column::place).collect(joining(", ")));
  }

  /** Final once the schema has picked. */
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

  /** The columns that the schema has asked for. */
  List<Column> picked() {
    return picked;
  }

  private boolean mayBeRagged() {
    boolean isNumberedByUser = !hasDefault && !sample.separator().equals(Separator.COMMA);
    return countsFromEnd || (!hasAlignedHeader() && (allowsRagged || isNumberedByUser));
  }

  boolean hasAlignedHeader() {
    return header.isPresent() && header.get().kind() != Header.Kind.UNALIGNED;
  }

  private Column column(String role, int number) throws BadRowException {
    int size = Math.max(width, sample.rows().get(firstRecord).cells().size());
    if (Math.abs(number) > size) {
      throw refusal(optional(role, number).absentFrom(size), role);
    }
    width = Math.max(width, Math.abs(number));
    countsFromEnd |= number < 0;
    return pick(role, number);
  }

  private Column pick(String role, int number) {
    Column column = optional(role, number);
    picked.add(column);
    return column;
  }

  private List<Integer> indexesOf(String name) {
    return hasAlignedHeader() ? header.orElseThrow().indexesOf(name) : List.of();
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
}
