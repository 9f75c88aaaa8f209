package io.mrspec.core.format;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Reads a user's choices of columns: numbers or names, with commas between them and in names. */
final class Choices {
  private static final int MOST_PARTS_OF_NAME = 8;

  private Choices() {}

  static void check(String role, String choice) {
    if (choice.isBlank() || numberIn(choice).equals(OptionalInt.of(0))) {
      throw new IllegalArgumentException(
          "option '"
              + role
              + "' must be a header's name or a column's number, from 1 or negative from the end, not '"
              + choice
              + "'");
    }
  }

  static OptionalInt numberIn(String choice) {
    try {
      int number = Integer.parseInt(choice.strip());
      return number == Integer.MIN_VALUE ? OptionalInt.empty() : OptionalInt.of(number);
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }

  /** Each choice that is a name, alone and joined to those after it. */
  static List<String> namesAmong(List<String> choices) {
    List<String> names = new ArrayList<>();
    for (int start = 0; start < choices.size(); start++) {
      names.addAll(namesAt(start, choices));
    }
    return names;
  }

  /** The choices, with the longest runs joined that are the name of a column. */
  static List<String> rejoined(List<String> choices, Predicate<String> isColumn) {
    List<String> joined = new ArrayList<>();
    for (int start = 0, parts; start < choices.size(); start += parts) {
      List<String> names = namesAt(start, choices);
      parts = Math.max(1, names.size());
      while (parts > 1 && !isColumn.test(names.get(parts - 1))) {
        parts--;
      }
      joined.add(parts == 1 ? choices.get(start) : names.get(parts - 1));
    }
    return joined;
  }

  /** The names that may start at a choice, of one part, two parts and so on. */
  private static List<String> namesAt(int start, List<String> choices) {
    List<String> names = new ArrayList<>();
    int most = numberIn(choices.get(start)).isPresent() ? 0 : MOST_PARTS_OF_NAME;
    for (int end = start + 1; end <= Math.min(choices.size(), start + most); end++) {
      names.add(String.join(", ", choices.subList(start, end)));
    }
    return names;
  }
}
