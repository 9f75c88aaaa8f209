package io.mrspec.core.spec;

import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A spec's parameters: those under {@code params}, and the options of {@code params-from}. */
final class Parameters {
  private record Declared(
      String description,
      Optional<Template> byDefault,
      Optional<String> variable,
      boolean isSecret,
      Location at) {
    Declared(Optional<Template> byDefault, Location at) {
      this("", byDefault, Optional.empty(), false, at);
    }
  }

  private final Map<String, Declared> declared = new LinkedHashMap<>();
  private final Map<String, List<String>> offered = new HashMap<>();
  private final Set<String> own;
  private final Reading reading;

  Parameters(Fields top, UnaryOperator<String> partNames, Reading reading) {
    this.reading = reading;
    Fields params = top.fields("params");
    own = params.all().keySet();
    own.forEach(name -> declared.put(name, declare(name, params)));
    List<Located<String>> lenders = top.rawTexts("params-from");
    if (own.isEmpty() && lenders.isEmpty()) {
      return;
    }
    List<PartSpec> parts = partsOf(top);
    for (Located<String> lender : lenders) {
      borrowOptions(lender, parts, reading.library.optionsOf(partNames.apply(lender.value())));
    }
    for (PartSpec part : parts) {
      if (!part.options().isEmpty()) {
        reading
            .library
            .optionsOf(partNames.apply(part.use()))
            .orElse(List.of())
            .forEach(option -> describeFeeder(option, part));
      }
    }
  }

  List<Parameter> all() {
    List<Parameter> all = new ArrayList<>();
    declared.forEach(
        (name, each) ->
            all.add(
                new Parameter(
                    name,
                    each.description(),
                    each.byDefault().map(Template::known),
                    each.variable())));
    return all;
  }

  /** Each parameter's value. {@code use} is where another spec asks for this one, if one does. */
  Map<String, Template> bind(Map<String, Template> given, Optional<Location> use) {
    Map<String, Template> bound = new LinkedHashMap<>();
    declared.forEach(
        (name, each) -> {
          Optional<Template> value =
              Optional.ofNullable(given.get(name))
                  .or(() -> inEnvironment(each))
                  .or(each::byDefault);
          if (value.isPresent()) {
            reading.arguments.add(
                new Argument(name, value.get(), each.variable(), each.isSecret(), use.isEmpty()));
          } else {
            String how = use.isPresent() ? "under 'with'" : "with -p " + name + "=VALUE";
            String variable =
                each.variable().map(own -> ", or set " + own + " in the environment").orElse("");
            String meaning = each.description().isEmpty() ? "" : " (" + each.description() + ")";
            reading.giveUp(
                use.orElse(each.at()),
                "parameter '" + name + "' is required: give it " + how + variable + meaning);
          }
          bound.put(name, value.orElse(Placeholders.MISSING));
        });
    given.forEach(
        (name, value) -> {
          if (!bound.containsKey(name)) {
            reading.refuseParameter(name, bound.keySet(), value.at());
          }
        });
    return bound;
  }

  /** The options of a part that a parameter sets. The rest are left to their own defaults. */
  List<String> feeding(String part, Set<String> given) {
    return offered.getOrDefault(part, List.of()).stream()
        .filter(name -> given.contains(name) || own.contains(name))
        .toList();
  }

  private Optional<Template> inEnvironment(Declared parameter) {
    return parameter
        .variable()
        .flatMap(
            name ->
                reading
                    .library
                    .variable(name)
                    .map(text -> Template.of(text, Location.ofCommand("$" + name))));
  }

  private Declared declare(String name, Fields params) {
    Node node = params.get(name).orElse(new Node.Empty("", params.at(name)));
    if (node instanceof Node.Scalar || node instanceof Node.Sequence) {
      return new Declared(Optional.of(params.value(name, Template::of)), params.at(name));
    }
    Fields fields =
        new Fields(node, "parameter '" + name + "'", reading.problems).allowing(Keys.PARAMETER);
    Optional<String> variable = fields.rawText("env");
    if (!variable.orElse("NAME").matches("[A-Za-z_]\\w*")) {
      reading.problems.add(
          fields.at("env"), "'env' must be a variable's bare name, such as API_TOKEN");
    }
    String secret = fields.rawText("secret").orElse("false");
    if (!secret.matches("(?i)true|false")) {
      reading.problems.add(fields.at("secret"), "'secret' must be true or false");
    }
    return new Declared(
        fields.rawText("description").orElse(""),
        fields.get("default").map(unused -> fields.value("default", Template::of)),
        variable,
        !secret.equalsIgnoreCase("false"),
        params.at(name));
  }

  /** Makes parameters of the options of a part that {@code params-from} names. */
  private void borrowOptions(
      Located<String> lender, List<PartSpec> parts, Optional<List<OptionField>> options) {
    List<PartSpec> uses = parts.stream().filter(part -> part.use().equals(lender.value())).toList();
    if (uses.isEmpty() || options.isEmpty()) {
      String advice =
          Spelling.suggest(
              lender.value(),
              parts.stream()
                  .map(PartSpec::use)
                  .filter(use -> !use.equals(lender.value()))
                  .distinct()
                  .toList());
      reading.giveUp(
          lender.at(),
          "'params-from' takes a plugin's parts that this spec names, and '"
              + lender.value()
              + "' is none"
              + advice);
    }
    options.orElse(List.of()).stream()
        .filter(option -> !uses.stream().allMatch(use -> use.options().containsKey(option.name())))
        .forEach(option -> offer(option, lender));
  }

  private void offer(OptionField option, Located<String> lender) {
    offered.computeIfAbsent(lender.value(), part -> new ArrayList<>()).add(option.name());
    Optional<Template> byDefault =
        option.isRequired()
            ? Optional.empty()
            : Optional.of(Template.of(option.byDefault(), lender.at()));
    declared.putIfAbsent(option.name(), new Declared(byDefault, lender.at()));
    describe(option.name(), option);
  }

  private void describeFeeder(OptionField option, PartSpec part) {
    Optional.ofNullable(part.options().get(option.name()))
        .flatMap(value -> Placeholders.onlyParameter(value.known()))
        .ifPresent(name -> describe(name, option));
  }

  private void describe(String name, OptionField option) {
    declared.computeIfPresent(
        name,
        (key, each) ->
            each.description().isEmpty()
                ? new Declared(
                    option.explanation(),
                    each.byDefault(),
                    each.variable(),
                    each.isSecret(),
                    each.at())
                : each);
  }

  /** The parts that the spec names, with nothing filled in. Their mistakes are found later. */
  private static List<PartSpec> partsOf(Fields top) {
    Problems unheard = new Problems();
    List<Fields> owners = new ArrayList<>();
    for (Node node : top.list("jobs")) {
      Fields job = new Fields(node, "", unheard);
      owners.add(job);
      job.list("inputs").forEach(source -> owners.add(new Fields(source, "", unheard)));
    }
    List<PartSpec> parts = new ArrayList<>();
    for (Fields owner : owners) {
      for (Node node :
          Stream.of(Role.values()).flatMap(role -> owner.list(role.key()).stream()).toList()) {
        Fields part = new Fields(node, "", unheard);
        String use =
            node instanceof Node.Scalar name ? name.text() : part.rawText("use").orElse("");
        parts.add(new PartSpec(use, part.values(Template::of), node.at()));
      }
    }
    return parts;
  }
}
