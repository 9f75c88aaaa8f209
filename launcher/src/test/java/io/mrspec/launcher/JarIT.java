package io.mrspec.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.testing.MiniCluster;
import io.mrspec.launcher.testing.MiniClusterExtension;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code mrspec jar} does around a driver. */
@Timeout(180)
class JarIT {
  private Programs programs;
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder, @TempDir File temporary) throws IOException {
    programs = Programs.in(folder, temporary);
    bench = programs.bench();
    bench.write("in", "b a b\nc\n");
  }

  @Test
  void aSideFileIsLinkedForTheJobButNeverOverTheUsersOwn() throws Exception {
    bench.write("lists/stop", "c\n");
    String command = "mrspec jar Nightly.java -files lists/stop -D stop=stop in ";

    assertThat(programs.succeed(command + "out").out()).startsWith("SUCCEEDED 3 job_local");
    assertThat(bench.output()).containsExactly("a\t1", "b\t2");
    assertThat(bench.names("")).containsExactly("Nightly.java", "in", "lists", "out");

    bench.write("stop", "b\n");
    programs.succeed(command + "other");
    assertThat(bench.folder().resolve("stop")).hasContent("b");
  }

  @Test
  void aDriverThatCatchesARefusalFailsAndItsStatusSaysSo() throws Exception {
    bench.write(
        "Calm.java",
        """
     import org.apache.hadoop.fs.Path;
     import org.apache.hadoop.mapred.*;

     public class Calm {
       public static void main(String[] args) {
         JobConf job = new JobConf();
         FileInputFormat.addInputPath(job, new Path("in"));
         FileOutputFormat.setOutputPath(job, new Path("out"));
         try {
           JobClient.runJob(job);
         } catch (Exception e) {
           System.out.println("never mind");
         }
         System.exit(0);
       }
     }
     """);
    String command = "mrspec jar --status s.json --log run.log Calm.java --status drivers.json";

    assertThat(programs.succeed(command).err()).doesNotContain("JobSubmitter");
    assertThat(bench.folder().resolve("s.json"))
        .content()
        .contains("\"succeeded\"", "MAP_INPUT_RECORDS");
    assertThat(programs.run(command).status()).isEqualTo(1);
    assertThat(bench.folder().resolve("s.json")).content().contains("\"failed\"", "was refused");
    assertThat(bench.folder().resolve("run.log"))
        .content()
        .contains("JobSubmitter", "2 records in", "was refused");
    assertThat(bench.names("")).doesNotContain("drivers.json");
  }

  @Test
  void streamingsOldFileOptionReplacesNothingAndLeavesNothing() throws Exception {
    bench.write("scripts/up.sh", "tr a-z A-Z\n");
    String command =
        "mrspec jar \"$STREAMING\" -input in -mapper 'sh up.sh' -file scripts/up.sh -output ";
    programs.succeed(command + "out");
    assertThat(bench.output()).containsExactly("B A B\t", "C\t");
    assertThat(bench.names("")).doesNotContain("up.sh");

    bench.write("up.sh", "mine");
    assertThat(programs.run(command + "other").status()).isEqualTo(2);
    assertThat(bench.folder().resolve("up.sh")).hasContent("mine");
  }

  @Test
  void classesComeFromAJarsLibAndFromHadoopClasspath() throws Exception {
    programs.succeed(
        """
        javac -proc:none -cp "$HADOOP" -d classes Nightly.java && mkdir -p app/lib extra/shop &&
        mv 'classes/shop/Nightly$Words.class' extra/shop && jar cf words.jar -C extra . && rm -r extra &&
        jar cf app/lib/rest.jar -C classes . && jar cfe app.jar shop.Nightly -C app . && rm -r app classes &&
        HADOOP_CLASSPATH='missing.jar:words.jar' mrspec jar app.jar in out""");

    assertThat(bench.output()).containsExactly("a\t1", "b\t2", "c\t1");
    Programs.Ended lacking = programs.run("mrspec jar app.jar in other");
    assertThat(lacking.status()).isEqualTo(1);
    assertThat(lacking.err())
        .contains("NoClassDefFoundError", "Nightly$Words")
        .doesNotContain("at org.apache");
  }

  @Test
  void theOldApisDefaultsHoldOnTheFastPathAndOnStockHadoop() throws Exception {
    programs.succeed("mrspec jar Nightly.java Old in out");
    Programs.Ended onStock = programs.succeed("mrspec jar Nightly.java Nightly.Old in stock yes");

    assertThat(onStock.err()).containsOnlyOnce("runs on stock Hadoop, since mrspec.stock");
    assertThat(programs.files("out"))
        .containsEntry("part-00000", "0\tb a b\n6\tc\n")
        .isEqualTo(programs.files("stock"));
  }

  @Test
  void staticFieldsPassBothWaysWithAWarning() throws Exception {
    bench.write("many/1", "a\nb\n");
    bench.write("many/2", "c\n");
    Programs.Ended ended = programs.succeed("mrspec jar Nightly.java Sharing many out");

    assertThat(ended.out()).isEqualTo("3 lines\n");
    assertThat(ended.err()).contains("warning:", "Sharing.lines", "would not work on a cluster");
    assertThat(bench.output()).containsExactly("given\t6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mrspec jar Nightly.java Careless in out                         | 3 | [combiner-result]
          echo fail > in; mrspec jar Nightly.java in out                  | 1 | no such word
          mrspec jar Nightly.java in in                                   | 1 | already exists
          mrspec jar Nightly.java                                         | 1 | at shop.Nightly.main(Nightly.java:
          echo 'class A { int x = ; }' > A.java; mrspec jar A.java        | 2 | A.java:1
          mrspec jar missing.jar                                          | 2 | missing.jar does not exist
          touch a.yaml; mrspec jar --write-spec a.yaml Nightly.java in out | 2 | a.yaml exists
          cp "$EXAMPLES" a.jar; jar xf a.jar org; jar cf a.jar org; mrspec jar a.jar Wrong | 2 | org.apache.hadoop.examples.Grep
          """)
  void aFailureGetsAShortMessageAndItsStatus(String command, int status, String says)
      throws Exception {
    Programs.Ended ended = programs.run(command);

    assertThat(ended.err()).contains("error: ", says).doesNotContain("at org.apache");
    assertThat(ended.status()).isEqualTo(status);
    assertThat(bench.folder().resolve("out/_SUCCESS")).doesNotExist();
  }

  @Test
  void aWrittenSpecHasTheJarsThatWereInsideOrAdded() throws Exception {
    bench.write(
        "Inner.java", "public class Inner { public static String tag() { return \"in\"; } }");
    bench.write(
        "Added.java", "public class Added { public static String tag() { return \"ad\"; } }");
    bench.write(
        "Tags.java",
        """
        import org.apache.hadoop.fs.Path;
        import org.apache.hadoop.io.*;
        import org.apache.hadoop.mapreduce.*;

        public class Tags extends Mapper<LongWritable, Text, Text, Text> {
          protected void map(LongWritable at, Text line, Context out) throws java.io.IOException, InterruptedException {
            out.write(new Text(Inner.tag()), new Text(Added.tag()));
          }

          public static void main(String[] args) throws Exception {
            Job job = Job.getInstance();
            job.setMapperClass(Tags.class);
            job.setNumReduceTasks(0);
            job.addFileToClassPath(new Path(new java.io.File("added.jar").toURI()));
            org.apache.hadoop.mapreduce.lib.input.FileInputFormat.addInputPath(job, new Path("in"));
            org.apache.hadoop.mapreduce.lib.output.FileOutputFormat.setOutputPath(job, new Path("first"));
            job.waitForCompletion(false);
          }
        }
        """);
    programs.succeed(
        """
        javac -proc:none -cp "$HADOOP" Inner.java Added.java Tags.java && mkdir lib &&
        jar cf lib/inner.jar Inner.class && jar cf added.jar Added.class && jar cfe app.jar Tags Tags.class lib &&
        rm -r lib *.class && mrspec jar --write-spec tags.yaml app.jar && mrspec run tags.yaml -i in -o out""");

    assertThat(bench.output()).containsExactly("in\tad", "in\tad");
    assertThat(bench.names("tags-lib")).containsExactly("inner.jar");
  }

  @Test
  void aSignalKillsTheRunningJob() throws Exception {
    bench.write("in", "wait\n");
    bench.write("lists/stop", "c\n");
    Process process =
        programs.start("exec mrspec jar --no-check Nightly.java -files lists/stop in out");
    BufferedReader err = process.errorReader(UTF_8);
    assertThat(err.lines().anyMatch("waiting"::equals)).isTrue();
    process.toHandle().destroy();

    assertThat(err.lines()).contains("error: job 'count' was stopped");
    assertThat(process.waitFor()).isNotZero();
    assertThat(bench.names("")).doesNotContain("stop");
    assertThat(bench.names("out")).isEmpty();
    assertThat(programs.temporary().list()).containsExactly("site");
  }

  @Test
  @ExtendWith(MiniClusterExtension.class)
  void aDriverRunsOnYarnUnderTheIdThatItSees(MiniCluster cluster) throws Exception {
    cluster.writeConfFolder(bench.folder().resolve("conf"));
    bench.write("lists/stop", "c\n");
    String paths = cluster.write("in", "b a b\nc\n") + " " + cluster.path("out");
    Programs.Ended ended =
        programs.succeed(
            "mrspec jar --conf conf Nightly.java -files lists/stop -D stop=stop -D mapreduce.job.ubertask.enable=true "
                + paths);

    assertThat(ended.out()).matches("SUCCEEDED 3 job_\\d+_\\d+\n");
    assertThat(ended.err()).contains(ended.out().strip().replaceFirst(".*job_", "application_"));
    assertThat(cluster.lines(new org.apache.hadoop.fs.Path(cluster.path("out"))))
        .containsExactly("a\t1", "b\t2");
  }
}
