package io.mrspec.core.format;

import io.mrspec.core.plugin.Option;
import java.util.Locale;
import java.util.Optional;

/** The options of every reader of tables. Make it a component of your own options record. */
public record TableOptions(
    @Option(
            "What separates cells: tab, space, or a character such as ;. Found in each file if not given")
        Optional<String> separator,
    @Option(value = "Lines to skip at the top of each file, before any title", byDefault = "0")
        int skip,
    @Option("The decimal mark: point or comma. Either if not given") Optional<String> decimal) {
  public static final TableOptions DEFAULTS =
      new TableOptions(Optional.empty(), 0, Optional.empty());

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public TableOptions {
    if (skip < 0) {
      throw new IllegalArgumentException("option 'skip' must be 0 or more, not " + skip);
    }
    separator.ifPresent(TableOptions::separatorNamed);
    decimal.ifPresent(TableOptions::markNamed);
  }

  Optional<Separator> givenSeparator() {
    return separator.map(TableOptions::separatorNamed);
  }

  DecimalMark mark() {
    return decimal.map(TableOptions::markNamed).orElse(DecimalMark.EITHER);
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
