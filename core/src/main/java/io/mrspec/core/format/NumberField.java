package io.mrspec.core.format;

import io.mrspec.core.internal.batch.Numbers;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A column of exact numbers. Unless it is {@link #required}, an empty cell and words such as {@code
 * NA} are missing values, which the run counts.
 */
public final class NumberField extends Field<NumberField> {
  /** A check of the values that do not lie between two numbers. */
  record Check(long low, long high, Consumer<BigDecimal> rule) {
    void apply(BigDecimal value) {
      if (value.compareTo(BigDecimal.valueOf(low)) <= 0
          || value.compareTo(BigDecimal.valueOf(high)) >= 0) {
        rule.accept(value);
      }
    }
  }

  NumberReader.Kind kind = NumberReader.Kind.ANY;
  Optional<MissingMarks> marks = Optional.empty();
  boolean leavesOutRows;
  List<String> units = List.of();
  BigDecimal factor = BigDecimal.ONE;
  Optional<Check> check = Optional.empty();

  NumberField(Column column) {
    super(column, Column.Type.NUMBER);
  }

  /** It holds counts: {@code 1,234} and {@code 1.234} are 1234, and a fraction is a bad record. */
  public NumberField whole() {
    kind = NumberReader.Kind.WHOLE;
    return this;
  }

  /** It holds small measures: {@code 1,234} and {@code 1.234} are fractions. */
  public NumberField small() {
    kind = NumberReader.Kind.SMALL;
    return this;
  }

  /** What else marks a missing value. An option {@code missing} should give it. */
  public NumberField missing(MissingMarks given) {
    marks = Optional.of(given);
    return this;
  }

  /** A row in which it is missing is left out. */
  public NumberField orNoRow() {
    leavesOutRows = true;
    return this;
  }

  /** What may follow a number, such as {@code kg}. It is dropped. */
  public NumberField endingIn(String... endings) {
    units = List.of(endings);
    return this;
  }

  /** Each value that is not missing is multiplied by this. */
  public NumberField scaledBy(BigDecimal by) {
    factor = by;
    return this;
  }

  /**
   * Shows a rule each value, once scaled, that is {@code low} or less, or {@code high} or more. To
   * refuse one, throw a {@link BadRowException} that goes on from its text: "is negative".
   */
  public NumberField checkedOutside(long low, long high, Consumer<BigDecimal> rule) {
    check = Optional.of(new Check(low, high, rule));
    return this;
  }

  @Override
  CellReader bind(Columns columns, List<Place> places, Vector values) {
    if (places.size() > 1) {
      throw columns.refusal("a number stands in one column", column.name());
    }
    return new NumberCells(this, columns, places.get(0), (Numbers) values);
  }
}
