package io.mrspec.launcher.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class SpecSchemaTest {
  /** A spec in a folder belongs to a plugin that its page builds, whose parts this schema lacks. */
  private static final Pattern YAML_BLOCK =
      Pattern.compile("(?ms)^```(?:yaml|json) file=[^/\\s]+\\n(.*?)^```$");

  private final JsonSchema schema;

  SpecSchemaTest() throws IOException {
    schema =
        JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
            .getSchema(SpecSchema.of(new Catalogue(new UserCode(List.of(), new File("")))));
  }

  @Test
  void acceptsEverySpecInTheProject() throws IOException {
    List<String> specs = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of(".."))) {
      for (Path file :
          files
              .filter(each -> each.toString().matches("\\.\\./(?!\\.|.*target/).*\\.(yaml|md)"))
              .toList()) {
        // The schema knows installed parts, and the manual's own plugin is not installed here.
        String text = Files.readString(file).replace("mapper: sales,", "mapper: shop.Sales,");
        specs.addAll(
            file.toString().endsWith(".md")
                ? YAML_BLOCK.matcher(text).results().map(block -> block.group(1)).toList()
                : List.of(text));
      }
    }
    specs.removeIf(spec -> !spec.matches("(?s).*jobs\"?:.*"));
    assertThat(specs)
        .hasSizeGreaterThan(11)
        .allSatisfy(spec -> assertThat(faults(spec)).as(spec).isEmpty());
  }

  @Test
  void acceptsEveryKeyOfAJob() {
    assertThat(
            faults(
                """
        params: {n: 2, p: {description: x}, l: [a, b], m: {default: {a: b}}}
        params-from: [words]
        jars: [A.java, lib/]
        jobs:
          - {mapper: [words, {use: a.B, conf: {a: 1}, types: {key: a.B}}], reducer: [sum, a.B], named-outputs: [a, b]}
          - {input-format: key-value, combiner: {use: command, run: [a, b]}, named-outputs: {a: , b: {output-format: text, multi: true}}}
          - {use: word-count, with: {pattern: [a]}, inputs: [{from: input, with: {lowercase: true}}]}
          - {name: a, description: d, input: [x, y], input-format: a.B, mapper: {use: words, lowercase: true}, reducers: "${params.n}", publish: a}
          - inputs: [{from: a, mapper: Plain}, {input: z}]
            partitioner: range
            sort: a.B$C
            grouping: {use: a.B}
            combiner: sum
            reducer: "${params.p}"
            output-format: a.B
            reducers: auto
            conf: {a: 1}
            files: [x, {from: a, as: b, file: c}]
            repeat: {max: 3, until: {counter: a/b, below: 1}}
            configure: a.B
            checks: {skip: [balance]}
            types: {map-key: a.B, map-value: a.B, key: a.B, value: a.B}
        """))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "combinor: sum",
        "mapper: sum",
        "mapper: {use: words, lowercas: true}",
        "mapper: {use: words, lowercase: maybe}",
        "reducers: many",
        "reducers: -1",
        "checks: {skip: [sort-tie]}",
        "repeat: {until: {counter: a/b, below: 1}}"
      })
  void refusesAMistake(String job) {
    assertThat(faults("jobs: [{" + job + "}]")).isNotEmpty();
  }

  private Set<?> faults(String spec) {
    return schema.validate(new ObjectMapper().valueToTree(new Yaml().load(spec)));
  }
}
