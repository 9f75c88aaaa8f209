package io.mrspec.core.expression;

import io.mrspec.core.record.Bytes;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Java's own search, which is several times faster than RE2's. It takes only printable ASCII, and
 * patterns that mean the same to both. It gives up where it would backtrack for long.
 */
final class PlainRegex implements CharSequence {
  /** Thrown out of a search that has read too much. */
  static final class TooSlow extends RuntimeException {
    TooSlow() {
      super(null, null, false, false);
    }
  }

  private static final int READS_PER_BYTE = 40;

  /** At the text's end Java may try every mix of alternatives without reading anything. */
  private static final int MOST_GROUPS = 8;

  private static final int LONGEST_PATTERN = 300;

  private static final String ESCAPE = "\\\\[dwsDWS\\p{Punct}]";
  private static final String MEMBER =
      "(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\\d-\\d|[ -~&&[^-\\[\\]\\\\&]]|" + ESCAPE + ")";
  private static final String CHARACTER =
      "(?:[ -~&&[^\\[\\]\\\\(){}|*+?^$]]|" + ESCAPE + "|\\[\\^?+" + MEMBER + "++-?\\])";
  private static final String REPEAT = "(?:(?:[*+?]|\\{[1-9]?\\d(?:,(?:[1-9]?\\d)?)?\\})\\??)?";

  /** No group repeats, since the two differ in what a repeated group holds. */
  private static final Pattern PLAIN =
      Pattern.compile("(?:" + CHARACTER + REPEAT + "|\\((?:\\?:)?|\\)\\??|[|^$]|\\\\b)*+");

  private final Matcher matcher;
  private Bytes text = new Bytes(0);
  private long readsLeft;

  private PlainRegex(Pattern pattern) {
    matcher = pattern.matcher("");
  }

  static Optional<PlainRegex> of(String pattern, boolean ignoresCase) {
    if (pattern.length() > LONGEST_PATTERN
        || pattern.chars().filter(next -> next == '(').count() > MOST_GROUPS
        || !PLAIN.matcher(pattern).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new PlainRegex(Pattern.compile(pattern, ignoresCase ? Pattern.CASE_INSENSITIVE : 0)));
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  /** Whether the matcher now searches this text. */
  boolean takes(Bytes next) {
    for (int at = 0; at < next.length(); at++) {
      if (next.byteAt(at) < ' ') {
        return false;
      }
    }
    text = next;
    readsLeft = READS_PER_BYTE * (next.length() + 1L);
    matcher.reset(this);
    return true;
  }

  Matcher matcher() {
    return matcher;
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public char charAt(int index) {
    if (--readsLeft < 0) {
      throw new TooSlow();
    }
    return (char) text.byteAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return toString().substring(start, end);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
