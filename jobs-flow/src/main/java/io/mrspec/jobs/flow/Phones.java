package io.mrspec.jobs.flow;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;

/** What a phone number is. */
final class Phones {
  private static final int FEWEST_DIGITS = 5;
  private static final int MOST_DIGITS = 15;

  /** China's code and a mobile number of eleven digits. */
  private static final int DIGITS_WITH_CODE = 13;

  private Phones() {}

  /** Whether a cell is digits alone, with no code to drop. */
  static boolean isClean(Bytes cell) {
    return cell.length() >= FEWEST_DIGITS
        && cell.length() <= MOST_DIGITS
        && cell.isDigits()
        && !(cell.length() == DIGITS_WITH_CODE && cell.startsWith("86"))
        && !cell.startsWith("0086");
  }

  /** The digits of a phone, without spaces, dashes, brackets or China's code. */
  static String clean(String written) {
    return clean(written, "; if phones are in another column, name it with -p phone=");
  }

  /** The advice ends the message about what is no phone at all. */
  static String clean(String written, String advice) {
    StringBuilder kept = new StringBuilder();
    boolean hasPlus = false;
    for (int at = 0; at < written.length(); at++) {
      char character = written.charAt(at);
      if (character >= '0' && character <= '9') {
        kept.append(character);
      } else if (character == '+' && kept.isEmpty() && !hasPlus) {
        hasPlus = true;
      } else if (" ()".indexOf(character) < 0 && (character != '-' || kept.isEmpty())) {
        throw notPhone(written, advice);
      }
    }
    String digits = withoutCode(kept.toString(), hasPlus);
    if (digits.length() < FEWEST_DIGITS || digits.length() > MOST_DIGITS) {
      throw notPhone(written, advice);
    }
    return digits;
  }

  private static String withoutCode(String digits, boolean hasPlus) {
    if (digits.startsWith("86") && (hasPlus || digits.length() == DIGITS_WITH_CODE)) {
      return digits.substring(2);
    }
    if (hasPlus) {
      throw new BadRowException(
          "has a country code other than +86; write it without the plus, as in 0044");
    }
    return digits.startsWith("0086") ? digits.substring(4) : digits;
  }

  private static BadRowException notPhone(String written, String advice) {
    return new BadRowException(
        written.matches("\\d([.,]\\d+)?[eE]\\+?\\d+")
            ? "has lost digits in a spreadsheet; format the column as text there, and export it again"
            : "is not a phone number of 5 to 15 digits" + advice);
  }
}
