package io.mrspec.core.table;

import java.util.Locale;
import java.util.Optional;

/**
 * The options that every reader of tables offers. A mapper's options record declares them with the
 * descriptions here, and passes their values to {@link #of}.
 */
public record TableOptions(Optional<Separator> separator, int skip, DecimalMark decimal) {
  public static final String SEPARATOR =
      "What separates cells: tab, space, or a character such as ; (default: found in each file)";
  public static final String SKIP = "Lines to skip at the top of each file, before any title";
  public static final String DECIMAL = "The decimal mark: point or comma (default: either)";

  /**
   * Parses the options as a user gives them.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static TableOptions of(Optional<String> separator, int skip, Optional<String> decimal) {
    if (skip < 0) {
      throw new IllegalArgumentException("option 'skip' must be 0 or more, not " + skip);
    }
    return new TableOptions(
        separator.map(TableOptions::separatorNamed),
        skip,
        decimal.map(TableOptions::markNamed).orElse(DecimalMark.EITHER));
  }

  private static Separator separatorNamed(String name) {
    String wanted = "tab, space or one ASCII character such as ; | or ,";
    return Separator.named(name).orElseThrow(() -> refusal("separator", wanted, name));
  }

  private static DecimalMark markNamed(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case ".", "point", "dot", "period" -> DecimalMark.POINT;
      case ",", "comma" -> DecimalMark.COMMA;
      default -> throw refusal("decimal", "point or comma", name);
    };
  }

  private static IllegalArgumentException refusal(String option, String wanted, String given) {
    return new IllegalArgumentException(
        "option '" + option + "' must be " + wanted + ", not '" + given + "'");
  }
}
