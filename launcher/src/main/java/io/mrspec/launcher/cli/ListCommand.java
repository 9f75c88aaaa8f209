package io.mrspec.launcher.cli;

import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Parameter;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.SpecReader;
import io.mrspec.core.spec.Spelling;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.plan.SpecLibrary;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "List the pipelines and parts, or show one with its parameters or options.",
    footer = {"", "Examples:", "  mrspec list", "  mrspec list word-count"})
final class ListCommand implements Runnable {
  @Parameters(
      paramLabel = "NAME",
      arity = "0..1",
      description = "A pipeline, a spec's file or a part.")
  @Nullable String name;

  @Mixin CommonOptions common;

  private final Commands commands;

  ListCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public void run() {
    SpecLibrary library = new SpecLibrary(common.jars, commands.workingFolder());
    Catalogue catalogue = library.catalogue();
    if (name == null) {
      listAll(catalogue);
      return;
    }
    List<Part> parts = catalogue.parts().stream().filter(part -> part.name().equals(name)).toList();
    boolean isPipeline = catalogue.pipelineNames().contains(name) || SpecLibrary.isFileName(name);
    if (isPipeline) {
      showPipeline(name, library);
    }
    parts.forEach(this::showPart);
    if (!isPipeline && parts.isEmpty()) {
      List<String> names =
          Stream.concat(
                  catalogue.pipelineNames().stream(), catalogue.parts().stream().map(Part::name))
              .distinct()
              .toList();
      throw new SpecException(
          "no pipeline or part is named '" + name + "'" + Spelling.suggest(name, names));
    }
  }

  private void listAll(Catalogue catalogue) {
    Map<String, String> pipelines = new LinkedHashMap<>();
    catalogue
        .pipelineNames()
        .forEach(each -> pipelines.put(each, catalogue.pipeline(each).orElseThrow().description()));
    printSection("Pipelines", pipelines);
    Map<String, Map<String, String>> byRoles = new LinkedHashMap<>();
    catalogue.parts().stream()
        .sorted(
            Comparator.comparing(
                part -> Catalogue.rolesOf(part).stream().findFirst().orElse(Role.OUTPUT_FORMAT)))
        .forEach(
            part ->
                byRoles
                    .computeIfAbsent(roles(part), key -> new LinkedHashMap<>())
                    .put(part.name(), part.description()));
    byRoles.forEach((roles, parts) -> printSection("\nParts for " + roles, parts));
    Map<String, String> functions = new LinkedHashMap<>();
    catalogue.functionParts().forEach(each -> functions.put(each.name(), each.description()));
    printSection("\nFunctions that plugins add to expressions", functions);
  }

  private void showPipeline(String pipeline, SpecLibrary library) {
    SpecReader spec = library.named(pipeline);
    commands.out().println(pipeline + ": " + spec.description());
    Map<String, String> rows = new LinkedHashMap<>();
    Secrets secrets = secretsOf(spec, library);
    for (Parameter parameter : spec.parameters(library)) {
      rows.put(
          parameter.name(),
          parameter.description()
              + parameter
                  .byDefault()
                  .map(
                      value ->
                          defaultNote(
                              !value.isEmpty() && secrets.hidesParameter(parameter.name())
                                  ? Secrets.MASK
                                  : secrets.mask(value)))
                  .orElse(" (required)")
              + parameter
                  .variable()
                  .map(variable -> " (environment: " + variable + ")")
                  .orElse(""));
    }
    printSection("\nParameters, given as -p NAME=VALUE", rows);
  }

  /** A default may be secret by what it feeds. */
  private Secrets secretsOf(SpecReader spec, SpecLibrary library) {
    try {
      spec.read(
          Map.of(), library, new Problems(), read -> commands.record().hide(Secrets.of(read)));
    } catch (SpecException expected) {
      // It may lack a required parameter, and has been read all the same.
    }
    return commands.record().secrets();
  }

  private void showPart(Part part) {
    commands.out().println(part.name() + ": " + part.description());
    commands.out().println("A " + roles(part) + ", of the class " + part.type().getName());
    Map<String, String> rows = new LinkedHashMap<>();
    for (OptionField option : part.options().map(Options::fields).orElse(List.of())) {

      rows.put(
          option.name(),
          option.explanation()
              + (option.isRequired() ? " (required)" : defaultNote(option.byDefault())));
    }
    printSection("\nOptions, given as {use: " + part.name() + ", NAME: VALUE}", rows);
  }

  private void printSection(String title, Map<String, String> rows) {
    if (!rows.isEmpty()) {
      int width = rows.keySet().stream().mapToInt(String::length).max().orElse(0);
      commands.out().println(title + ":");
      rows.forEach(
          (key, text) ->
              commands.out().println("  " + key + " ".repeat(width + 2 - key.length()) + text));
    }
  }

  private static String defaultNote(String value) {
    return value.isEmpty() ? "" : " (default: " + value + ")";
  }

  private static String roles(Part part) {
    return Catalogue.rolesOf(part).stream().map(Role::key).collect(Collectors.joining(" or "));
  }
}
