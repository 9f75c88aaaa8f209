package io.mrspec.launcher.job;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.engine.Contexts;
import io.mrspec.launcher.engine.Tuning;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.task.PartKeys;
import io.mrspec.launcher.task.TaskSettings;
import io.mrspec.launcher.task.TaskSplit;
import io.mrspec.launcher.task.UserClassLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/** Divides a job's input among map tasks. */
public final class Splits {
  /** Less than this is not worth a task of its own. */
  private static final long LEAST_BYTES = 4 << 20;

  /** Opening a file costs about as much as reading this many bytes. */
  private static final long BYTES_PER_FILE = 16 << 10;

  /** Hadoop's local runner holds a configuration for every task, so more take turns in a few. */
  private static final int MOST_OWN_TASKS = 200;

  /** Hadoop leaves a file whole up to this many times its block size. */
  private static final double HADOOPS_SLACK = 1.1;

  private static final Pattern COMPRESSED = Pattern.compile("(?is).*\\.(gz|bz2)");
  private static final int COMPRESSION_RATIO = 4;
  private static final long CLUSTER_BYTES = 256 << 20;

  private final PreparedJob job;
  private final JobConf conf;

  /** The configuration's class loader supplies the user's input formats. */
  public Splits(PreparedJob job, JobConf conf) {
    this.job = job;
    this.conf = conf;
  }

  /**
   * The splits of a run.
   *
   * @param localThreads how many tasks run at once in this process, or empty on a cluster
   * @param plainly no block mapper's file is to be split, and no other mapper to share a task
   */
  public List<TaskSplit> forRun(OptionalInt localThreads, boolean plainly)
      throws IOException, InterruptedException {
    long largest = conf.getLong(FileInputFormat.SPLIT_MAXSIZE, Long.MAX_VALUE);
    List<TaskSplit> splits = new ArrayList<>();
    int turnCount = 0;
    for (int source = 0; source < job.inputs().size(); source++) {
      PlannedSource planned = job.planned().sources().get(source);
      boolean whole = plainly && planned.mapper().filter(Splits::takesBlocks).isPresent();
      long size =
          Math.max(
              conf.getLong(FileInputFormat.SPLIT_MINSIZE, 1),
              Math.min(largest, preferredSize(source, localThreads)));
      List<InputSplit> pieces =
          pieces(source, whole ? Long.MAX_VALUE : Math.max(1, size), localThreads.isEmpty());
      boolean inTurns = !plainly && pieces.size() > MOST_OWN_TASKS && canTakeTurns(planned);
      // Any other mapper may count on a task having one file, as it has under a driver.
      List<List<InputSplit>> tasks =
          planned.readsBlocks() || inTurns
              ? pack(pieces, localThreads, largest)
              : pieces.stream().map(List::of).toList();
      for (List<InputSplit> task : tasks) {
        // Equal lengths keep a map-only job's files in the order of its input.
        TaskSplit split =
            new TaskSplit(source, task, job.planned().isMapOnly() ? 1 : weight(task), conf);
        splits.add(inTurns ? split.inTurnsFrom(turnCount) : split);
        turnCount += task.size();
      }
    }
    return splits;
  }

  private long preferredSize(int source, OptionalInt localThreads) {
    long even =
        localThreads.isPresent() ? job.inputBytes() / localThreads.getAsInt() + 1 : CLUSTER_BYTES;
    // The user's mapper may count lines, or skip its first: split no file that Hadoop would not.
    boolean mayKeepState =
        job.planned()
            .sources()
            .get(source)
            .mapper()
            .filter(
                mapper ->
                    !takesBlocks(mapper) && !UserClassLoader.isShared(mapper.type().getName()))
            .isPresent();
    long block =
        job.inputs().get(source).files().stream()
            .mapToLong(FileStatus::getBlockSize)
            .max()
            .orElse(0);
    return Math.max(even, mayKeepState ? (long) (block * HADOOPS_SLACK) : LEAST_BYTES);
  }

  /** The old API finds its task through settings, where asking for it can't be noticed. */
  private boolean canTakeTurns(PlannedSource source) {
    return !source.readsBlocks()
        && !job.planned().isMapOnly()
        && Tuning.usesFastCollector(conf)
        && source.mapper().filter(PlannedPart::isOldApi).isEmpty();
  }

  private static boolean takesBlocks(PlannedPart mapper) {
    return BlockMapper.class.isAssignableFrom(mapper.type());
  }

  /** One source in pieces of about a size, each within one file. */
  public List<InputSplit> pieces(int source, long size, boolean withHosts)
      throws IOException, InterruptedException {
    JobConf own = new JobConf(conf);
    TaskSettings.restore(own);
    TaskSettings.enterSource(own, source);
    InputFiles input = job.inputs().get(source);
    Optional<Object> format = PartKeys.create(own, Role.INPUT_FORMAT);
    if (format.isPresent()) {
      return byFormat(
          (InputFormat<?, ?>) format.get(), own, input, size, job.planned().sources().get(source));
    }
    List<InputSplit> pieces = new ArrayList<>();
    for (FileStatus file : input.files()) {
      long length = file.getLen();
      boolean splits = length > size && new TextFile(file.getPath(), own).isSplittable();
      long count = splits ? (length - 1) / size + 1 : 1;
      long step = (length + count - 1) / count;
      for (long start = 0; start == 0 || start < length; start += Math.max(1, step)) {
        pieces.add(
            new FileSplit(
                file.getPath(),
                start,
                Math.min(step, length - start),
                withHosts ? hosts(file, start) : new String[0]));
      }
    }
    return pieces;
  }

  private static List<InputSplit> byFormat(
      InputFormat<?, ?> format, JobConf own, InputFiles input, long size, PlannedSource source)
      throws IOException, InterruptedException {
    if (input.roots().isEmpty() && !source.from().isEmpty()) {
      return List.of();
    }
    // A MapFile is a folder that its format knows how to read.
    boolean hasMapFiles =
        input.files().stream().anyMatch(file -> file.getPath().getName().equals("index"))
            && format instanceof SequenceFileInputFormat;
    own.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, !hasMapFiles);
    if (own.get(FileInputFormat.SPLIT_MAXSIZE) == null || size == Long.MAX_VALUE) {
      own.setLong(FileInputFormat.SPLIT_MAXSIZE, size);
      own.setLong(FileInputFormat.SPLIT_MINSIZE, size);
    }
    return format.getSplits(Contexts.job(own));
  }

  private String[] hosts(FileStatus file, long start) throws IOException {
    BlockLocation[] blocks =
        file.getPath().getFileSystem(conf).getFileBlockLocations(file, start, 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }

  /** Puts neighbouring pieces together, so that each task has about an equal share. */
  private List<List<InputSplit>> pack(
      List<InputSplit> pieces, OptionalInt localThreads, long largest)
      throws IOException, InterruptedException {
    long total = weight(pieces);
    long share =
        Math.min(
            largest,
            localThreads.isPresent()
                ? Math.max(LEAST_BYTES, total / localThreads.getAsInt() + 1)
                : CLUSTER_BYTES);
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
