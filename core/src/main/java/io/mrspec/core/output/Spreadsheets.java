package io.mrspec.core.output;

import io.mrspec.core.record.Bytes;

/** Tells a text that a spreadsheet would run from one that only starts like it, as a phone does. */
final class Spreadsheets {
  private Spreadsheets() {}

  static boolean startsFormula(byte first) {
    return first == '=' || first == '+' || first == '-' || first == '@';
  }

  /** Whether it starts as a formula, perhaps after white space, and holds a call or a {@code |}. */
  static boolean wouldRun(Bytes text) {
    int start = 0;
    while (start < text.length() && isBlank(text.byteAt(start))) {
      start++;
    }
    if (start == text.length() || !startsFormula(text.byteAt(start))) {
      return false;
    }
    boolean afterName = false;
    boolean afterBlank = false;
    boolean mayBeCall = false;
    for (int at = start + 1; at < text.length(); at++) {
      byte next = text.byteAt(at);
      boolean opens = next == '(' && afterName;
      // "@ann (at home)" is prose. A call that does harm has a text or a cell among its arguments.
      if (next == '|'
          || (opens && (!afterBlank || text.byteAt(start) == '='))
          || (mayBeCall && (next == '"' || isDigit(next)))) {
        return true;
      }
      mayBeCall |= opens;
      boolean goesOnName = !afterBlank && (isDigit(next) || next == '.' || next == '_');
      afterBlank = isBlank(next);
      afterName = isLetter(next) || (afterName && (afterBlank || goesOnName));
    }
    return false;
  }

  private static boolean isBlank(byte value) {
    return value >= 0 && value <= ' ';
  }

  private static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  /** Functions have names in other alphabets too. */
  private static boolean isLetter(byte value) {
    return value < 0 || Character.isLetter(value);
  }
}
