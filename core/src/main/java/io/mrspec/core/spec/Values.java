package io.mrspec.core.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns a spec's scalars into text, names, numbers and settings, with parameters filled in. */
final class Values {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.-]{0,63}");

  private final Placeholders placeholders;
  private final Problems problems;

  Values(Placeholders placeholders, Problems problems) {
    this.placeholders = placeholders;
    this.problems = problems;
  }

  Located<String> text(Located<String> typed) {
    return placeholders.text(placeholders.template(typed));
  }

  Optional<Located<String>> text(Fields fields, String key) {
    return fields.get(key).map(node -> text(fields.text(node, key)));
  }

  Optional<Located<String>> requiredText(Fields fields, String key) {
    return fields.require(key).flatMap(node -> text(fields, key));
  }

  /** A list of texts. A parameter that is a list lends its items. */
  List<Located<String>> texts(Fields fields, String key) {
    return fields.rawTexts(key).stream().flatMap(typed -> texts(typed).stream()).toList();
  }

  List<Located<String>> texts(Located<String> typed) {
    Template value = placeholders.template(typed);
    return (value.items().isEmpty() ? List.of(value) : value.items())
        .stream().map(placeholders::text).toList();
  }

  /** Text that will name a file or a folder. */
  Located<String> name(Located<String> text) {
    if (!NAME.matcher(text.value()).matches()) {
      problems.add(
          text.at(),
          "'"
              + text.value()
              + "' can't be a name: start with a letter or digit, and go on with those, '-', '_' or '.', to 64 at most");
    }
    return text;
  }

  long number(Located<String> text, String key, long least, long most) {
    try {
      long number = Long.parseLong(text.value().strip());
      if (number >= least && number <= most) {
        return number;
      }
      problems.add(
          text.at(), "'" + key + "' must be from " + least + " to " + most + ", not " + number);
    } catch (NumberFormatException e) {
      String orAuto = key.equals("reducers") ? " or 'auto'" : "";
      problems.add(
          text.at(),
          "'" + key + "' must be a whole number" + orAuto + ", not '" + text.value() + "'");
    }
    return Math.max(1, least);
  }

  Map<String, Template> conf(Fields owner) {
    Fields conf = owner.fields("conf");
    Map<String, Template> settings = new LinkedHashMap<>();
    conf.all()
        .forEach((key, node) -> settings.put(key, placeholders.setting(key, conf.text(node, key))));
    return settings;
  }

  /** A part's options, or what {@code with} gives. */
  Map<String, Template> all(Fields fields) {
    return fields.values(placeholders::template);
  }

  Template parameter(String name, Location at) {
    return placeholders.parameter(name, at);
  }

  Optional<CounterName> counter(Located<String> text) {
    return placeholders.counter(text.value(), text.at());
  }
}
