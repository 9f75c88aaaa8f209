package io.mrspec.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Role;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpecReaderTest {
  private static final String YAML =
      """
      name: grep
      params:
        pattern: {default: "[a-z]+", description: What to look for}
      conf: &shared {a: no, b: 010}
      jobs:
        - name: search
          mapper: {use: words, pattern: "${params.pattern}", columns: [1, 2]}
          combiner: &sum sum
          reducer: *sum
          reducers: auto
          conf: {<<: *shared, b: on}
        - name: rank
          files: [stop.txt#s, {from: search, as: counts}]
          repeat: {max: 3, until: {counter: my/changed, below: 1}}
          conf: {total: "${round} of ${counters.search/my/lines} in ${hadoop.tmp.dir}"}
      tests:
        - {name: counts, input: ["a b b"], output: ["2\\tb"]}
      """;
  private static final String JSON =
      """
      {"name": "grep", "jobs": [
        {"name": "search", "mapper": {"use": "words", "lowercase": true}, "reducers": 2}]}
      """;

  private static final Library NOTHING =
      new Library() {
        @Override
        public void add(List<Located<String>> jars) {}

        @Override
        public Optional<List<OptionField>> optionsOf(String part) {
          return Optional.empty();
        }

        @Override
        public Found find(Located<String> pipeline) {
          throw new SpecException(pipeline.at(), "no such pipeline");
        }
      };

  @Test
  void aParameterMayBeAListAndLendsItsItems() throws IOException {
    String spec =
        """
        params: {paths: [a, "b,c"]}
        jobs:
          - input: ["${params.paths}", d]
            conf: {all: "${params.paths}"}
            mapper: {use: m, whole: "${params.paths}", more: [x, "${params.paths}"], pair: {k: [v]}}
        """;
    JobEntry job = read("s.yaml", spec, Map.of()).jobs().get(0);
    assertThat(job.sources().get(0).input())
        .extracting(Located::value)
        .containsExactly("a", "b,c", "d");
    assertThat(texts(job.conf())).containsEntry("all", "a,b,c");
    assertThat(job.sources().get(0).mapper().orElseThrow().options().values())
        .map(option -> option.value(Template::known))
        .containsExactly(List.of("a", "b,c"), List.of("x", "a", "b,c"), Map.of("k", List.of("v")));
  }

  @Test
  void readsAnchorsAndMergesAndKeepsScalarsAsText() throws IOException {
    JobEntry search = read("s.yaml", YAML, Map.of()).jobs().get(0);
    assertThat(search.parts().get(Role.REDUCER).use()).isEqualTo("sum");
    assertThat(texts(search.conf())).isEqualTo(Map.of("a", "no", "b", "on"));
    assertThat(texts(search.sources().get(0).mapper().orElseThrow().options()))
        .isEqualTo(Map.of("pattern", "[a-z]+", "columns", "1,2"));
  }

  @Test
  void jsonMeansWhatYamlMeans() throws IOException {
    JobEntry fromJson =
        read("s.json", "\uFEFF" + JSON.replace("\n", "\r\n"), Map.of()).jobs().get(0);
    assertThat(fromJson.toString())
        .isEqualTo(
            read("s.yaml", JSON, Map.of()).jobs().get(0).toString().replace("s.yaml", "s.json"));
    assertThat(fromJson.reducers().orElseThrow().count()).hasValue(2);
    assertThat(fromJson.at().line()).isEqualTo(2);
  }

  @Test
  void replacesOnce() throws IOException {
    String typed = "${round} ${params.pattern} $1 \\";
    JobSpec spec = read("s.yaml", YAML, Map.of("pattern", typed));
    assertThat(texts(spec.jobs().get(0).sources().get(0).mapper().orElseThrow().options()))
        .containsEntry("pattern", typed);
    assertThat(texts(spec.jobs().get(1).conf()))
        .containsEntry("total", "2 of 7 in ${hadoop.tmp.dir}");
  }

  @Test
  void refusesAParameterThatHadoopWouldChange() {
    String spec = "params: {p: {}}\njobs:\n  - conf: {key: '$${params.p}'}\n";
    assertThatThrownBy(() -> read("s.yaml", spec, Map.of("p", "{env.HOME}")))
        .hasMessageContaining("s.yaml:3")
        .hasMessageContaining("expand");
    assertThatThrownBy(() -> read("s.yaml", spec, Map.of("p", "\u0001")))
        .hasMessageContaining("U+0001");
    assertThatThrownBy(() -> read("s.yaml", spec, Map.of())).hasMessageContaining("-p p=VALUE");
  }

  @Test
  void reportsEveryMistakeWithItsLine() {
    String spec =
        YAML.replace("combiner:", "combinor:")
            .replace("reducers: auto", "reducers: many")
            .replace("params.pattern", "params.patern")
            .replace("    repeat:", "    files: x\n    repeat:");
    assertThatThrownBy(() -> read("s.yaml", spec, Map.of()))
        .hasMessage(
            """
            s.yaml:7: no parameter 'patern' is declared; did you mean 'pattern'?
            s.yaml:8: unknown key 'combinor' in a job; did you mean 'combiner'?
            s.yaml:10: 'reducers' must be a whole number or 'auto', not 'many'
            s.yaml:14: 'files' is repeated; it is also on line 13""");
  }

  @Test
  void refusesSpecsPastTheLimits() {
    String bomb =
        "a0: &a0 [x, x]\n"
            + IntStream.range(1, 25)
                .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
                .collect(Collectors.joining());
    assertThatThrownBy(() -> read("s.yaml", bomb, Map.of())).hasMessageContaining("100,000 nodes");
    assertThatThrownBy(() -> read("s.yaml", "a: &a [*a]", Map.of()))
        .hasMessageContaining("32 levels");
    assertThatThrownBy(() -> read("s.json", "[".repeat(5000), Map.of()))
        .hasMessageContaining("32 levels");
    assertThatThrownBy(() -> read("s.yaml", "[".repeat(5000), Map.of()))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("32");
    assertThatThrownBy(() -> read("s.yaml", "#".repeat((1 << 20) + 1), Map.of()))
        .hasMessageContaining("1 MiB");
  }

  @Test
  void boundsTheWorkThatASmallSpecCanAskFor() throws IOException {
    String most = "jobs: [" + "{},".repeat(1000) + "]\n";
    assertThat(read("s.yaml", most, Map.of()).jobs()).hasSize(1000);
    assertThatThrownBy(() -> read("s.yaml", most.replace("[", "[{},"), Map.of()))
        .hasMessageContaining("1001 jobs");
    String settings =
        IntStream.range(0, 101).mapToObj(n -> "k" + n + ": v").collect(Collectors.joining(","));
    assertThatThrownBy(() -> read("s.yaml", most + "conf: {" + settings + "}", Map.of()))
        .hasMessageContaining("100,000 settings");
    String echoes = "tests: [{input: [&a " + "x".repeat(20_000) + ", *a".repeat(1000) + "]}]";
    assertThatThrownBy(() -> read("s.yaml", echoes, Map.of())).hasMessageContaining("16 MiB");
    assertThatThrownBy(() -> read("s.yaml", "jobs:\n" + "- {x: 1}\n".repeat(900), Map.of()))
        .isInstanceOfSatisfying(
            SpecException.class, refusal -> assertThat(refusal.problems()).hasSize(201));
  }

  @Property(seed = "1", tries = 4000)
  void anyMutationGivesASpecOrAClearError(@ForAll long seed, @ForAll boolean json)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> pieces =
        List.of(
            "{", "}", "[", "]", ":", "- ", "\n", " ", "\t", "&a ", "*a", "<<: ", "!!int ", "!x ",
            "? ", "\"", "'", ",", "null", "${", "\\", "\\U", "\0", "-1", "---\n", "%", "|9");
    StringBuilder text = new StringBuilder(json ? JSON : YAML);
    for (int edit = random.nextInt(4); edit >= 0; edit--) {
      int at = random.nextInt(text.length());
      text.replace(
          at,
          Math.min(text.length(), at + random.nextInt(12)),
          pieces.get(random.nextInt(pieces.size())));
    }
    String file = json ? "s.json" : "s.yaml";
    try {
      assertThat(read(file, text.toString(), Map.of()).jobs()).isNotEmpty();
    } catch (SpecException e) {
      assertThat(e.problems())
          .isNotEmpty()
          .allMatch(problem -> problem.toString().startsWith(file));
    }
  }

  private static JobSpec read(String file, String text, Map<String, String> params)
      throws IOException {
    Problems problems = new Problems();
    JobSpec spec =
        SpecReader.parse(new ByteArrayInputStream(text.getBytes(UTF_8)), file)
            .read(params, NOTHING, problems);
    problems.throwIfAny();
    return spec;
  }

  private static Map<String, String> texts(Map<String, Template> templates) {
    Map<String, String> texts = new HashMap<>();
    templates.forEach((key, template) -> texts.put(key, template.fill(2, counter -> 7L)));
    return texts;
  }
}
