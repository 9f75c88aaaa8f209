package io.mrspec.launcher.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.testing.MiniCluster;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The commands and inputs of a race against stock jobs on the mini cluster. */
final class ClusterRace {
  /** Both sides have the same number of reducers. */
  record Entry(String name, Data data, String header, String options) {}

  static final List<Entry> ENTRIES =
      List.of(
          new Entry("word-count", Data.PROSE, "", "word-count"),
          new Entry(
              "aggregate",
              Data.SCORES,
              "name\tscore\n",
              "aggregate -p by=name -p values=sum(score) -p format=tsv"),
          new Entry("terasort", Data.RECORDS, "", "SPEC"));

  private static final String SORT =
      """
      jobs:
        - input-format: org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat
          partitioner: range
      """;

  private final MiniCluster cluster;
  private final File conf;
  private final File jar;
  private final File spec;

  ClusterRace(MiniCluster cluster, File folder) throws IOException {
    this.cluster = cluster;
    conf = new File(folder, "conf");
    jar = new File(folder, "stock.jar");
    spec = Files.writeString(new File(folder, "terasort.yaml").toPath(), SORT).toFile();
    cluster.writeConfFolder(conf.toPath());
    String classes = UserCode.locationOf(StockJobs.class).getPath();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.getPath(), "-C", classes, ".");
  }

  /** Makes a local file the input, in place of the last. */
  void load(Entry entry, File text) throws IOException {
    try (OutputStream out = cluster.fileSystem().create(path("in.tsv"))) {
      out.write(entry.header().getBytes(UTF_8));
      Files.copy(text.toPath(), out);
    }
  }

  /** Deletes the last result, and returns the command that makes it anew. */
  List<String> ours(Entry entry, String mrspec) throws IOException {
    cluster.fileSystem().delete(path("ours"), true);
    List<String> command = new ArrayList<>(List.of(mrspec, "run"));
    Collections.addAll(command, entry.options().split(" ", -1));
    command.replaceAll(word -> word.equals("SPEC") ? spec.getPath() : word);
    Collections.addAll(command, "-D", "mapreduce.job.reduces=" + StockJobs.REDUCERS);
    Collections.addAll(command, "--conf", conf.getPath());
    Collections.addAll(command, "-i", cluster.path("in.tsv"), "-o", cluster.path("ours"));
    return command;
  }

  List<String> stock(Entry entry) throws IOException {
    cluster.fileSystem().delete(path("stock"), true);
    return List.of(
        System.getProperty("java.home") + "/bin/java",
        "-cp",
        conf + File.pathSeparator + System.getProperty("java.class.path"),
        StockJobs.class.getName(),
        entry.name(),
        jar.getPath(),
        cluster.path("in.tsv"),
        cluster.path("stock"));
  }

  void requireSameAnswers(Entry entry) throws IOException {
    boolean isOrdered = entry.data() == Data.RECORDS;
    if (digest("ours", !entry.header().isEmpty(), isOrdered) != digest("stock", false, isOrdered)) {
      throw new IOException("the answers of " + entry.name() + " differ");
    }
  }

  private long digest(String result, boolean hasHeaders, boolean isOrdered) throws IOException {
    FileStatus[] parts = cluster.fileSystem().globStatus(path(result + "/part-*"));
    Arrays.sort(parts);
    long digest = 0;
    for (FileStatus part : parts) {
      try (var lines =
          new BufferedReader(
              new InputStreamReader(cluster.fileSystem().open(part.getPath()), UTF_8))) {
        if (hasHeaders) {
          lines.readLine();
        }
        for (String line; (line = lines.readLine()) != null; ) {
          digest = digest * (isOrdered ? 31 : 1) + line.hashCode();
        }
      }
    }
    return digest;
  }

  private Path path(String name) {
    return new Path(cluster.path(name));
  }
}
