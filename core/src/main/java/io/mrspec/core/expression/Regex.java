package io.mrspec.core.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression of RE2's, which DuckDB has too, and whose time is linear. {@link PlainRegex}
 * tries first. It searches one text at a time, and its places count UTF-16 units.
 */
final class Regex {
  private final String pattern;
  private final int flags;
  private final Matcher general;
  private final @Nullable PlainRegex plain;
  private @Nullable Pattern toTheEnd;
  private Bytes text = new Bytes(0);
  private int start;
  private int end;

  /** The text, once the general search has taken over. */
  private @Nullable String decoded;

  Regex(String pattern, boolean ignoresCase, boolean dotTakesLineFeed) {
    this.pattern = pattern;
    this.flags =
        (ignoresCase ? Pattern.CASE_INSENSITIVE : 0) | (dotTakesLineFeed ? Pattern.DOTALL : 0);
    this.general = compile(pattern, flags).matcher("");
    this.plain = PlainRegex.of(pattern, ignoresCase).orElse(null);
  }

  int groups() {
    return general.groupCount();
  }

  void reset(Bytes next) {
    text = next;
    decoded = null;
    if (plain == null || !plain.takes(next)) {
      decode();
    }
  }

  int length() {
    return decoded == null ? text.length() : decoded.length();
  }

  boolean find(int from) {
    if (decoded == null && plain != null) {
      try {
        return plain.matcher().find(from) && found(plain.matcher().start(), plain.matcher().end());
      } catch (PlainRegex.TooSlow e) {
        decode();
      }
    }
    return general.find(from) && found(general.start(), general.end());
  }

  /** Of the last match. */
  int start() {
    return start;
  }

  int end() {
    return end;
  }

  int afterCharacter(int at) {
    return decoded == null || at == decoded.length() ? at + 1 : decoded.offsetByCodePoints(at, 1);
  }

  /** Appends nothing for a group that took no part in the last match. */
  void appendGroup(int group, Bytes out) {
    if (group == 0) {
      append(start, end, out);
    } else if (decoded == null && plain != null) {
      append(plain.matcher().start(group), plain.matcher().end(group), out);
    } else {
      int from = general.start(group);
      if (general.end() == end) {
        append(from, general.end(group), out);
      } else {
        appendGroupOfWholeText(group, out);
      }
    }
  }

  void append(int from, int to, Bytes out) {
    if (from < to && decoded == null) {
      out.append(text.array(), text.from() + from, text.from() + to);
    } else if (from < to && decoded != null) {
      out.append(decoded.substring(from, to));
    }
  }

  /**
   * RE2/J finds groups by searching again, in a text that it cuts one character after the match. A
   * $ or a \b may match at that cut, and then the match's end moves.
   */
  private void appendGroupOfWholeText(int group, Bytes out) {
    if (toTheEnd == null) {
      toTheEnd = compile("(?:" + pattern + ")(?s:.*)", flags);
    }
    Matcher whole = toTheEnd.matcher(decoded);
    if (whole.find(start)) {
      append(whole.start(group), whole.end(group), out);
    }
  }

  private boolean found(int from, int to) {
    start = from;
    end = to;
    return true;
  }

  private void decode() {
    decoded = text.toString();
    general.reset(decoded);
  }

  private static Pattern compile(String pattern, int flags) {
    try {
      return Pattern.compile(pattern, flags);
    } catch (PatternSyntaxException e) {
      throw new BadRowException("the pattern is not in RE2's syntax: " + e.getDescription());
    }
  }
}
