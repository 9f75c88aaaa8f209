package io.mrspec.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs give under {@code mrspec jar} what they give on stock Hadoop. */
@Timeout(180)
class JarParityIT {
  private Programs programs;

  @BeforeEach
  void writeInputs(@TempDir Path folder, @TempDir File temporary) throws IOException {
    programs = Programs.in(folder, temporary);
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder words = new StringBuilder();
    StringBuilder pairs = new StringBuilder();
    StringBuilder[] sides = {new StringBuilder(), new StringBuilder()};
    for (int line = 0; line < 300; line++) {
      // No two words that grep finds are as common as each other, since the order of such a tie is
      // open.
      words.append("w").append((int) Math.sqrt(line)).append(" caf\u00e9\n");
      pairs.append(random.nextInt(-9, 9)).append(' ').append(line * 7 % 300).append('\n');
      sides[0].append(1000 + 2 * line).append("\tleft\n");
      sides[1].append(1000 + 3 * line).append("\tright\n");
    }
    // Hadoop passes on bytes that are no UTF-8.
    programs.bench().write("words", words.toString().getBytes(StandardCharsets.ISO_8859_1));
    programs.bench().write("pairs", pairs.toString());
    programs.bench().write("left.tsv", sides[0].toString());
    programs.bench().write("right.tsv", sides[1].toString());
  }

  @ParameterizedTest
  @CsvSource({
    "wordcount -D mapreduce.job.reduces=2 words OUT, words",
    "grep words OUT 'w[0-9]\\b', words",
    "secondarysort -D mapreduce.job.reduces=3 pairs OUT, pairs",
    "aggregatewordcount words OUT 2 textinputformat, words",
    "join -r 1 -inFormat org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat"
        + " -outFormat org.apache.hadoop.mapreduce.lib.output.TextOutputFormat"
        + " -outKey org.apache.hadoop.io.Text left.tsv right.tsv OUT, left.tsv"
  })
  void anExampleAndTheSpecWrittenFromIt(String example, String input) throws Exception {
    onBoth("--write-spec spec.yaml", "\"$EXAMPLES\" " + example);
    programs.succeed("mrspec run spec.yaml -i " + input + " -o again");

    Map<String, String> parts = programs.files("stock");
    parts.keySet().removeIf(name -> !name.startsWith("part-"));
    assertThat(String.join("", parts.values())).isNotEmpty();
    assertThat(programs.files("again")).containsAllEntriesOf(parts);
  }

  @Test
  void piIsEstimatedAlike() throws Exception {
    String command = " jar \"$EXAMPLES\" pi 3 1000 | tail -1";
    assertThat(programs.succeed("mrspec" + command).out())
        .startsWith("Estimated value of Pi is 3.1")
        .isEqualTo(programs.succeed("hadoop" + command).out());
  }

  @Test
  void teraSortIsGeneratedSortedAndValidated() throws Exception {
    onBoth("", "\"$EXAMPLES\" teragen 3000 OUT");
    programs.succeed("mv ours rows; rm -r stock");
    onBoth("", "\"$EXAMPLES\" terasort -D mapreduce.job.reduces=3 rows OUT");
    programs.succeed("mv ours sorted; rm -r stock");
    onBoth("", "\"$EXAMPLES\" teravalidate sorted OUT");

    assertThat(programs.files("ours").get("part-r-00000")).matches("checksum\t\\w+\n");
  }

  @Test
  void streamingSortsBySecondField() throws Exception {
    programs.bench().write("scripts/tabs.sh", "tr ' ' '\\t'\n");
    onBoth(
        "--write-spec spec.yaml",
        """
        "$STREAMING" -files scripts/tabs.sh -D stream.num.map.output.key.fields=2 \\
          -D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator \\
          -D mapreduce.partition.keycomparator.options='-k1,1n -k2,2nr' \\
          -D mapreduce.partition.keypartitioner.options=-k1,1 \\
          -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner -numReduceTasks 2 \\
          -input pairs -output OUT -mapper 'sh tabs.sh' -reducer cat""");
    programs.succeed("mrspec run spec.yaml -i pairs -o again");

    String part = programs.files("stock").get("part-00001");
    assertThat(part.lines()).hasSizeGreaterThan(50);
    assertThat(programs.files("again")).containsEntry("part-00001", part);
    assertThat(programs.bench().names("")).doesNotContain("tabs.sh");
  }

  @Test
  void aGraphUnderJobControl() throws Exception {
    programs.succeed(
        "mkdir apart; javac -proc:none -cp \"$HADOOP\" -d classes Nightly.java && jar cf app.jar -C classes .");
    Process stock =
        programs.start("cd apart; hadoop jar ../app.jar 'shop.Nightly$Graph' ../words ../stock");
    programs.succeed("mrspec jar --write-spec spec.yaml app.jar 'shop.Nightly$Graph' words ours");
    programs.succeed("rm -r left right; mrspec run spec.yaml -i words -o again");

    assertThat(Programs.await(stock).status()).isZero();
    assertThat(programs.files("ours")).isEqualTo(programs.files("stock"));
    assertThat(programs.files("again").get("part-r-00000"))
        .contains("w1\t9\n")
        .isEqualTo(programs.files("stock").get("part-r-00000"));
    assertThat(programs.bench().folder().resolve("spec.yaml"))
        .content()
        .contains("db.password")
        .doesNotContain("hunter22");
  }

  /** Runs a program on both at once, with OUT for its output. */
  private void onBoth(String options, String program) throws Exception {
    // Both would link their side files under one name.
    Process stock =
        programs.start(
            "mkdir -p apart; cd apart; ln -sf ../{words,pairs,rows,sorted,scripts,*.tsv} .; hadoop jar "
                + program.replace("OUT", "../stock"));
    Programs.Ended ours =
        programs.succeed("mrspec jar " + options + " " + program.replace("OUT", "ours"));
    Programs.Ended theirs = Programs.await(stock);

    assertThat(theirs.status()).as(theirs.err()).isZero();
    assertThat(programs.files("ours")).isEqualTo(programs.files("stock"));
    assertThat(ours.err())
        .contains("running as")
        .doesNotContain("warning:", "one at a time", "stock Hadoop");
  }
}
