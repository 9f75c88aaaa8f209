package io.mrspec.core.format;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What lies between two cells: one ASCII character, or for a space any run of white space. */
record Separator(char character) {
  static final Separator TAB = new Separator('\t');
  private static final Separator SEMICOLON = new Separator(';');
  private static final Separator BAR = new Separator('|');
  static final Separator COMMA = new Separator(',');
  static final Separator WHITE_SPACE = new Separator(' ');

  /** Those that are tried when none is given, in order of preference. */
  static final List<Separator> USUAL = List.of(TAB, SEMICOLON, BAR, COMMA, WHITE_SPACE);

  /** The separator that a name or a single character stands for. */
  static Optional<Separator> named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> Optional.of(TAB);
      case "semicolon" -> Optional.of(SEMICOLON);
      case "bar", "pipe" -> Optional.of(BAR);
      case "comma" -> Optional.of(COMMA);
      case "space", "whitespace", "white-space", "white space" -> Optional.of(WHITE_SPACE);
      default ->
          name.length() == 1 && canSeparate(name.charAt(0))
              ? Optional.of(new Separator(name.charAt(0)))
              : Optional.empty();
    };
  }

  boolean isWhiteSpace() {
    return character == ' ';
  }

  /** As messages name it. */
  String shown() {
    return isWhiteSpace() ? "white space" : character == '\t' ? "tabs" : "'" + character + "'";
  }

  /** Ends a refusal whose cause may be that it is the wrong one. */
  String hint() {
    return " (cells were split at " + shown() + "; -p separator= changes that)";
  }

  private static boolean canSeparate(char character) {
    return character < 0x80
        && !Character.isLetterOrDigit(character)
        && "\"\r\n".indexOf(character) < 0;
  }
}
