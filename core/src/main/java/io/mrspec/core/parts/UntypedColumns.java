package io.mrspec.core.parts;

import io.mrspec.core.format.Names;
import io.mrspec.core.row.Column;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Gives columns that had no value in the sample the types that the job needs, so that {@code
 * sum(amount)} also runs on a day whose file is a header alone.
 */
final class UntypedColumns {
  private static final List<Column.Type> TYPES =
      List.of(Column.Type.NUMBER, Column.Type.DATE, Column.Type.BOOLEAN);
  private static final int MOST_TRIED = 4096;

  private UntypedColumns() {}

  /** The first choice of types that the check does not refuse; else the inputs as they are. */
  static List<TableInput> settle(List<TableInput> inputs, Consumer<List<TableInput>> check) {
    List<TableInput> given = List.copyOf(inputs);
    if (given.stream().allMatch(input -> untypedIn(input).isEmpty())) {
      return given;
    }
    Set<String> refusals = new HashSet<>();
    Deque<List<TableInput>> open = new ArrayDeque<>(List.of(given, typedAsElsewhere(given)));
    for (int tried = 0; tried < MOST_TRIED && !open.isEmpty(); tried++) {
      List<TableInput> choice = open.remove();
      try {
        check.accept(choice);
        return choice;
      } catch (IllegalArgumentException e) {
        // A choice that is refused as an earlier one was has not touched the cause.
        if (refusals.add(String.valueOf(e.getMessage()))) {
          open.addAll(withOneMoreType(choice));
        }
      }
    }
    return given;
  }

  /** A job's result, in which each text is untyped that another choice would give another type. */
  static List<Column> resultOf(
      List<TableInput> settled,
      List<Column> own,
      Function<List<TableInput>, List<Column>> resultFor) {
    List<Column> result = new ArrayList<>(own);
    for (List<TableInput> choice : withOneMoreType(settled)) {
      try {
        List<Column> other = resultFor.apply(typedAsElsewhere(choice));
        for (int index = 0; index < Math.min(result.size(), other.size()); index++) {
          Column column = result.get(index);
          if (column.type() == Column.Type.TEXT && other.get(index).type() != Column.Type.TEXT) {
            result.set(index, Column.untyped(column.name()));
          }
        }
      } catch (IllegalArgumentException e) {
        // The job needs that column as text.
      }
    }
    return result;
  }

  private static List<List<TableInput>> withOneMoreType(List<TableInput> inputs) {
    List<List<TableInput>> choices = new ArrayList<>();
    for (Column.Type type : TYPES) {
      for (int index = 0; index < inputs.size(); index++) {
        for (Column column : untypedIn(inputs.get(index))) {
          List<TableInput> choice = new ArrayList<>(inputs);
          choice.set(index, inputs.get(index).with(column, type));
          choices.add(choice);
        }
      }
    }
    return choices;
  }

  /** Each takes the type that its name has in another input. */
  private static List<TableInput> typedAsElsewhere(List<TableInput> inputs) {
    Map<String, Column.Type> known = new HashMap<>();
    inputs.stream()
        .flatMap(input -> input.columns().stream())
        .filter(column -> column.type() != Column.Type.TEXT)
        .forEach(column -> known.putIfAbsent(Names.fold(column.name()), column.type()));
    List<TableInput> typed = new ArrayList<>();
    for (TableInput input : inputs) {
      TableInput changed = input;
      for (Column column : untypedIn(input)) {
        Column.Type type = known.get(Names.fold(column.name()));
        changed = type == null ? changed : changed.with(column, type);
      }
      typed.add(changed);
    }
    return typed;
  }

  private static List<Column> untypedIn(TableInput input) {
    return input.columns().stream().filter(Column::isUntyped).toList();
  }
}
