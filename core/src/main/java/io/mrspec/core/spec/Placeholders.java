package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${params.x}}, and finds {@code ${round}} and {@code ${counters.J/G/N}}. */
final class Placeholders {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$\\{(?:params\\.([^}]{0,200})|counters\\.([^}]{0,400})|round)}");

  /** Each costs a search of all the parameters for the nearest. */
  private static final int MOST_MISSPELT = 100;

  private final Map<String, String> params;
  private final Problems problems;
  private long expanded;
  private int misspelt;

  Placeholders(Map<String, String> params, Problems problems) {
    this.params = params;
    this.problems = problems;
  }

  /** Text that must be known before any job runs. */
  Located<String> text(Located<String> typed) {
    Template template = template(typed);
    if (!template.pieces().stream().allMatch(Template.Literal.class::isInstance)) {
      problems.add(
          typed.at(), "${round} and ${counters...} work only in conf and in a part's options");
    }
    return new Located<>(template.fill(1, counter -> 0L), typed.at());
  }

  Template template(Located<String> typed) {
    List<Template.Piece> pieces = new ArrayList<>();
    Matcher matcher = PLACEHOLDER.matcher(typed.value());
    int done = 0;
    while (matcher.find()) {
      pieces.add(new Template.Literal(typed.value().substring(done, matcher.start())));
      pieces.add(piece(matcher, typed.at()));
      done = matcher.end();
    }
    pieces.add(new Template.Literal(typed.value().substring(done)));
    Template template = new Template(pieces, typed.at());
    count(typed.value().length(), typed.at());
    return template;
  }

  /** The value of a Hadoop setting, in which a parameter must stay the text that it is. */
  Template setting(String key, Located<String> typed) {
    Template template = template(typed);
    String value = template.fill(1, counter -> 0L);
    String own = PLACEHOLDER.matcher(typed.value()).replaceAll("0");
    if (Settings.expansions(value) > Settings.expansions(own)) {
      problems.add(
          typed.at(),
          "a parameter puts '${' into '"
              + key
              + "', and Hadoop would expand it; use a part's option for such text");
    }
    Settings.fault(key, value).ifPresent(fault -> problems.add(typed.at(), fault));
    if (value.isEmpty() && !typed.value().isEmpty()) {
      problems.add(
          typed.at(), "a parameter leaves '" + key + "' empty, which Hadoop takes as not set");
    }
    return template;
  }

  Optional<CounterName> counter(String text, Location at) {
    int slash = text.indexOf('/');
    if (slash <= 0 || slash == text.length() - 1) {
      problems.add(at, "a counter is written GROUP/NAME, not '" + text + "'");
      return Optional.empty();
    }
    return Optional.of(new CounterName(text.substring(0, slash), text.substring(slash + 1)));
  }

  private Template.Piece piece(Matcher matcher, Location at) {
    String parameter = matcher.group(1);
    String counter = matcher.group(2);
    if (parameter != null) {
      String value = params.get(parameter);
      if (value == null) {
        problems.add(
            at,
            "no parameter '"
                + parameter
                + "' is declared"
                + Spelling.suggest(parameter, params.keySet()));
        if (++misspelt == MOST_MISSPELT) {
          problems.throwIfAny();
        }
        return new Template.Literal("1");
      }
      count(value.length(), at);
      return new Template.Literal(value);
    }
    if (counter == null) {
      return new Template.Round();
    }
    String[] parts = counter.split("/", 3);
    if (parts.length < 3) {
      problems.add(at, "a counter is written ${counters.JOB/GROUP/NAME}, not " + matcher.group());
      return new Template.Literal("1");
    }
    return new Template.CounterValue(parts[0], new CounterName(parts[1], parts[2]));
  }

  private void count(int characters, Location at) {
    expanded += characters;
    Node.checkCharacters(expanded, at);
  }
}
