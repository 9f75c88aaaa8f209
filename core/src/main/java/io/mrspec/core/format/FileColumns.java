package io.mrspec.core.format;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One file's columns, and which field stands in which, for a {@linkplain Table#guessing guess}. */
public final class FileColumns {
  private final Columns columns;
  private final Map<Field<?>, List<Place>> places = new LinkedHashMap<>();
  private final List<RowFiller.Usual> usual = new ArrayList<>();
  private LineRule rule = line -> LineRule.Verdict.READ;

  FileColumns(Columns columns, List<Field<?>> fields) {
    this.columns = columns;
    for (Field<?> field : fields) {
      String role = field.column.name();
      places.put(
          field,
          field.choices.isEmpty()
              ? columns.named(role, field.names).stream().toList()
              : columns.chosen(role, field.choices));
    }
  }

  /** The table's width, less the columns at its end that are empty throughout the first rows. */
  public int count() {
    return columns.count();
  }

  /** Whether a line above the first record looks like a header, whatever its names. */
  public boolean hasHeader() {
    return columns.hasHeader();
  }

  /** Up to so many of the file's first records, from its first thousand lines. */
  public List<Line> firstLines(int most) {
    return columns.firstRecords(most);
  }

  /** The names of the columns that still need a place. */
  public List<String> lacking() {
    return places.keySet().stream().filter(this::lacks).map(each -> each.column.name()).toList();
  }

  /** Unless it has a place, it stands there: from 1, or negative from the end of each line. */
  public void place(Column column, int number) {
    Field<?> field = fieldOf(column);
    if (placesOf(field).isEmpty()) {
      String role = column.name();
      places.put(
          field,
          List.of(field.isOptional ? columns.optional(role, number) : columns.at(role, number)));
    }
  }

  /** Gives each column that needs a place the first free one. */
  public void placeInOrder() {
    for (Field<?> field : List.copyOf(places.keySet())) {
      if (lacks(field)) {
        places.put(field, List.of(columns.firstFree(field.column.name(), taken())));
      }
    }
  }

  /** The header's cell over a column that has a place, or empty text. */
  public String headerOver(Column column) {
    return placesOf(fieldOf(column)).get(0).name();
  }

  /** If no header spans them, lines may have more or fewer cells than the table. */
  public void allowRaggedLines() {
    columns.allowRaggedRows();
  }

  /**
   * Has a rule judge each line that is not usual, and perhaps some that are. A usual line has the
   * table's width, and passes the tests of {@link #usualIf}. The rule must say to read those.
   */
  public void judgeOddLines(LineRule by) {
    rule = by;
  }

  /** A quick test of one cell of a usual line. A cell past the table's width is not tested. */
  public void usualIf(int number, Predicate<Bytes> test) {
    usual.add(new RowFiller.Usual(columns.optional("cell", number), test));
  }

  /** Has the run show which columns were picked, for a file taken for this: "a gateway log". */
  public void showAs(String kindOfFile) {
    columns.showAs(kindOfFile);
  }

  /** Fails the job with this message if none of its files gives a row or a missing value. */
  public void failIfNoRows(String message) {
    columns.failIfNoRows(message);
  }

  /**
   * A refusal of the file, which lists its columns and names the options that choose among them.
   */
  public BadRowException refusal(String problem, List<String> options) {
    return columns.refusal(problem, options.toArray(String[]::new));
  }

  RowFiller finish(Wanted wanted) {
    for (Field<?> field : places.keySet()) {
      if (field.fixedNumber != 0) {
        place(field.column, field.fixedNumber);
      }
    }
    List<String> lacking = lacking();
    // Only where one column is left for each can there be no doubt.
    if (!lacking.isEmpty() && count() != taken().size() + lacking.size()) {
      String which = lacking.size() == 1 ? "column holds" : "columns hold";
      throw refusal(
          "can't tell which " + which + " the " + String.join(" and the ", lacking), lacking);
    }
    placeInOrder();
    columns.requireDistinct(taken(field -> !(field instanceof CellsField) && !field.isOptional));
    List<CellReader> readers = new ArrayList<>();
    for (Field<?> field : places.keySet()) {
      if (takesOthers(field) || !placesOf(field).isEmpty()) {
        List<Place> own = takesOthers(field) ? taken(each -> true) : placesOf(field);
        readers.add(field.bind(columns, own, wanted.batch().vectorOf(field.column)));
      }
    }
    return new RowFiller(wanted, readers, usual, rule);
  }

  private boolean lacks(Field<?> field) {
    return placesOf(field).isEmpty()
        && !field.isOptional
        && field.fixedNumber == 0
        && !takesOthers(field);
  }

  private static boolean takesOthers(Field<?> field) {
    return field instanceof CellsField cells && cells.takesOthers();
  }

  private List<Place> placesOf(Field<?> field) {
    return places.getOrDefault(field, List.of());
  }

  private List<Place> taken() {
    return taken(field -> !field.isOptional);
  }

  private List<Place> taken(Predicate<Field<?>> which) {
    return places.keySet().stream().filter(which).flatMap(each -> placesOf(each).stream()).toList();
  }

  private Field<?> fieldOf(Column column) {
    return places.keySet().stream()
        .filter(field -> field.column.name().equals(column.name()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no field reads " + column));
  }
}
