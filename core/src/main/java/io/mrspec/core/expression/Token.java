package io.mrspec.core.expression;

import java.util.Locale;

/**
 * A word or a sign, and where it stands in {@code source}.
 *
 * @param value without quotes; a keyword in lower case
 * @param depth how many brackets and cases are open around it
 */
record Token(Kind kind, String value, String source, int from, int to, int depth) {
  enum Kind {
    NAME,
    NUMBER,
    TEXT,
    /** True, false or null. */
    CONSTANT,
    TYPE,
    /** A keyword or a symbol. */
    SYNTAX,
    UNKNOWN
  }

  boolean is(String syntax) {
    return kind == Kind.SYNTAX && value.equals(syntax);
  }

  /** Whether it is a name or a value. */
  boolean isOperand() {
    return kind != Kind.SYNTAX && kind != Kind.UNKNOWN;
  }

  boolean isName(String name) {
    return kind == Kind.NAME && value.equalsIgnoreCase(name);
  }

  String lowerCase() {
    return value.toLowerCase(Locale.ROOT);
  }

  String typed() {
    return source.substring(from, to);
  }

  ExpressionException mistake(String message) {
    return new ExpressionException(message).at(this);
  }
}
