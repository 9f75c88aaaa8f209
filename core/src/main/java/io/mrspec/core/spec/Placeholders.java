package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${params.x}}, and finds {@code ${round}} and {@code ${counters.J/G/N}}. */
final class Placeholders {
  /** Stands in for a parameter that has no value, so that reading can go on. */
  static final Template MISSING = Template.of("1", Location.NOWHERE);

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$\\{(?:params\\.([^}]{0,200})|counters\\.([^}]{0,400})|round)}");

  private final Map<String, Template> params;
  private final UnaryOperator<String> jobNames;
  private final Reading reading;
  private final Problems problems;

  Placeholders(Map<String, Template> params, UnaryOperator<String> jobNames, Reading reading) {
    this.params = params;
    this.jobNames = jobNames;
    this.reading = reading;
    this.problems = reading.problems;
  }

  /** The parameter's name, if the text is one parameter and nothing else. */
  static Optional<String> onlyParameter(String text) {
    Matcher matcher = PLACEHOLDER.matcher(text);
    return matcher.matches() ? Optional.ofNullable(matcher.group(1)) : Optional.empty();
  }

  /** Text that must be known before any job runs. */
  Located<String> text(Template template) {
    if (!template.pieces().stream().allMatch(Template.Literal.class::isInstance)) {
      problems.add(
          template.at(), "${round} and ${counters...} work only in conf and in a part's options");
    }
    return new Located<>(template.known(), template.at());
  }

  /** A parameter on its own stays the value that was given, at the place where it was given. */
  Template template(Located<String> typed) {
    Location at = typed.at();
    reading.count(typed.value().length(), at);
    Optional<String> only = onlyParameter(typed.value());
    if (only.isPresent()) {
      return parameter(only.get(), at);
    }
    List<Template.Piece> pieces = new ArrayList<>();
    Matcher matcher = PLACEHOLDER.matcher(typed.value());
    Location whole = at;
    boolean isMissing = false;
    int done = 0;
    while (matcher.find()) {
      pieces.add(new Template.Literal(typed.value().substring(done, matcher.start()), true));
      if (matcher.group(1) == null) {
        pieces.add(piece(matcher, at));
      } else {
        Template value = parameter(matcher.group(1), at);
        pieces.addAll(value.pieces());
        whole = whole.holding(value.at());
        if (matcher.start() == 0) {
          whole = whole.withBase(baseOf(value, typed.value().substring(matcher.end())));
        }
        isMissing |= value.at().equals(Location.NOWHERE);
      }
      done = matcher.end();
    }
    pieces.add(new Template.Literal(typed.value().substring(done), true));
    return new Template(pieces, isMissing ? Location.NOWHERE : whole);
  }

  /** Only a whole path from the command, perhaps with a side file's name, is the user's own. */
  private String baseOf(Template start, String rest) {
    return start.at().base().isEmpty() && !rest.startsWith("#") ? reading.root : start.at().base();
  }

  Template parameter(String name, Location at) {
    Template value = params.get(name);
    if (value == null) {
      reading.refuseParameter(name, params.keySet(), at);
      return MISSING;
    }
    reading.count(value.known().length() + value.pieces().size(), at);
    return value;
  }

  /** The value of a Hadoop setting, in which a parameter must stay the text that it is. */
  Template setting(String key, Located<String> typed) {
    Template template = template(typed);
    String value = template.known();
    String own = PLACEHOLDER.matcher(typed.value()).replaceAll("0");
    if (Settings.expansions(value) > Settings.expansions(own)) {
      problems.add(
          template.at(),
          "a parameter puts '${' into '"
              + key
              + "', and Hadoop would expand it; use a part's option for such text");
    }
    Settings.fault(key, value).ifPresent(fault -> problems.add(template.at(), fault));
    if (value.isEmpty() && !typed.value().isEmpty()) {
      problems.add(
          template.at(), "a parameter leaves '" + key + "' empty, which Hadoop takes as not set");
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
    String counter = matcher.group(2);
    if (counter == null) {
      return new Template.Round();
    }
    String[] parts = counter.split("/", 3);
    if (parts.length < 3) {
      problems.add(at, "a counter is written ${counters.JOB/GROUP/NAME}, not " + matcher.group());
      return new Template.Literal("1");
    }
    return new Template.CounterValue(jobNames.apply(parts[0]), new CounterName(parts[1], parts[2]));
  }
}
