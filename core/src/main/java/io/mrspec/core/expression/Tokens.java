package io.mrspec.core.expression;

import io.mrspec.core.expression.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts text into tokens. A word is a keyword only where no column could stand, so that columns may
 * be called {@code end}, {@code order} or {@code from}.
 */
final class Tokens {
  private static final int MOST_LEVELS = 100;

  private static final String LETTER = "[\\w[^\\x00-\\x7f\\p{Z}]]";
  private static final String PART =
      "(?:" + LETTER + "(?:" + LETTER + "|\\$)*+|\"(?:[^\"]++|\"\")*+\")";
  private static final Pattern SPACE =
      Pattern.compile("(?s)(?:[\\s\\p{Z}]++|--[^\\n]*+|/\\*.*?\\*/)*+");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<number>(?>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)(?!"
              + LETTER
              + "))"
              + "|(?<name>"
              + PART
              + "(?:\\."
              + PART
              + ")*+)"
              + "|(?<text>'(?:[^']++|'')*+')"
              + "|(?<symbol><=|>=|<>|!=|==|\\|\\||::|[-+*/%(),<>=])|.");
  private static final Pattern TYPE =
      Pattern.compile(
          "(?i)\\w++(?:\\s+precision\\b)?(?:\\s*\\(\\s*\\d+\\s*(?:,\\s*\\d+\\s*)?\\))?");
  private static final Pattern NO_OPERAND = Pattern.compile("(?i)[,)=<>!*/%|:]|(?:as|is)\\b|\\z");

  /** Keywords that follow an operand, and that an operand follows. */
  private static final Set<String> INFIXES =
      Set.of(
          "and", "or", "in", "between", "like", "ilike", "escape", "when", "then", "else", "as",
          "from", "filter");

  /** Keywords that follow an operand, and that no operand follows. */
  private static final Set<String> SUFFIXES =
      Set.of("is", "not", "null", "true", "false", "distinct", "end", "asc", "desc", "nulls");

  private static final Set<String> CONSTANTS = Set.of("null", "true", "false");

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private boolean isAfterOperand;
  private int depth;
  private int at;

  private Tokens(String text) {
    this.text = text;
  }

  static List<Token> of(String text) {
    Tokens reader = new Tokens(text);
    while ((reader.at = reader.pastSpace(reader.at)) < text.length()) {
      reader.readToken();
    }
    return reader.tokens;
  }

  private void readToken() {
    Matcher type = matcher(TYPE, at);
    if ((follows("::", 1) || (follows("as", 1) && depth > 0)) && type.lookingAt()) {
      add(Kind.TYPE, type.group(), type.end(), true);
      return;
    }
    Matcher token = matcher(TOKEN, at);
    String typed = token.lookingAt() ? token.group() : "";
    if (token.start("name") >= 0) {
      addWord(typed, token.end());
    } else if (token.start("number") >= 0) {
      add(Kind.NUMBER, typed, token.end(), true);
    } else if (token.start("text") >= 0) {
      add(Kind.TEXT, unquoted(typed, '\''), token.end(), true);
    } else if (token.start("symbol") >= 0) {
      addSyntax(typed.equals("==") ? "=" : typed, token.end(), typed.equals(")"));
    } else {
      add(Kind.UNKNOWN, typed, token.end(), true);
    }
  }

  private void addWord(String typed, int end) {
    String word = typed.toLowerCase(Locale.ROOT);
    if (isAfterOperand && (INFIXES.contains(word) || SUFFIXES.contains(word))) {
      addSyntax(word, end, SUFFIXES.contains(word));
    } else if (isPrefix(word) && !matcher(NO_OPERAND, pastSpace(end)).lookingAt()) {
      addSyntax(word, end, false);
    } else if (CONSTANTS.contains(word)) {
      add(Kind.CONSTANT, typed, end, true);
    } else {
      add(Kind.NAME, unquoted(typed, '"'), end, true);
    }
  }

  private boolean isPrefix(String word) {
    return switch (word) {
      case "not", "case" -> true;
      case "when" -> follows("case", 1);
      case "distinct" -> follows("(", 1);
      case "where" -> follows("filter", 2);
      default -> false;
    };
  }

  private void addSyntax(String value, int end, boolean endsOperand) {
    if (value.equals(")") || value.equals("end")) {
      depth = Math.max(0, depth - 1);
    }
    add(Kind.SYNTAX, value, end, endsOperand);
    if ((value.equals("(") || value.equals("case")) && ++depth > MOST_LEVELS) {
      throw tokens
          .get(tokens.size() - 1)
          .mistake("this is nested past the limit of " + MOST_LEVELS + " levels");
    }
  }

  private void add(Kind kind, String value, int end, boolean endsOperand) {
    tokens.add(new Token(kind, value, text, at, end, depth));
    at = end;
    isAfterOperand = endsOperand;
  }

  private boolean follows(String syntax, int distance) {
    return tokens.size() >= distance && tokens.get(tokens.size() - distance).is(syntax);
  }

  private int pastSpace(int from) {
    Matcher space = matcher(SPACE, from);
    return space.lookingAt() ? space.end() : from;
  }

  private Matcher matcher(Pattern pattern, int from) {
    return pattern.matcher(text).region(from, text.length());
  }

  /** Drops the quotes. Two within quotes stand for one. */
  private static String unquoted(String typed, char quote) {
    StringBuilder value = new StringBuilder();
    boolean isWithin = false;
    for (int index = 0; index < typed.length(); index++) {
      char next = typed.charAt(index);
      if (next != quote || (!isWithin && index > 0 && typed.charAt(index - 1) == quote)) {
        value.append(next);
      }
      isWithin ^= next == quote;
    }
    return value.toString();
  }
}
