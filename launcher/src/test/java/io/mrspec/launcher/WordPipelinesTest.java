package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.report.JobResult;
import io.mrspec.launcher.run.RunFailedException;
import io.mrspec.launcher.runtime.engine.Tuning;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordPipelinesTest {
  private static final Comparator<String> BY_BYTES = Comparator.comparing(Text::new);
  private static final Map<String, Comparator<String>> ORDERS =
      Map.of(
          "word-count", BY_BYTES,
          "word-count-reversed", BY_BYTES.reversed(),
          "word-count-by-length",
              Comparator.<String>comparingLong(word -> word.codePoints().count())
                  .thenComparingInt(word -> word.codePoints().sum())
                  .thenComparing(BY_BYTES));
  private static final List<String> SYLLABLES =
      List.of(
          "a", "b", "Z", "é", "温", "\uFFEE", "😀", "\0", "http://example.org/a/", "x".repeat(140));
  private static final List<String> SPACES = List.of(" ", " ", "\n", "\r\n", "\r", "\t", "\u3000");

  private Workbench bench;

  @BeforeEach
  void open(@TempDir File folder) {
    bench = new Workbench(folder.toPath());
  }

  @Test
  void countsGiantWordsInLowerCaseBesideSmallOnes() throws Exception {
    String giant = "Ab".repeat(9 << 19);
    String lowered = "ab".repeat(9 << 19);
    String input = bench.write("in.txt", "X " + giant + " x\n" + lowered + " É\n");

    bench.pipeline("word-count").input(input).param("lowercase", "true").noCheck().run();

    assertThat(bench.output())
        .map(line -> line.replace(lowered, "giant"))
        .containsExactly("giant\t2", "x\t2", "é\t1");
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anySplitsReducersAndBudgetGiveThePlainCountAndStockHadoops(int seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    String name = ORDERS.keySet().stream().sorted().toList().get(seed % 3);
    String text = corpus(random);
    Map<String, Long> counts = count(text, "\\P{IsWhite_Space}+");
    Pipeline pipeline =
        bench
            .pipeline(name)
            .input(bench.write("in.txt", text))
            .overwrite()
            .noCheck()
            .set(FileInputFormat.SPLIT_MAXSIZE, "" + (1 + text.length() / (1 + random.nextInt(6))))
            .set(MRJobConfig.NUM_REDUCES, "" + (1 + random.nextInt(5)))
            .set(Tuning.BUDGET_BYTES, "" + (1 << random.nextInt(12, 22)))
            .set(MRJobConfig.IO_SORT_MB, "1");
    if (seed % 4 == 0) {
      pipeline.noCombiner();
    }

    JobResult job = pipeline.run().job("count");

    assertThat(bench.output()).isEqualTo(lines(counts, ORDERS.get(name)));
    assertThat(job.counter(TaskCounter.MAP_INPUT_RECORDS)).isEqualTo(text.lines().count());
    assertThat(job.counter(TaskCounter.MAP_OUTPUT_RECORDS))
        .isEqualTo(counts.values().stream().mapToLong(n -> n).sum());
    assertThat(job.counter(TaskCounter.REDUCE_INPUT_GROUPS)).isEqualTo(counts.size());
    List<List<String>> fast = bench.parts();
    pipeline.set(MRJobConfig.MAP_OUTPUT_COMPRESS, "" + (seed >= 16));
    if (seed % 8 < 6) {
      pipeline.set(
          MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
          "org.apache.hadoop.mapred.MapTask$MapOutputBuffer");
    }
    if (seed % 8 >= 3) {
      pipeline.set(
          MRConfig.SHUFFLE_CONSUMER_PLUGIN, "org.apache.hadoop.mapreduce.task.reduce.Shuffle");
    }
    pipeline.run();
    assertThat(bench.parts()).isEqualTo(fast);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\p{L}+", "[^b]+", "\\S+", "[a-z:/.]+", "a\\S*", "^\\w*", "\\w+ \\w+"})
  void aPatternSaysWhatAWordIs(String pattern) throws Exception {
    String text = corpus(new SplittableRandom(3));
    bench.pipeline("word-count").input(bench.write("in.txt", text)).param("pattern", pattern).run();
    assertThat(bench.output()).isEqualTo(lines(count(text, pattern), BY_BYTES));
  }

  @Test
  void keepsInitialsWholeAndInOrderOverManyReducers() throws Exception {
    Pipeline pipeline =
        bench
            .pipeline("word-initials")
            .input(bench.write("in.txt", corpus(new SplittableRandom(5))))
            .overwrite();
    pipeline.run();
    List<String> oneReducer = bench.output();
    pipeline.set(MRJobConfig.NUM_REDUCES, "4").run();
    assertThat(bench.output()).hasSize(SYLLABLES.size()).isEqualTo(oneReducer);
    assertThat(bench.parts().stream().filter(part -> !part.isEmpty())).hasSizeGreaterThan(2);
  }

  @Test
  void partsCanBeRecombined() throws Exception {
    String spec =
        "jobs: [{mapper: words, combiner: sum, reducer: sum}, {partitioner: by-initial, grouping: same-initial, sort: reversed, reducer: sum, reducers: 3}]";
    bench
        .pipeline(bench.write("own.yaml", spec))
        .input(bench.write("in.txt", "a ab b c c cd d"))
        .run();
    assertThat(bench.output()).containsExactly("d\t1", "c\t3", "b\t1", "a\t2");
  }

  @Test
  void holdsTheReducersToThePartitions() throws Exception {
    Pipeline pipeline =
        bench.pipeline("word-count-by-letter").input(bench.write("in.txt", "u a")).overwrite();
    assertThatThrownBy(pipeline.set(MRJobConfig.NUM_REDUCES, "2")::run)
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("4 partitions");
    assertThat(pipeline.set(MRJobConfig.NUM_REDUCES, "1").run().warnings())
        .anyMatch(warning -> warning.contains("skips its partitioner"));
    assertThat(pipeline.set(MRJobConfig.NUM_REDUCES, "5").run().warnings())
        .anyMatch(warning -> warning.contains("empty"));
    assertThat(bench.parts())
        .containsExactly(List.of("a\t1"), List.of(), List.of(), List.of("u\t1"), List.of());
  }

  @Test
  void readsFoldersGlobsAndOddNames() throws Exception {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("zipped".getBytes(UTF_8));
    }
    bench.write("in/deep/a.gz", zipped.toByteArray());
    bench.write("in/empty.gz", "");
    bench.write("in/_hidden", "no");
    bench.write("logs/10:30.log", "glob");
    bench.write("logs/10:30.txt", "no");
    String odd = bench.write("a [1], 100% ${user.name} #?:*.txt", "odd");

    bench
        .pipeline("word-count")
        .input("in")
        .input("lo?s/*.{log,x}")
        .input(odd)
        .input("in/deep")
        .run();

    assertThat(bench.output()).containsExactly("glob\t1", "odd\t1", "zipped\t1");
  }

  @Test
  void invalidBytesFailWithTheirLineOrAreSetAside() throws Exception {
    byte[] text =
        ("fine\n".repeat(40) + "caf\u00E9\n" + "fine\n".repeat(40) + "na\u00EFve\n")
            .getBytes(StandardCharsets.ISO_8859_1);
    Pipeline pipeline =
        bench
            .pipeline("word-count")
            .input(bench.write("in.txt", text))
            .set(FileInputFormat.SPLIT_MAXSIZE, "100");
    assertThatThrownBy(pipeline::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageFindingMatch("in.txt:(41|82): .*--encoding");
    assertThatThrownBy(pipeline.maxBadRecords(1)::run).hasMessageContaining("2 bad records");
    assertThat(bench.names("")).containsExactly("in.txt");

    pipeline.maxBadRecords(2).run();

    assertThat(bench.output()).containsExactly("fine\t80");
    assertThat(Files.readAllLines(bench.folder().resolve("out/_rejected")))
        .map(line -> line.substring(0, 9))
        .containsExactly("in.txt\t41", "in.txt\t82");
  }

  private static String corpus(SplittableRandom random) {
    StringBuilder text = new StringBuilder();
    int longest = 2 + random.nextInt(5);
    for (int word = random.nextInt(500, 6000); word > 0; word--) {
      random
          .ints(1 + random.nextInt(longest), 0, SYLLABLES.size())
          .forEach(syllable -> text.append(SYLLABLES.get(syllable)));
      text.append(SPACES.get(random.nextInt(SPACES.size())));
    }
    return text.toString();
  }

  private static Map<String, Long> count(String text, String word) {
    Pattern pattern = Pattern.compile(word);
    return text.lines()
        .flatMap(line -> pattern.matcher(line).results())
        .map(match -> match.group())
        .filter(match -> !match.isEmpty())
        .collect(Collectors.groupingBy(match -> match, Collectors.counting()));
  }

  private static List<String> lines(Map<String, Long> counts, Comparator<String> order) {
    return counts.keySet().stream()
        .sorted(order)
        .map(word -> (word.contains("\t") ? '"' + word + '"' : word) + "\t" + counts.get(word))
        .toList();
  }
}
