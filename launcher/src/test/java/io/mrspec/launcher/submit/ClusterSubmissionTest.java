package io.mrspec.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.runtime.engine.FastCollector;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.testing.MiniCluster;
import io.mrspec.launcher.testing.MiniClusterExtension;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.impl.YarnClientImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a cluster is told of a job. No job runs. */
class ClusterSubmissionTest {
  private static final long MB = 1 << 20;

  private final JobConf conf = new JobConf();
  private Room room = new Room(100, true);
  @TempDir File folder;

  @Test
  void splitsEndAtBlockBordersAndNameTheNodesWithMostOfTheirBytes() throws Exception {
    List<TaskSplit> splits = splitsOf(file(500, "a b c", "c d e", "f g h", "f g i", "x y z"));

    assertThat(splits)
        .extracting(split -> ((FileSplit) split.pieces().get(0)).getStart() / MB)
        .containsExactly(0L, 200L, 400L);
    assertThat(splits)
        .extracting(split -> String.join(" ", split.getLocations()))
        .containsExactly("c a b", "f g h", "x y z");
  }

  @Test
  void aMapOnlyJobsSplitsKeepTheirOrderAndAddUpToTheInput() throws Exception {
    conf.setNumReduceTasks(0);

    List<Long> lengths =
        splitsOf(file(250, "a", "b", "c")).stream().map(TaskSplit::getLength).toList();

    assertThat(lengths).hasSize(3).containsOnly(lengths.get(0));
    assertThat(3 * lengths.get(0) / MB).isEqualTo(250);
  }

  @Test
  void eachOfManyLinesGetsItsContainer() throws Exception {
    File lines = new File(folder, "lines");
    Files.writeString(lines.toPath(), "work\n".repeat(1000));
    conf.setClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, NLineInputFormat.class, Object.class);
    conf.set(FileInputFormat.INPUT_DIR, lines.toURI().toString());
    Path path = new Path(lines.toURI());

    assertThat(splitsOf(path.getFileSystem(conf).getFileStatus(path))).hasSize(1000);
  }

  @Test
  void aSmallClusterGetsOneWaveOfLargerSplitsUpToALimit() throws Exception {
    room = new Room(4, true);
    assertThat(splitsOf(file(2000))).hasSize(4);
    assertThat(splitsOf(file(20_000))).hasSize(20);
    assertThat(splitsOf(file(200))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aClusterThatListsNoNodesGetsTheSmallestSplits(boolean refuses) throws Exception {
    YarnClient yarn =
        new YarnClientImpl() {
          @Override
          public List<NodeReport> getNodeReports(NodeState... states) {
            if (refuses) {
              throw new UnsupportedOperationException("Code is not implemented");
            }
            return List.of();
          }
        };
    room = Room.of(yarn, conf);

    assertThat(splitsOf(file(2000))).hasSize(10);
  }

  @Test
  void containersHaveTheStartScriptsOptionsForTheCompilers() throws Exception {
    ContainerResources.configure(conf, 1);

    assertThat(conf.getTaskJavaOpts(TaskType.MAP).split(" "))
        .filteredOn(option -> option.matches("-XX:(Tier|Inline|.UseFPU).*"))
        .isNotEmpty()
        .isSubsetOf(
            Files.readString(new File("src/main/package/bin/mrspec").toPath()).split("[\\s()]+"));
  }

  @Test
  void manySmallSplitsOfAPlainMapperFillTheCluster() throws Exception {
    conf.setNumReduceTasks(0);
    assertThat(splitsOf(file(30_000))).hasSize(100);
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, MB / 2);
    assertThat(splitsOf(file(150))).hasSize(300);
  }

  @Test
  void onlyASmallJobsMasterIsTunedForItsStart() {
    JobConf large = new JobConf(conf);
    ContainerResources.configure(large, 1000);
    conf.set(MRJobConfig.MR_AM_COMMAND_OPTS, "-Xmx1g -XX:+UseG1GC");
    ContainerResources.configure(conf, 10);

    assertThat(large.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS)).doesNotContain("Tiered", "+Use");
    assertThat(conf.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS))
        .contains("TieredStopAtLevel=1")
        .doesNotContain("+Use");
    assertThat(conf.getTaskJavaOpts(TaskType.MAP)).contains("+UseSerialGC");
  }

  @Test
  void heapAndBuffersFitASmallContainer() {
    conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, FastCollector.class.getName());
    conf.set(MRJobConfig.MAP_JAVA_OPTS, "-Xms2g -Xmx3g -Dkept=1");
    conf.setInt(MRJobConfig.MAP_MEMORY_MB, 200);

    ContainerResources.configure(conf, 1);

    assertThat(conf.getTaskJavaOpts(TaskType.MAP))
        .contains("-XX:+UseSerialGC", "-Dkept=1")
        .doesNotContain("-Xms")
        .endsWith("-Xmx160m");
    assertThat(conf.getInt(MRJobConfig.IO_SORT_MB, 0)).isEqualTo(64);
  }

  @Test
  void aCollectorThatTheSiteChoseStaysTheOnlyOne() {
    conf.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, "-XX:+UseG1GC");

    ContainerResources.configure(conf, 1);

    assertThat(conf.getTaskJavaOpts(TaskType.MAP)).containsOnlyOnce("+Use").contains("G1GC");
  }

  @Test
  @ExtendWith(MiniClusterExtension.class)
  void onlyChangedCodeIsUploadedAgain(MiniCluster cluster) throws Exception {
    var code = new File(folder, "A.class").toPath();
    Files.writeString(code, "one");
    List<String> first = ship(cluster);
    Files.writeString(code, "one");
    List<String> second = ship(cluster);
    Files.writeString(code, "two");
    List<String> third = ship(cluster);

    assertThat(second).hasSizeGreaterThan(10).isEqualTo(first);
    assertThat(third).filteredOn(file -> !first.contains(file)).hasSize(1);
  }

  /** Each file that a job is sent, with the time of its upload. */
  private List<String> ship(MiniCluster cluster) throws Exception {
    JobConf job = new JobConf(cluster.conf());
    TaskSettings.setClassPath(job, List.of(folder));
    try (Scratch scratch = Scratch.create()) {
      new Shipment(List.of(), new Path(cluster.path("shipped")), scratch).addTo(job).close();
    }
    List<String> files = new ArrayList<>();
    for (String entry : job.getStrings(MRJobConfig.CACHE_FILES)) {
      Path path = new Path(URI.create(entry).getPath());
      files.add(path + " " + cluster.fileSystem().getFileStatus(path).getModificationTime());
    }
    return files;
  }

  private List<TaskSplit> splitsOf(FileStatus file) throws Exception {
    conf.set(FileOutputFormat.OUTDIR, new File(folder, "out").toURI().toString());
    Source source = new Source(List.of(file.getPath()), List.of(file), false, Optional.empty());
    return new Splits(List.of(source), conf).forRun(room, false);
  }

  /** In blocks of 100 MB. */
  private FileStatus file(long megabytes, String... hostsOfBlocks) throws IOException {
    BlockLocation[] blocks = new BlockLocation[hostsOfBlocks.length];
    for (int index = 0; index < blocks.length; index++) {
      String[] hosts = hostsOfBlocks[index].split(" ", -1);
      blocks[index] = new BlockLocation(hosts, hosts, 100 * MB * index, 100 * MB);
    }
    Path path = new Path(new File(folder, "in.txt").toURI());
    return new LocatedFileStatus(
        new FileStatus(megabytes * MB, false, 3, 100 * MB, 0, path), blocks);
  }
}
