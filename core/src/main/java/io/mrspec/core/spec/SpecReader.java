package io.mrspec.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A parsed YAML or JSON document, from which a {@link JobSpec} is read for given parameters. */
public final class SpecReader {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_JOBS = 1000;
  private static final List<String> KEYS =
      List.of(
          "name", "description", "input", "output", "params", "conf", "jobs", "tests", "$schema");

  private final Node root;

  private SpecReader(Node root) {
    this.root = root;
  }

  /**
   * Parses UTF-8 text.
   *
   * @param file the name for messages; one that ends in {@code .json} means JSON
   * @throws SpecException if it is no such document, or is past the limits
   */
  public static SpecReader parse(InputStream in, String file) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw Node.refusal(new Location(file, 0), "the spec is past the limit of 1 MiB");
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      String body = text.startsWith("\uFEFF") ? text.substring(1) : text;
      boolean isJson = file.toLowerCase(Locale.ROOT).endsWith(".json");
      return new SpecReader(isJson ? JsonNodes.parse(body, file) : YamlNodes.parse(body, file));
    } catch (CharacterCodingException e) {
      throw Node.refusal(new Location(file, 0), "the spec is not valid UTF-8; save it as UTF-8");
    }
  }

  public String description() {
    Fields top = new Fields(root, "a spec", new Problems());
    return rawText(top, "description").orElse("");
  }

  public List<Parameter> parameters() {
    Problems problems = new Problems();
    return parameters(new Fields(root, "a spec", problems), problems);
  }

  /** The spec's own tests, which need no parameter's value. */
  public List<SpecTest> tests(Problems problems) {
    List<SpecTest> tests = new ArrayList<>();
    for (Node node : new Fields(root, "a spec", problems).list("tests")) {
      Fields test =
          new Fields(node, "a test", problems)
              .allowing(List.of("name", "input", "params", "output"));
      Fields given = test.fields("params");
      Map<String, String> params = new HashMap<>();
      given.all().forEach((key, value) -> params.put(key, given.text(value, key).value()));
      test.require("output");
      String name = rawText(test, "name").orElse("test " + (tests.size() + 1));
      tests.add(new SpecTest(name, lines(test, "input"), params, lines(test, "output"), node.at()));
    }
    return tests;
  }

  /** Reads the spec, noting each mistake. If there is one, the result serves only to find more. */
  public JobSpec read(Map<String, String> given, Problems problems) {
    Fields top = new Fields(root, "a spec", problems).allowing(KEYS);
    refuseTooMany(top);
    List<Parameter> parameters = parameters(top, problems);
    Values values =
        new Values(new Placeholders(bind(parameters, given, top, problems), problems), problems);
    JobReader jobReader = new JobReader(values, problems);
    List<JobEntry> jobs = new ArrayList<>();
    for (Node job : top.list("jobs")) {
      jobs.add(jobReader.read(job, jobs.size() + 1));
    }
    if (jobs.isEmpty()) {
      problems.add(top.at("jobs"), "a spec needs 'jobs', a list of at least one job");
    }
    return new JobSpec(
        rawText(top, "name").orElse(root.at().file().replaceAll("^.*/|\\.[^.]*$", "")),
        rawText(top, "description").orElse(""),
        values.texts(top, "input"),
        values.text(top, "output"),
        parameters,
        values.conf(top),
        jobs,
        tests(problems),
        top.at());
  }

  private static void refuseTooMany(Fields top) {
    long jobs = top.list("jobs").size();
    if (jobs > MAX_JOBS) {
      throw Node.refusal(
          top.at("jobs"), "the spec has " + jobs + " jobs, which is past the limit of 1,000");
    }
    if (jobs * top.fields("conf").all().size() > Node.MAX_NODES) {
      throw Node.refusal(
          top.at("conf"),
          "the spec is past the limit of 100,000 settings, with 'conf' counted for each job");
    }
  }

  private static List<Parameter> parameters(Fields top, Problems problems) {
    List<Parameter> parameters = new ArrayList<>();
    top.fields("params")
        .all()
        .forEach((name, node) -> parameters.add(parameter(name, node, problems)));
    return parameters;
  }

  private static Parameter parameter(String name, Node node, Problems problems) {
    if (node instanceof Node.Scalar shorthand) {
      return new Parameter(name, "", Optional.of(shorthand.text()));
    }
    Fields fields =
        new Fields(node, "parameter '" + name + "'", problems)
            .allowing(List.of("default", "description"));
    return new Parameter(
        name, rawText(fields, "description").orElse(""), rawText(fields, "default"));
  }

  private static Map<String, String> bind(
      List<Parameter> parameters, Map<String, String> given, Fields top, Problems problems) {
    Map<String, String> bound = new LinkedHashMap<>();
    for (Parameter parameter : parameters) {
      String name = parameter.name();
      if (!given.containsKey(name) && parameter.byDefault().isEmpty()) {
        problems.add(
            top.fields("params").at(name),
            "parameter '" + name + "' is required: give it with -p " + name + "=VALUE");
      }
      bound.put(name, given.getOrDefault(name, parameter.byDefault().orElse("1")));
    }
    given.keySet().stream()
        .filter(name -> !bound.containsKey(name))
        .forEach(
            name ->
                problems.add(
                    new Location(top.at().file(), 0),
                    "no parameter '"
                        + name
                        + "' is declared"
                        + Spelling.suggest(name, bound.keySet())));
    return bound;
  }

  private static Optional<String> rawText(Fields fields, String key) {
    return fields.get(key).map(node -> fields.text(node, key).value());
  }

  /** A list of lines, or one block of text. */
  private static List<String> lines(Fields test, String key) {
    if (test.get(key).orElse(null) instanceof Node.Scalar block) {
      return block.text().lines().toList();
    }
    return test.list(key).stream().map(node -> test.text(node, key).value()).toList();
  }
}
