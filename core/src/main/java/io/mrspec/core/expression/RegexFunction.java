package io.mrspec.core.expression;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.List;
import java.util.function.IntFunction;

/** Functions of a text and a regular expression. A last text may hold options. */
enum RegexFunction implements Operation {
  REGEXP_MATCHES,
  REGEXP_EXTRACT,
  REGEXP_REPLACE;

  @Override
  public List<String> signatures() {
    return switch (this) {
      case REGEXP_MATCHES -> List.of("text, text -> boolean", "text, text, text -> boolean");
      case REGEXP_EXTRACT ->
          List.of(
              "text, text -> text",
              "text, text, number -> text",
              "text, text, number, text -> text");
      case REGEXP_REPLACE -> List.of("text, text, text -> text", "text, text, text, text -> text");
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node[] in = node.inputs();
    int optionsIndex = this == REGEXP_MATCHES ? 2 : 3;
    String options = in.length > optionsIndex ? node.setting(optionsIndex, "the options") : "";
    if (!options.matches(this == REGEXP_REPLACE ? "[isg]*" : "[is]*")) {
      throw new BadRowException(
          "the options are i to ignore case, s for a dot to take a line feed, and in regexp_replace g to replace all");
    }
    Search search = new Search(in[0], in[1], options);
    long[] truths = this == REGEXP_MATCHES ? node.numbers().packed() : new long[0];
    return switch (this) {
      case REGEXP_MATCHES ->
          node.eachPresent(row -> truths[row] = Logic.of(search.apply(row).find(0)));
      case REGEXP_EXTRACT ->
          TextFunction.writing(
              node,
              (row, out) -> extract(search.apply(row), in.length > 2 ? in[2].whole(row) : 0, out));
      case REGEXP_REPLACE ->
          TextFunction.writing(
              node,
              (row, out) ->
                  replace(search.apply(row), in[2].text(row), options.contains("g"), out));
    };
  }

  private static void extract(Regex regex, long group, Bytes out) {
    if (group < 0) {
      throw new BadRowException("groups count from 1, and 0 is the whole match");
    }
    if (group <= regex.groups() && regex.find(0)) {
      regex.appendGroup((int) group, out);
    }
  }

  private static void replace(Regex regex, Bytes replacement, boolean replacesAll, Bytes out) {
    int copied = 0;
    int lastEnd = -1;
    int from = 0;
    while (from <= regex.length() && (replacesAll || lastEnd < 0) && regex.find(from)) {
      int end = regex.end();
      // An empty match right after another does not count.
      if (end == lastEnd) {
        from = regex.afterCharacter(from);
      } else {
        regex.append(copied, regex.start(), out);
        expand(regex, replacement, out);
        from = copied = lastEnd = end;
      }
    }
    regex.append(copied, regex.length(), out);
  }

  private static void expand(Regex regex, Bytes replacement, Bytes out) {
    int at = 0;
    while (at < replacement.length()) {
      int next = replacement.byteAt(at++);
      int escaped = next != '\\' ? next : at < replacement.length() ? replacement.byteAt(at++) : 0;
      if (next != '\\' || escaped == '\\') {
        out.append(next);
      } else if (escaped >= '0' && escaped <= '0' + Math.min(9, regex.groups())) {
        regex.appendGroup(escaped - '0', out);
      } else {
        throw new BadRowException(
            "after a \\ in the replacement comes another, or the number of a group");
      }
    }
  }

  /** Points a row's pattern at its text. A pattern is compiled only when it changes. */
  private static final class Search implements IntFunction<Regex> {
    private final Node text;
    private final Node pattern;
    private final String options;
    private final Bytes compiled = new Bytes();
    private Regex regex;

    Search(Node text, Node pattern, String options) {
      this.text = text;
      this.pattern = pattern;
      this.options = options;
      this.regex = compile(pattern.expression().value() instanceof String constant ? constant : "");
    }

    @Override
    public Regex apply(int row) {
      if (!pattern.expression().isConstant() && !compiled.sameAs(pattern.text(row))) {
        regex = compile(pattern.text(row).toString());
      }
      regex.reset(text.text(row));
      return regex;
    }

    private Regex compile(String source) {
      Regex next = new Regex(source, options.contains("i"), options.contains("s"));
      compiled.clear().append(source);
      return next;
    }
  }
}
