package io.mrspec.launcher.plan;

import io.mrspec.core.spec.PartSpec;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.command.CommandParts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the plan does for programs that run as parts. */
final class CommandLines {
  private static final String RUN = "run";

  /** A pipe, a sequence or a redirection, as a word of its own. */
  private static final Pattern OF_SHELLS =
      Pattern.compile("(?<=\\s)(\\|\\|?|&&|<|[12]?>>?(&[12]|/\\S*)?)(?=\\s|$)");

  private CommandLines() {}

  /** Whether the class is the part {@code command}, in any of its roles. */
  static boolean isOurs(Class<?> type) {
    return type.getName().startsWith(CommandParts.class.getName() + "$");
  }

  /** Whether the class needs Streaming's jar, which a cluster's tasks lack. */
  static boolean needsStreaming(Class<?> type) {
    return isOurs(type)
        || descendsFrom(type, "org\\.apache\\.hadoop\\.(streaming|typedbytes)\\..*");
  }

  static boolean startsProgram(Class<?> type) {
    return isOurs(type) || descendsFrom(type, "org\\.apache\\.hadoop\\.streaming\\.PipeMapRed");
  }

  /** The part, with its line as a list of words. */
  static PartSpec split(PartSpec spec, Problems problems) {
    Template line = spec.options().getOrDefault(RUN, Template.of("", spec.at()));
    List<Template> words = line.items().isEmpty() ? words(line, problems) : line.items();
    if (words.isEmpty()
        || !line.fields().isEmpty()
        || PartResolver.provisional(words.get(0)).isEmpty()) {
      problems.add(
          line.at(), "a command needs 'run', its program and arguments, as in run: python3 map.py");
    }
    Map<String, Template> options = new LinkedHashMap<>(spec.options());
    options.put(RUN, Template.ofItems(words, line.at()));
    return new PartSpec(spec.use(), options, spec.at());
  }

  /**
   * White space parts words, unless it is in quotes or in the value of a parameter within the line.
   */
  private static List<Template> words(Template line, Problems problems) {
    List<Template> words = new ArrayList<>();
    List<Template.Piece> word = new ArrayList<>();
    Runnable endWord =
        () -> {
          if (!word.isEmpty()) {
            words.add(new Template(word, line.at()));
            word.clear();
          }
        };
    char quote = 0;
    StringBuilder unquoted = new StringBuilder();
    for (Template.Piece piece : line.pieces()) {
      if (!(piece instanceof Template.Literal literal
          && (literal.isSyntax() || line.pieces().size() == 1))) {
        word.add(piece);
        unquoted.append('_');
        continue;
      }
      String text = literal.text();
      int start = 0;
      for (int index = 0; index <= text.length(); index++) {
        char next = index < text.length() ? text.charAt(index) : 0;
        boolean isQuote = quote == 0 ? next == '\'' || next == '"' : next == quote;
        boolean isGap = quote == 0 && Character.isWhitespace(next);
        if (isQuote || isGap || index == text.length()) {
          if (index > start || isQuote) {
            word.add(new Template.Literal(text.substring(start, index)));
          }
          start = index + 1;
        }
        if (index < text.length()) {
          unquoted.append(quote == 0 ? next : '_');
        }
        if (isGap) {
          endWord.run();
        } else if (isQuote) {
          quote = quote == 0 ? next : 0;
        }
      }
    }
    endWord.run();
    if (quote != 0) {
      problems.add(
          line.at(),
          "'run' has a " + quote + " that is never closed; its words can also be a list");
    }
    // A program would take it for an argument, and many pass over those.
    Matcher operator = OF_SHELLS.matcher(unquoted);
    if (operator.find()) {
      problems.add(
          line.at(),
          "no shell reads 'run': write sh -c '...' for what "
              + operator.group()
              + " does there, or put it in quotes if it is an argument");
    }
    return words;
  }

  private static boolean descendsFrom(@Nullable Class<?> type, String names) {
    return type != null
        && ((type.getName().startsWith("org.apache.hadoop.") && type.getName().matches(names))
            || descendsFrom(type.getSuperclass(), names));
  }
}
