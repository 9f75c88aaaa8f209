package io.mrspec.core.spec;

import io.mrspec.core.plugin.Role;
import java.util.List;
import java.util.stream.Stream;

/**
 * The keys of each mapping in a spec. Reading refuses any other, and the JSON Schema is made from
 * them.
 */
public enum Keys {
  SPEC(
      key("name", "text", "Default: the file's name"),
      key("description", "text", "Shown in lists and reports"),
      key("input", "text*", "Files, folders, globs or Hadoop URIs. -i overrides them"),
      key("output", "text", "Where the result goes. -o overrides it"),
      key("jars", "text*", "Jars, .java files and folders of either, or of classes"),
      key("params", "{text*|parameter}", "Given with -p, and used as ${params.NAME}"),
      key("params-from", "text*", "Parts whose options are parameters too"),
      key("conf", "{text}", "Hadoop settings for every job"),
      required("jobs", "job*", "Each runs once those that it reads have succeeded"),
      key("tests", "test*", "Lines in and lines out, which 'mrspec test' runs"),
      key("$schema", "text", "For editors")),
  SOURCE(
      key("input", "text*", "Paths that it reads instead of another job"),
      key("from", "text*", "The jobs whose records it reads, or input. Default: the job before it"),
      key("with", "{value}", "Parameters of the pipeline that 'use' names"),
      part(Role.INPUT_FORMAT, "Turns files into records. Default: checked lines of text"),
      key("mapper", "mapper|chain", "Turns each record into keys and values. A list is a chain")),
  JOB(
      SOURCE,
      key("name", "text", "Default: its place in the list, as in job1"),
      key("description", "text", "For those who read the spec"),
      key(
          "use",
          "pipeline|text",
          "An installed pipeline, or another spec's path, to run as this job"),
      key("inputs", "source*", "For joins: several sources, each with its own mapper"),
      part(Role.PARTITIONER, "Picks each record's reducer"),
      part(Role.SORT, "The order of the keys"),
      part(Role.GROUPING, "Which neighbouring keys share a call of the reducer"),
      part(Role.COMBINER, "Merges a key's values before the shuffle"),
      key(
          "reducer",
          "reducer|chain",
          "Turns each group into the job's result. A list goes on with mappers"),
      part(Role.OUTPUT_FORMAT, "Writes the result. Default: tab-separated text"),
      key("reducers", "reducer-count|typed-number", "A number (0: map only), or auto"),
      key("publish", "text", "The folder under the output that takes the job's result"),
      key("conf", "{text}", "Hadoop settings for this job"),
      key("files", "text*|side-file*", "Side files, which tasks open by their bare names"),
      key(
          "named-outputs",
          "text*|output-map",
          "What MultipleOutputs may write to: names, or each with its settings"),
      key(
          "on-error",
          "on-error|placeholder",
          "reject makes an exception in the mapper a bad record. Default: fail"),
      key("repeat", "repeat", "Runs the job in rounds, each reading the one before"),
      key("configure", "text", "A Consumer<Job> class, called after the spec is applied"),
      key(
          "checks",
          "static|checks",
          "Laws to skip; or static, to run none of the job's code on a sample"),
      key("types", "types", "Class names, for types that can't be inferred")),
  SIDE_FILE(
      required("from", "text", "The job whose result it is"),
      required("as", "text", "The name under which tasks open it"),
      key("file", "text", "Just this file of the result")),
  NAMED_OUTPUT(
      part(Role.OUTPUT_FORMAT, "Default: text"),
      key("key", "text", "A class. Default: the job's"),
      key("value", "text", "A class. Default: the job's"),
      key("multi", "text", "true for what the old API calls a multi named output")),
  LINK_TYPES(
      key("key", "text", "Of what this part writes"),
      key("value", "text", "Of what this part writes")),
  REPEAT(
      required("max", "round-count|typed-number", "The most rounds"),
      key("until", "until", "Stops early")),
  UNTIL(
      required("counter", "text", "GROUP/NAME"),
      required("below", "integer|typed-number", "Stop once the counter is less than this")),
  CHECKS(key("skip", "law*|placeholder*", "The laws that are not to be tried")),
  TYPES(
      key("map-key", "text", "Of what the mappers write"),
      key("map-value", "text", "Of what the mappers write"),
      key("key", "text", "Of what the job writes"),
      key("value", "text", "Of what the job writes")),
  PARAMETER(
      key("default", "value", "Without one, the parameter is required"),
      key("env", "text", "An environment variable that gives the value, unless -p or 'with' does"),
      key("secret", "truth", "true masks the value in all that is printed or stored"),
      key("description", "text", "Default: that of the option which it feeds")),
  TEST(
      key("name", "text", "Default: its place in the list"),
      key("input", "text*", "The lines of the input"),
      key("input-name", "text", "The name of their file, such as in.jsonl. Default: input.txt"),
      key("files", "{text*}", "For each path that the spec names, lines to read instead"),
      key("params", "{text*}", "As -p gives them"),
      required("output", "text*", "The lines that must come out"));

  /**
   * One key.
   *
   * @param form what its value can be: names of the schema's definitions, with {@code |} between.
   *     One with a {@code *} may also be the item of a list. Braces around all make it a mapping of
   *     any names to such values
   */
  public record Key(String name, String form, String description, boolean isRequired) {}

  @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable
  private final List<Key> all;

  Keys(Key... own) {
    all = List.of(own);
  }

  Keys(Keys included, Key... own) {
    all = Stream.concat(included.all.stream(), Stream.of(own)).toList();
  }

  public List<Key> all() {
    return all;
  }

  List<String> names() {
    return all.stream().map(Key::name).toList();
  }

  private static Key key(String name, String form, String description) {
    return new Key(name, form, description, false);
  }

  private static Key required(String name, String form, String description) {
    return new Key(name, form, description, true);
  }

  private static Key part(Role role, String description) {
    return key(role.key(), role.key(), description);
  }
}
