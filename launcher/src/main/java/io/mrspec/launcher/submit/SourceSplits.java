package io.mrspec.launcher.submit;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.GivenSettings;
import io.mrspec.launcher.job.PartKeys;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.runtime.task.Parts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Cuts one source of a job into pieces: by its input format, or as text. */
final class SourceSplits {
  /** Hadoop lets a file's last split be this many times the size of the others. */
  private static final double HADOOPS_SLACK = 1.1;

  private final Job job;
  private final JobConf conf;
  private final Source input;
  private final int index;
  private boolean splitsPacked;
  private final Map<String, String> settingsMade = new HashMap<>();

  SourceSplits(Source input, JobConf jobConf, int source) throws IOException {
    job = Job.getInstance(jobConf);
    job.setJobID(new JobID("splits", 0));
    conf = (JobConf) job.getConfiguration();
    TaskSettings.restore(conf);
    TaskSettings.enterSource(conf, source);
    if (TaskSettings.isLocal(conf)) {
      // As Hadoop's client does for its local runner.
      conf.setNumMapTasks(1);
    }
    this.input = input;
    index = source;
  }

  /** As the source's own classes find it. */
  JobConf conf() {
    return conf;
  }

  /** Whether its mapper takes text in blocks, when it can have them. */
  boolean takesBlocks() {
    return BlockMapper.class.isAssignableFrom(PartKeys.uninitialized(conf, Role.MAPPER));
  }

  boolean readsBlocks() {
    return takesBlocks()
        && PartKeys.className(conf, Role.INPUT_FORMAT).isEmpty()
        && !StockStages.has(conf, Stage.READING);
  }

  /** Has bzip2 files split too, at the price of the true offsets of their lines. */
  void splitPackedFiles() {
    splitsPacked = !StockStages.has(conf, Stage.READING);
  }

  /** Passes on what making the pieces has set for the job's tasks. */
  void addSettingsTo(JobConf target) {
    TaskSettings.apply(target, settingsMade);
    TaskSettings.addToSource(target, index, settingsMade);
  }

  /** Pieces of about a size; with none, the very splits that Hadoop would make. */
  List<InputSplit> pieces(OptionalLong size, boolean onCluster)
      throws IOException, InterruptedException {
    if (input.staged().isPresent()) {
      return input.staged().get().read(conf);
    }
    Optional<Object> format = Parts.create(conf, Role.INPUT_FORMAT);
    if (format.isPresent()) {
      return byFormat((InputFormat<?, ?>) format.get(), size);
    }
    TokenCache.obtainTokensForNamenodes(
        conf.getCredentials(), input.roots().toArray(Path[]::new), conf);
    settingsMade.put(FileInputFormat.NUM_INPUT_FILES, Integer.toString(input.files().size()));
    long largest =
        PartKeys.mapsInOldApi(conf)
            ? input.bytes() / Math.max(1, conf.getNumMapTasks())
            : FileInputFormat.getMaxSplitSize(job);
    long least = Math.max(1, FileInputFormat.getMinSplitSize(job));
    List<InputSplit> pieces = new ArrayList<>();
    for (FileStatus file : input.files()) {
      if (TextFile.isArchive(file.getPath())) {
        pieces.addAll(new TextFile(file.getPath(), conf).members());
      } else if (TaskSettings.isReadWhole(conf, file.getPath())) {
        cut(file, Long.MAX_VALUE, 1, pieces);
      } else if (size.isPresent()) {
        cut(file, step(file, size.getAsLong(), onCluster), onCluster ? HADOOPS_SLACK : 1, pieces);
      } else {
        cut(file, Math.max(least, Math.min(largest, file.getBlockSize())), HADOOPS_SLACK, pieces);
      }
    }
    return pieces;
  }

  /** Here, equal pieces keep the cores equally busy. On a cluster, a block lies on few nodes. */
  private static long step(FileStatus file, long size, boolean onCluster) {
    if (onCluster && file.getBlockSize() > 0 && file.getBlockSize() <= size) {
      return size - size % file.getBlockSize();
    }
    long count = Math.max(0, file.getLen() - 1) / size + 1;
    return onCluster ? size : (file.getLen() + count - 1) / count;
  }

  private void cut(FileStatus file, long step, double slack, List<InputSplit> pieces) {
    long start = 0;
    if (file.getLen() > step && isSplittable(new TextFile(file.getPath(), conf))) {
      for (; (double) (file.getLen() - start) / step > slack; start += step) {
        pieces.add(new FileSplit(file.getPath(), start, step, new String[0]));
      }
    }
    pieces.add(new FileSplit(file.getPath(), start, file.getLen() - start, new String[0]));
  }

  private boolean isSplittable(TextFile file) {
    return file.isSplittable() || (splitsPacked && file.isSplittableByBlocks());
  }

  private List<InputSplit> byFormat(InputFormat<?, ?> format, OptionalLong size)
      throws IOException, InterruptedException {
    if (input.roots().isEmpty() && input.isResult()) {
      return List.of();
    }
    if (size.isPresent()
        && (conf.get(FileInputFormat.SPLIT_MAXSIZE) == null
            || size.getAsLong() == Long.MAX_VALUE)) {
      conf.setLong(FileInputFormat.SPLIT_MAXSIZE, size.getAsLong());
      conf.setLong(FileInputFormat.SPLIT_MINSIZE, size.getAsLong());
    }
    Map<String, String> before = GivenSettings.of(conf);
    List<InputSplit> pieces = format.getSplits(job);
    before.keySet().forEach(key -> settingsMade.put(key, ""));
    settingsMade.putAll(GivenSettings.of(conf));
    settingsMade.entrySet().removeAll(before.entrySet());
    return pieces;
  }
}
