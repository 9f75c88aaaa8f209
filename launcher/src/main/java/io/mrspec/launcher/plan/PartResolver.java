package io.mrspec.launcher.plan;

import io.mrspec.core.expression.Functions;
import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.PartSpec;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.Spelling;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.usercode.LibraryClash;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the class behind each name in a spec, and says why if it will not do. */
final class PartResolver {
  private final Catalogue catalogue;
  private final UserCode code;
  private final Problems problems;

  PartResolver(Catalogue catalogue, UserCode code, Problems problems) {
    this.catalogue = catalogue;
    this.code = code;
    this.problems = problems;
  }

  PartResolver reportingTo(Problems others) {
    return new PartResolver(catalogue, code, others);
  }

  Functions functions() {
    return catalogue.functions();
  }

  /** Notes the plugins' functions that a job calls, which are user code as its parts are. */
  void useFunctionsAmong(List<Class<?>> classes) {
    catalogue.functionParts().stream().map(Part::type).filter(classes::contains).forEach(code::use);
  }

  /** A template's text before any job has run, with 1 for what is not known yet. */
  static String provisional(Template template) {
    return template.fill(1, counter -> 1L);
  }

  Optional<PlannedPart> resolve(Role role, PartSpec spec) {
    return resolve(role, spec, false);
  }

  /** {@code isOldApi} tells which of Hadoop's classes a short name means. */
  Optional<PlannedPart> resolve(Role role, PartSpec typed, boolean isOldApi) {
    if (!typed.links().isEmpty()) {
      return Chain.resolve(role, typed, this, code.loader(), problems);
    }
    Optional<Part> named = catalogue.part(typed.use(), role, isOldApi);
    PartSpec spec =
        named.filter(part -> CommandLines.isOurs(part.type())).isPresent()
            ? CommandLines.split(typed, problems)
            : typed;
    Optional<Class<?>> type =
        named
            .<Class<?>>map(Part::type)
            .or(() -> load(new Located<>(spec.use(), spec.at()), role.key(), () -> namesFor(role)));
    if (type.isEmpty() || !fits(type.get(), role, spec) || !canConstruct(type.get(), spec.at())) {
      return Optional.empty();
    }
    code.use(type.get());
    Optional<Class<? extends Record>> options =
        named.or(() -> catalogue.partOfClass(type.get().getName())).flatMap(Part::options);
    return takesOptions(spec, options)
        ? Optional.of(
            new PlannedPart(role, spec.use(), type.get(), options, spec.options(), spec.at()))
        : Optional.empty();
  }

  /** Loads a class by its name, in which a nested class may follow a dot or a dollar sign. */
  Optional<Class<?>> load(Located<String> name, String what) {
    return load(name, what, List::of);
  }

  /** The classes under {@code key} and {@code value}, as far as they are named and found. */
  RecordTypes load(Map<String, Located<String>> names) {
    Function<String, Optional<Class<?>>> under =
        key -> Optional.ofNullable(names.get(key)).flatMap(name -> load(name, "the type"));
    return new RecordTypes(under.apply("key"), under.apply("value"));
  }

  private Optional<Class<?>> load(
      Located<String> name, String what, Supplier<List<String>> otherNames) {
    String binaryName = name.value();
    for (int dot = binaryName.length(); dot > 0 && binaryName.length() < 1000; ) {
      try {
        Class<?> type = Class.forName(binaryName, false, code.loader());
        code.use(type);
        return Optional.of(type);
      } catch (ClassNotFoundException e) {
        dot = binaryName.lastIndexOf('.');
        binaryName =
            dot < 0
                ? binaryName
                : binaryName.substring(0, dot) + '$' + binaryName.substring(dot + 1);
      } catch (LinkageError | SecurityException e) {
        problems.add(
            name.at(),
            what
                + " "
                + name.value()
                + " can't be loaded: "
                + e
                + clashOr(e, "; does --jars have all that it needs, built for this Java?"));
        return Optional.empty();
      }
    }
    String advice =
        Spelling.nearest(name.value(), otherNames.get())
            .or(() -> ClassNames.nearest(name.value(), code))
            .map(nearest -> "; did you mean '" + nearest + "'?")
            .orElse(
                "; give a class's full name and its jar with --jars, or a name from 'mrspec list'");
    problems.add(name.at(), what + " '" + name.value() + "' is not found" + advice);
    return Optional.empty();
  }

  /** Hadoop makes every part and record with a constructor that takes nothing. */
  boolean canConstruct(Class<?> type, Location at) {
    String fault;
    try {
      var unused = type.getDeclaredConstructor();
      fault = Modifier.isAbstract(type.getModifiers()) ? "it is abstract" : null;
    } catch (NoSuchMethodException e) {
      boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
      fault =
          isInner
              ? "it is an inner class; declare it static"
              : "it has no constructor without arguments; add one";
    } catch (LinkageError e) {
      fault = e + clashOr(e, "; add the missing jar to --jars");
    }
    if (fault != null) {
      problems.add(at, type.getName() + " can't be constructed: " + fault);
    }
    return fault == null;
  }

  private String clashOr(Throwable thrown, String advice) {
    return LibraryClash.explain(thrown, code.loader()).map(clash -> "\n" + clash).orElse(advice);
  }

  private boolean fits(Class<?> type, Role role, PartSpec spec) {
    if (Roles.fits(type, role)) {
      return true;
    }
    String roles = Roles.of(type).stream().map(Role::key).collect(Collectors.joining(" or "));
    problems.add(
        spec.at(),
        spec.use()
            + " can't be the "
            + role.key()
            + ": it is no "
            + Roles.currentBase(role).getName()
            + (roles.isEmpty() ? "" : ". It can be a " + roles));
    return false;
  }

  private boolean takesOptions(PartSpec spec, Optional<Class<? extends Record>> record) {
    List<String> known =
        record.map(Options::fields).orElse(List.of()).stream().map(OptionField::name).toList();
    Map<String, Object> values = new HashMap<>();
    spec.options()
        .forEach(
            (name, value) -> {
              values.put(name, value.value(PartResolver::provisional));
              if (!known.contains(name)) {
                problems.add(
                    value.at(),
                    spec.use()
                        + " has no option '"
                        + name
                        + "'"
                        + (known.isEmpty()
                            ? "; a plain class reads its settings from 'conf'"
                            : Spelling.suggest(name, known)));
              }
            });
    Optional<String> fault = record.flatMap(type -> fault(type, values));
    fault.ifPresent(
        message ->
            problems.add(
                culprit(spec, record.orElseThrow(), values, message), spec.use() + ": " + message));
    return fault.isEmpty();
  }

  static boolean isAbout(String option, String message) {
    return message.matches("(?s)option '" + Pattern.quote(option) + "['.].*");
  }

  /** The place of the option that a message names, or else of one without which all is well. */
  private static Location culprit(
      PartSpec spec, Class<? extends Record> record, Map<String, Object> values, String message) {
    Predicate<String> isNamed = name -> isAbout(name, message);
    Predicate<String> isInTheWay =
        name -> {
          Map<String, Object> others = new HashMap<>(values);
          others.remove(name);
          return fault(record, others).isEmpty();
        };
    return Stream.of(isNamed, isInTheWay)
        .flatMap(
            test -> spec.options().entrySet().stream().filter(option -> test.test(option.getKey())))
        .map(option -> option.getValue().at())
        .findFirst()
        .orElse(spec.at());
  }

  private static Optional<String> fault(
      Class<? extends Record> record, Map<String, Object> values) {
    try {
      Options.bind(record, values);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private List<String> namesFor(Role role) {
    return catalogue.parts().stream()
        .filter(part -> Catalogue.rolesOf(part).contains(role))
        .map(Part::name)
        .toList();
  }
}
