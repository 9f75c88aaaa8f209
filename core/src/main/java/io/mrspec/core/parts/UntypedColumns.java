package io.mrspec.core.parts;

import io.mrspec.core.row.Column;
import io.mrspec.core.source.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gives columns that had no value in the sample the types that the job needs, so that {@code
 * sum(amount)} also runs on a day whose file is a header alone.
 */
final class UntypedColumns {
  private static final List<Column.Type> TYPES =
      List.of(Column.Type.TEXT, Column.Type.NUMBER, Column.Type.DATE, Column.Type.BOOLEAN);
  private static final int MOST_TRIED = 1024;

  private UntypedColumns() {}

  /** The first choice of types that the check does not refuse; else the inputs as they are. */
  static List<TableInput> settle(List<TableInput> inputs, Consumer<List<TableInput>> check) {
    long count = inputs.stream().mapToLong(input -> untypedIn(input).size()).sum();
    double choices = count == 0 ? 0 : Math.min(MOST_TRIED, Math.pow(TYPES.size(), (double) count));
    for (int choice = 0; choice < choices; choice++) {
      List<TableInput> typed = typed(inputs, choice);
      try {
        check.accept(typed);
        return typed;
      } catch (IllegalArgumentException e) {
        // The next may do.
      }
    }
    return List.copyOf(inputs);
  }

  /** Each digit of the choice is one column's type. */
  private static List<TableInput> typed(List<TableInput> inputs, int choice) {
    List<TableInput> typed = new ArrayList<>();
    int digits = choice;
    for (TableInput input : inputs) {
      TableInput changed = input;
      for (Column column : untypedIn(input)) {
        Column.Type type = TYPES.get(digits % TYPES.size());
        digits /= TYPES.size();
        if (type != Column.Type.TEXT) {
          Survey survey = changed.survey().orElseThrow().with(column, type);
          changed =
              new TableInput(
                  input.options(), input.functions(), survey.columns(), Optional.of(survey));
        }
      }
      typed.add(changed);
    }
    return typed;
  }

  private static List<Column> untypedIn(TableInput input) {
    return input.survey().stream()
        .flatMap(survey -> survey.columns().stream().filter(survey::isUntyped))
        .toList();
  }
}
