package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.Optional;

/**
 * How one column is read from a {@link Table}: where it stands, and what its cells may hold. By
 * default it stands under its own name in the header. Each method changes the field and returns it.
 *
 * @param <F> the field's own class
 */
public abstract class Field<F extends Field<F>> {
  final Column column;
  List<String> choices = List.of();
  List<String> names;
  int fixedNumber;
  boolean isOptional;
  boolean isRequired;
  Optional<String> advice = Optional.empty();

  Field(Column column, Column.Type... types) {
    if (!List.of(types).contains(column.type())) {
      throw new IllegalArgumentException("such a field can't be read into " + column);
    }
    this.column = column;
    names = List.of(column.name());
  }

  public static TextField text(Column column) {
    return new TextField(column);
  }

  public static NumberField number(Column column) {
    return new NumberField(column);
  }

  public static DateField date(Column column) {
    return new DateField(column);
  }

  /** Reads each of several columns of the file as {@code each} says, into one column of cells. */
  public static CellsField cells(Column column, Field<?> each) {
    return new CellsField(column, Optional.of(each));
  }

  /** Reads the cells that no other field does, as text, into one column of cells. */
  public static CellsField others(Column column) {
    return new CellsField(column, Optional.empty());
  }

  /** The field that a column has if nothing more is said. */
  static Field<?> of(Column column) {
    return switch (column.type()) {
      case TEXT -> text(column);
      case NUMBER -> number(column);
      case DATE -> date(column);
      case CELLS -> others(column);
      case FLOAT, BOOLEAN, TIMESTAMP ->
          throw new IllegalArgumentException("a table can't read " + column);
    };
  }

  /**
   * Takes the user's choice, if there is one: a header's name, or a number from 1 or negative from
   * the end. An option of the column's name should give it, since messages say so.
   */
  public F from(Optional<String> choice) {
    return from(choice.stream().toList());
  }

  /** The same for several choices. Cells of text or of a date are joined with spaces. */
  public F from(List<String> given) {
    Table.checkChoices(column.name(), given.stream());
    choices = List.copyOf(given);
    return self();
  }

  /** The header names to look for, if the user chose none. */
  public F named(String... headerNames) {
    names = List.of(headerNames);
    return self();
  }

  /** It stands in this column, from 1 or negative from the end, unless the user chose another. */
  public F at(int number) {
    fixedNumber = number;
    return named();
  }

  /** It is missing, unless a {@linkplain Table#guessing guess} places it and a row has it. */
  public F optional() {
    isOptional = true;
    return named();
  }

  /** A missing value is a bad record. */
  public F required() {
    isRequired = true;
    return self();
  }

  /** What to tell the user about a cell that can't be read, such as "give -p keys=text". */
  public F advising(String text) {
    advice = Optional.of(text);
    return self();
  }

  /** A reader of one file's cells in these places. */
  abstract CellReader bind(Columns columns, List<Place> places, Vector values);

  @SuppressWarnings("unchecked") // each subclass names itself
  private F self() {
    return (F) this;
  }
}
