package io.mrspec.core.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's regular expression, whose named groups are the cells. Java allows only letters and
 * digits in a group's name, so the groups get names of ours.
 */
final class NamedGroups implements LineSplitter {
  /** A group's start or a reference to one, in Java's or Python's way; or what hides those. */
  private static final Pattern PIECE =
      Pattern.compile(
          "\\(\\?P?<(?<group>[^=!>][^>]*)>|\\\\k<(?<java>[^>]+)>|\\(\\?P=(?<python>[^)]+)\\)"
              + "|\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]",
          Pattern.DOTALL);

  private final List<String> names = new ArrayList<>();
  private final String[] groups;
  private final Matcher matcher;
  private boolean isTooDeep;

  NamedGroups(String given) throws BadInputException {
    String renamed =
        PIECE
            .matcher(given)
            .replaceAll(
                piece ->
                    Matcher.quoteReplacement(
                        rename(
                            piece.group(),
                            piece.group(1),
                            piece.group(2) != null ? piece.group(2) : piece.group(3))));
    try {
      matcher = Pattern.compile(renamed, Pattern.DOTALL).matcher("");
    } catch (PatternSyntaxException e) {
      throw new BadInputException(
          "option 'pattern' is no regular expression: " + e.getDescription(), e);
    }
    if (names.isEmpty()) {
      throw new BadInputException(
          "option 'pattern' must be access-log, or have a named group for each column, as in (?<level>\\w+)");
    }
    if (Names.indexes(names).size() < names.size()) {
      throw new BadInputException(
          "option 'pattern' has two groups of one name, among " + Names.listed(names));
    }
    groups = IntStream.range(0, names.size()).mapToObj(index -> "g" + index).toArray(String[]::new);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public boolean split(byte[] bytes, int from, int to, int[] places) {
    String line = new String(bytes, from, to - from, UTF_8);
    isTooDeep = false;
    try {
      if (!matcher.reset(line).find()) {
        return false;
      }
    } catch (StackOverflowError e) {
      isTooDeep = true;
      return false;
    }
    boolean isAscii = line.length() == to - from;
    for (int place = 0; place < 2 * groups.length; place++) {
      String group = groups[place / 2];
      int chars = Math.max(0, place % 2 == 0 ? matcher.start(group) : matcher.end(group));
      places[place] = isAscii ? from + chars : after(chars, bytes, from);
    }
    return true;
  }

  @Override
  public String refusal() {
    return isTooDeep
        ? "the line is too long for a repeated group of the pattern; make the group possessive, as in (?:a|b)*+"
        : "the line does not match the pattern";
  }

  private String rename(String piece, @Nullable String group, @Nullable String reference) {
    if (group != null) {
      names.add(group);
      return "(?<g" + (names.size() - 1) + ">";
    }
    return reference != null && names.contains(reference)
        ? "\\k<g" + names.indexOf(reference) + ">"
        : piece;
  }

  /** The place in UTF-8 after so many of Java's chars. */
  private static int after(int chars, byte[] bytes, int from) {
    int at = from;
    for (int passed = 0; passed < chars; ) {
      int length = bytes[at] >= 0 ? 1 : Integer.numberOfLeadingZeros(~bytes[at] << 24);
      at += length;
      passed += length == 4 ? 2 : 1;
    }
    return at;
  }
}
