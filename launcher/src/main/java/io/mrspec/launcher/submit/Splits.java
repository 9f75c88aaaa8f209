package io.mrspec.launcher.submit;

import io.mrspec.core.input.Compression;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
import io.mrspec.launcher.runtime.task.KnownClasses;
import io.mrspec.launcher.runtime.task.TaskSplit;
import io.mrspec.launcher.runtime.task.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Divides a job's input among map tasks. */
public final class Splits {
  /** Opening a file costs about as much as reading this many bytes. */
  private static final long BYTES_PER_FILE = 16 << 10;

  /** Hadoop's local runner holds a configuration for every task, so more take turns in a few. */
  private static final int MOST_OWN_TASKS = 200;

  private static final Pattern COMPRESSED = Pattern.compile("(?is).*" + Compression.SUFFIX);
  private static final int COMPRESSION_RATIO = 4;

  private final List<Source> inputs;
  private final JobConf conf;

  /** The configuration's class loader supplies the user's input formats. */
  public Splits(List<Source> inputs, JobConf conf) {
    this.inputs = inputs;
    this.conf = conf;
  }

  /**
   * The splits of a run. What the input formats set meanwhile is added to the configuration.
   *
   * @param plainly no block mapper's file is to be split
   */
  List<TaskSplit> forRun(Room room, boolean plainly) throws IOException, InterruptedException {
    List<SourceSplits> sources = new ArrayList<>();
    List<List<InputSplit>> pieces = new ArrayList<>();
    int ownTasks = 0;
    for (int source = 0; source < inputs.size(); source++) {
      SourceSplits own = new SourceSplits(inputs.get(source), conf, source);
      sources.add(own);
      // A plain mapper's keys are offsets, which only a cluster's many cores are worth.
      if (!plainly && (own.takesBlocks() || room.isCluster())) {
        own.splitPackedFiles();
      }
      pieces.add(own.pieces(size(own, room, plainly), room.isCluster()));
      ownTasks += own.readsBlocks() ? 0 : pieces.get(source).size();
    }
    sources.forEach(own -> own.addSettingsTo(conf));
    // On a cluster a driver has chosen its number of containers, as has a format such as NLine.
    boolean mayShare =
        !room.isCluster()
            || (inputs.get(0).staged().isEmpty()
                && sources.stream().allMatch(own -> KnownClasses.readsAnySplits(own.conf())));
    return tasks(sources, pieces, room, mayShare && ownTasks > MOST_OWN_TASKS && canTakeTurns());
  }

  /**
   * One source in pieces of about a size, for a sample. What its input format sets meanwhile is
   * added to the configuration, and to the job's own.
   */
  public List<InputSplit> pieces(int source, long size, JobConf jobConf)
      throws IOException, InterruptedException {
    SourceSplits own = new SourceSplits(inputs.get(source), conf, source);
    List<InputSplit> pieces = own.pieces(OptionalLong.of(size), false);
    own.addSettingsTo(conf);
    own.addSettingsTo(jobConf);
    return pieces;
  }

  /** The size that suits the cores, if the classes are known not to mind. Else Hadoop decides. */
  private OptionalLong size(SourceSplits source, Room room, boolean plainly) {
    JobConf own = source.conf();
    boolean takesBlocks = source.takesBlocks();
    if (takesBlocks && plainly) {
      return OptionalLong.of(Long.MAX_VALUE);
    }
    boolean isFree =
        takesBlocks || (conf.getNumReduceTasks() > 0 && KnownClasses.isStateless(own, Role.MAPPER));
    if (!isFree || !KnownClasses.readsAnySplits(own)) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        Math.max(
            Math.max(1, conf.getLong(FileInputFormat.SPLIT_MINSIZE, 1)),
            Math.min(largest(), room.shareOf(Source.bytesOf(inputs)))));
  }

  private long largest() {
    return conf.getLong(FileInputFormat.SPLIT_MAXSIZE, Long.MAX_VALUE);
  }

  /** Hadoop's collector is made for a real task, and knows no other class loader. */
  private boolean canTakeTurns() throws InterruptedException {
    return StockStages.of(conf).lineFor(Stage.SORTING).isEmpty()
        && Turn.suitsCommitter(new JobConf(conf));
  }

  private List<TaskSplit> tasks(
      List<SourceSplits> sources, List<List<InputSplit>> pieces, Room room, boolean takesTurns)
      throws IOException, InterruptedException {
    boolean isMapOnly = conf.getNumReduceTasks() == 0;
    List<TaskSplit> splits = new ArrayList<>();
    // Equal lengths keep the tasks, and so a map-only job's files, in their order.
    boolean keepsOrder = isMapOnly || inputs.get(0).staged().isPresent();
    long total = 0;
    int turnCount = 0;
    for (int source = 0; source < pieces.size(); source++) {
      boolean readsBlocks = sources.get(source).readsBlocks();
      Optional<StagedSplits> staged = inputs.get(source).staged();
      // Turns and real tasks are numbered apart, so the files of a job must all be from one kind.
      boolean inTurns = takesTurns && (isMapOnly || !readsBlocks);
      List<List<InputSplit>> tasks =
          readsBlocks || inTurns
              ? pack(pieces.get(source), room, inTurns)
              : pieces.get(source).stream().map(List::of).toList();
      Hosts hosts = new Hosts(inputs.get(source).files(), conf);
      for (List<InputSplit> task : tasks) {
        TaskSplit split = new TaskSplit(source, task, weight(task), conf);
        total += split.getLength();
        if (room.isCluster()) {
          split.near(staged.isPresent() ? staged.get().hostsOf(splits.size()) : hosts.of(task));
        }
        splits.add(inTurns ? split.inTurnsFrom(turnCount) : split);
        turnCount += inTurns ? task.size() : 1;
      }
    }
    if (keepsOrder) {
      // By their sum YARN decides whether the job fits one container.
      for (TaskSplit split : splits) {
        split.claimLength(total / splits.size());
      }
    }
    conf.setNumMapTasks(turnCount);
    return splits;
  }

  /** Puts neighbouring pieces together, so that each task has about an equal share. */
  private List<List<InputSplit>> pack(List<InputSplit> pieces, Room room, boolean inTurns)
      throws IOException, InterruptedException {
    long total = weight(pieces);
    long share =
        Math.min(
            inTurns && !room.isCluster() ? Long.MAX_VALUE : largest(),
            inTurns ? room.evenShareOf(total) : room.shareOf(total));
    List<List<InputSplit>> tasks = new ArrayList<>();
    long filled = 0;
    for (InputSplit piece : pieces) {
      long weight = weight(List.of(piece));
      if (tasks.isEmpty() || filled + weight / 2 > share) {
        tasks.add(new ArrayList<>());
        filled = 0;
      }
      tasks.get(tasks.size() - 1).add(piece);
      filled += weight;
    }
    return tasks;
  }

  private static long weight(List<InputSplit> pieces) throws IOException, InterruptedException {
    long weight = 0;
    for (InputSplit piece : pieces) {
      boolean compressed =
          piece instanceof FileSplit file && COMPRESSED.matcher(file.getPath().getName()).matches();
      weight += BYTES_PER_FILE + piece.getLength() * (compressed ? COMPRESSION_RATIO : 1);
    }
    return weight;
  }
}
