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
  private final Matcher general;
  private final @Nullable PlainRegex plain;
  private Bytes text = new Bytes(0);

  /** The text, once the general search has taken over. */
  private @Nullable String decoded;

  Regex(String pattern, boolean ignoresCase, boolean dotTakesLineFeed) {
    try {
      int flags =
          (ignoresCase ? Pattern.CASE_INSENSITIVE : 0) | (dotTakesLineFeed ? Pattern.DOTALL : 0);
      general = Pattern.compile(pattern, flags).matcher("");
    } catch (PatternSyntaxException e) {
      throw new BadRowException("the pattern is not in RE2's syntax: " + e.getDescription());
    }
    plain = PlainRegex.of(pattern, ignoresCase).orElse(null);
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
        return plain.matcher().find(from);
      } catch (PlainRegex.TooSlow e) {
        decode();
      }
    }
    return general.find(from);
  }

  /** Of the last match, or -1 if the group took no part in it. */
  int start(int group) {
    return decoded == null && plain != null ? plain.matcher().start(group) : general.start(group);
  }

  int end(int group) {
    return decoded == null && plain != null ? plain.matcher().end(group) : general.end(group);
  }

  int afterCharacter(int at) {
    return decoded == null || at == decoded.length() ? at + 1 : decoded.offsetByCodePoints(at, 1);
  }

  void appendGroup(int group, Bytes out) {
    if (group <= groups() && start(group) >= 0) {
      append(start(group), end(group), out);
    }
  }

  void append(int from, int to, Bytes out) {
    if (decoded == null) {
      out.append(text.array(), text.from() + from, text.from() + to);
    } else {
      out.append(decoded.substring(from, to));
    }
  }

  private void decode() {
    decoded = text.toString();
    general.reset(decoded);
  }
}
