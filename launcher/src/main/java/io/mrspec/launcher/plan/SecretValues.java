package io.mrspec.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.text.Shown;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds known secrets in any text, also in the spellings that a message may give them. */
final class SecretValues {
  /** A shorter value would be found in words that have nothing to do with it, so it must be one. */
  static final int MIN_LENGTH = 5;

  private static final int MIN_TOKEN_LENGTH = 12;
  private static final String CUT = "...";

  private final Set<String> values = new HashSet<>();
  private volatile @Nullable Pattern sought;

  void add(String value) {
    String bare = value.strip();
    if (bare.isEmpty()) {
      return;
    }
    String encoded = URLEncoder.encode(bare, UTF_8);
    Collections.addAll(
        values, bare, encoded, encoded.replace("+", "%20"), Shown.escaped(bare), Shown.line(bare));
    // A key in several lines, or a list, may be quoted in part.
    Arrays.stream(bare.split("[\n,]"))
        .map(String::strip)
        .filter(part -> part.length() >= MIN_LENGTH)
        .forEach(values::add);
    // As in "Bearer TOKEN". To mask ordinary words too would garble messages, and give them away.
    Arrays.stream(bare.split("\\s+"))
        .filter(word -> word.length() >= MIN_TOKEN_LENGTH)
        .forEach(values::add);
  }

  void addAll(SecretValues other) {
    values.addAll(other.values);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** All values must have been added. What is masked already stays as it is. */
  String mask(String text) {
    if (values.isEmpty()) {
      return text;
    }
    Pattern pattern = sought;
    if (pattern == null) {
      StringJoiner any = new StringJoiner("|").add(Secrets.MASK);
      values.stream()
          .sorted(Comparator.comparing(String::length).reversed())
          .forEach(
              value ->
                  any.add(
                      value.length() >= MIN_LENGTH
                          ? Pattern.quote(value)
                          : "(?<![\\p{L}\\p{N}])" + Pattern.quote(value) + "(?![\\p{L}\\p{N}])"));
      pattern = Pattern.compile(any.toString());
      sought = pattern;
    }
    return maskStarts(pattern.matcher(text).replaceAll(Secrets.MASK));
  }

  /** A message may cut a long text short in the middle of a secret. */
  private String maskStarts(String text) {
    String[] parts = text.split(Pattern.quote(CUT), -1);
    for (int index = 0; index < parts.length - 1; index++) {
      String part = parts[index];
      int longest = 0;
      for (String value : values) {
        for (int length = Math.min(value.length(), part.length());
            length >= Math.max(MIN_LENGTH, longest + 1);
            length--) {
          longest = part.regionMatches(part.length() - length, value, 0, length) ? length : longest;
        }
      }
      parts[index] =
          longest == 0 ? part : part.substring(0, part.length() - longest) + Secrets.MASK;
    }
    return String.join(CUT, parts);
  }
}
