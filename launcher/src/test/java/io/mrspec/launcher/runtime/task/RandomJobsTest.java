package io.mrspec.launcher.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.ObjectMapper;
import fixtures.drivers.Jobs;
import fixtures.parity.Current;
import fixtures.parity.Former;
import io.mrspec.core.input.Compression;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.report.JobResult;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random classes and settings give what they give under a driver on stock Hadoop. */
class RandomJobsTest {
  private static final String LIB = "org.apache.hadoop.mapreduce.lib.";
  private static final String OLD = "org.apache.hadoop.mapred.";
  private static final List<String> PIECES =
      List.of(
          "a", "b", "cc", "é", "longer than most", " ", "\t", "-", "--", "\n", "\n", "\r\n", "\r");

  private final Map<String, String> settings = new TreeMap<>();
  private Random random;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomJobGivesHadoopsFilesAndCounts(int seed, @TempDir File folder) throws Exception {
    random = new Random(new SplittableRandom(seed).nextLong());
    Workbench bench = new Workbench(folder.toPath());
    // Hadoop would split a .bz2, of which a mapper here gets all.
    String codec = (String) pick("", "", ".gz", ".gz", ".deflate");
    for (String name : List.of("a" + codec, "b.bak", "sub/c")) {
      StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "\uFEFF" : "");
      random.ints(random.nextInt(60), 0, PIECES.size()).forEach(at -> text.append(PIECES.get(at)));
      bench.write("in/" + name, stored(name, text.toString()));
    }
    boolean isOld = seed % 3 == 0;
    int reducers = random.nextInt(4);
    set(MRJobConfig.NUM_REDUCES, reducers);
    chooseSettings();
    if (isOld) {
      chooseOldClasses(reducers);
    } else {
      chooseClasses(reducers, codec.isEmpty());
    }
    maybe(MRJobConfig.KEY_COMPARATOR, Current.Descending.class);
    maybe(MRJobConfig.GROUP_COMPARATOR_CLASS, Current.Alike.class);
    if (seed % 3 == 1 && reducers > 0) {
      chooseOwnKey();
    }

    Path root = new Path(folder.toURI());
    Job stock = Jobs.create(new Path(root, "in"), new Path(root, "stock"));
    stock.setOutputValueClass(LongWritable.class);
    stock.getConfiguration().setBoolean("mapred.mapper.new-api", !isOld);
    stock.getConfiguration().setBoolean("mapred.reducer.new-api", !isOld);
    settings.forEach(stock.getConfiguration()::set);
    Counters counters = assertDoesNotThrow(() -> Jobs.run(stock), settings::toString);
    Pipeline pipeline =
        new Twins(bench).pipeline("conf: " + new ObjectMapper().writeValueAsString(settings));
    JobResult result = assertDoesNotThrow(pipeline.noCheck()::run, settings::toString).job("job");

    assertThat(files(bench, "out", reducers))
        .as("%s", settings)
        .isEqualTo(files(bench, "stock", reducers));
    if (!hasThreads()) {
      Twins.assertSameCounts(result, counters);
    }
  }

  /** Hadoop's own counters and its lazy writer are not safe for threads. */
  private boolean hasThreads() {
    return settings.values().stream().anyMatch(name -> name.contains("$Parallel"));
  }

  private void chooseSettings() {
    set(MRJobConfig.IO_SORT_MB, 1);
    // Hadoop would combine again as it fetches, and the counts would differ.
    set(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0);
    set(
        pick(
            FileInputFormat.INPUT_DIR_RECURSIVE,
            FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS),
        true);
    maybe(FileInputFormat.PATHFILTER_CLASS, Current.NoBackups.class);
    maybe(FileInputFormat.SPLIT_MAXSIZE, 15 + random.nextInt(50));
    maybe(FileInputFormat.SPLIT_MINSIZE, 1 + random.nextInt(80));
    maybe("fs.local.block.size", 30 + random.nextInt(50));
    // Or stock Hadoop would keep the block size of whichever test ran first.
    set("fs.file.impl.disable.cache", true);
    maybe("textinputformat.record.delimiter", pick("--", "\n\n", "é", "\r\n"));
    // With both, Hadoop may cut a record within a character, which is a bad record here.
    if (!settings.containsKey("textinputformat.record.delimiter")) {
      maybe(LineRecordReader.MAX_LINE_LENGTH, 5 + random.nextInt(20));
    }
    maybe(TextOutputFormat.SEPARATOR, pick(",", " é "));
    maybe(FileOutputFormat.COMPRESS, true);
    maybe("mapreduce.output.basename", "named");
    maybe(MRJobConfig.MAP_OUTPUT_COMPRESS, true);
    if (random.nextInt(3) == 0) {
      List.<Runnable>of(
              () -> set(MRJobConfig.MAP_SORT_CLASS, org.apache.hadoop.util.HeapSort.class),
              () -> set("io.serializations", Current.Doubling.class),
              () -> set("mrspec.stock", true))
          .get(random.nextInt(3))
          .run();
    }
  }

  private static byte[] stored(String name, String text) throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(new Configuration()).getCodec(new Path(name));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = codec == null ? bytes : codec.createOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private void chooseClasses(int reducers, boolean isPlainText) {
    Object mapper =
        pick(
            Current.Numbering.class,
            Current.Summary.class,
            Current.Parallel.class,
            Current.Reflecting.class,
            InverseMapper.class);
    set(MRJobConfig.MAP_CLASS_ATTR, mapper);
    // A mapper that keeps no state gets other splits, and its combiner then other records.
    if (mapper != InverseMapper.class) {
      maybe(
          MRJobConfig.COMBINE_CLASS_ATTR,
          pick(LIB + "reduce.LongSumReducer", Current.OwnSum.class));
    }
    boolean takesLines = isPlainText && settings.containsKey(FileInputFormat.INPUT_DIR_RECURSIVE);
    maybe(
        MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
        pick(
            Current.CountingInput.class,
            takesLines ? NLineInputFormat.class : TextInputFormat.class,
            TextInputFormat.class));
    set(NLineInputFormat.LINES_PER_MAP, 2 + random.nextInt(9));
    if (reducers > 0) {
      set(
          MRJobConfig.REDUCE_CLASS_ATTR,
          pick(
              Current.Ranking.class, Current.ParallelReducer.class, LIB + "reduce.LongSumReducer"));
      maybe(MRJobConfig.PARTITIONER_CLASS_ATTR, LIB + "partition.KeyFieldBasedPartitioner");
      set("mapreduce.partition.keypartitioner.options", "-k1.1,1.1");
    }
    maybe(
        MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
        pick(
            Current.Receipts.class,
            hasThreads() ? TextOutputFormat.class : LazyOutputFormat.class));
    set(LazyOutputFormat.OUTPUT_FORMAT, TextOutputFormat.class);
  }

  private void chooseOwnKey() {
    set(MRJobConfig.MAP_CLASS_ATTR, Current.Pieces.class);
    set(MRJobConfig.OUTPUT_KEY_CLASS, Current.Piece.class);
    set(MRJobConfig.REDUCE_CLASS_ATTR, Current.OwnSum.class);
    settings.remove(MRJobConfig.KEY_COMPARATOR);
    settings.remove(MRJobConfig.GROUP_COMPARATOR_CLASS);
    maybe(MRJobConfig.GROUP_COMPARATOR_CLASS, Current.ByText.class);
    maybe(MRJobConfig.COMBINE_CLASS_ATTR, Current.OwnSum.class);
  }

  private void chooseOldClasses(int reducers) {
    if (random.nextInt(3) == 0) {
      set(PartKeys.RUNNER, Former.Backwards.class);
    } else {
      set(PartKeys.old(Role.MAPPER), Former.Numbering.class);
    }
    maybe(PartKeys.old(Role.INPUT_FORMAT), OLD + "TextInputFormat");
    set(PartKeys.old(Role.OUTPUT_FORMAT), OLD + "TextOutputFormat");
    maybe(PartKeys.COMMITTER, Former.Sealing.class);
    if (reducers > 0) {
      set(PartKeys.old(Role.REDUCER), pick(Former.Ranking.class, OLD + "lib.LongSumReducer"));
      maybe(PartKeys.old(Role.PARTITIONER), OLD + "lib.KeyFieldBasedPartitioner");
      set("mapreduce.partition.keypartitioner.options", "-k1.1,1.1");
    }
  }

  /** Threads write in any order, and Hadoop numbers map tasks by the size of their splits. */
  private static List<String> files(Workbench bench, String folder, int reducers)
      throws IOException {
    List<String> files = new ArrayList<>();
    for (String name : bench.names(folder)) {
      Path file = new Path(bench.folder().resolve(folder).resolve(name).toUri());
      if (!JobFolder.isHidden(file)) {
        try (InputStream in = Compression.open(file, new Configuration())) {
          List<String> lines = new String(in.readAllBytes(), UTF_8).lines().sorted().toList();
          files.add((reducers == 0 ? name.replaceAll("\\d{5}", "N") : name) + lines);
        }
      }
    }
    return files.stream().sorted().toList();
  }

  private Object pick(Object... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void maybe(String key, Object value) {
    if (random.nextInt(3) == 0) {
      set(key, value);
    }
  }

  private void set(Object key, Object value) {
    settings.put(
        key.toString(), value instanceof Class<?> type ? type.getName() : value.toString());
  }
}
