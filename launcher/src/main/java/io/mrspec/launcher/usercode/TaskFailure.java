package io.mrspec.launcher.usercode;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.WholeFileNeededException;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ClusterStorageCapacityExceededException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.apache.hadoop.util.DiskChecker;
import org.jspecify.annotations.Nullable;

/**
 * Why a task failed, in words for the user. YARN carries only a stack trace's text to the launcher,
 * so the words stand between marks by which they can be found again.
 */
public final class TaskFailure extends IOException {
  private static final String START = "[mrspec] ";
  private static final String END = " [/mrspec]";
  private static final String PLAIN_SPLITS = "a task must have all of ";
  private static final int MAX_FRAMES = 8;
  private static final int MAX_CAUSES = 5;
  private static final int MAX_MESSAGE_CHARACTERS = 1000;
  private static final Pattern NOT_THE_USERS =
      Pattern.compile("(javax?|jdk|sun|org\\.apache\\.hadoop|io\\.mrspec\\.(core|launcher))\\..*");
  private static final Pattern OF_JAVA = Pattern.compile("(java|jdk|sun)\\..*");
  private static final Pattern NO_ROOM =
      Pattern.compile(
          "(^|: | \\()(No space left on device|Dis[ck] quota exceeded|File too large)\\)?$");

  private static final List<Role> CALLED_FOR_RECORDS =
      List.of(Role.INPUT_FORMAT, Role.PARTITIONER, Role.SORT, Role.GROUPING, Role.OUTPUT_FORMAT);

  private final String explanation;

  private TaskFailure(String explanation, @Nullable Throwable cause) {
    super(START + explanation.replace(END, " [/ mrspec]") + END, cause);
    this.explanation = explanation;
  }

  /**
   * Explains what was thrown.
   *
   * @param part the role and class that was running, such as {@code mapper a.B}
   * @param place the record that it was on, or empty
   */
  public static TaskFailure of(Throwable thrown, String part, String place) {
    HeapReserve.releaseFor(thrown);
    List<Throwable> causes = causes(thrown);
    for (Throwable cause : causes) {
      if (cause instanceof TaskFailure explained) {
        return explained;
      }
      if (cause instanceof WholeFileNeededException needed) {
        return new TaskFailure(PLAIN_SPLITS + needed.file(), null);
      }
      if (cause instanceof BadInputException) {
        return new TaskFailure(String.valueOf(cause.getMessage()), thrown);
      }
      if (isFullDisk(cause)) {
        return new TaskFailure(
            "the disk is full ("
                + cause.getMessage()
                + "); free some space, or set TMPDIR or -o to a larger disk",
            thrown);
      }
    }
    StringBuilder text =
        new StringBuilder(place.isEmpty() ? "" : place + ": ").append(part).append(" failed: ");
    for (Throwable cause : causes) {
      describe(cause, text.append(cause.equals(causes.get(0)) ? "" : "\n  caused by "));
    }
    if (causes.stream().anyMatch(LimitExceededException.class::isInstance)) {
      text.append(
          "\nNever name counters after data; or raise " + MRJobConfig.COUNTERS_MAX_KEY + ".");
    }
    LibraryClash.explain(thrown, Thread.currentThread().getContextClassLoader())
        .ifPresent(clash -> text.append('\n').append(clash));
    if (causes.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      text.append(
          "\nThe heap ran out of memory. Raise it with MRSPEC_OPTS=-Xmx4g, or on YARN with mapreduce.map.memory.mb and mapreduce.reduce.memory.mb.");
      // A stack trace holds on to its classes, and so to whatever their static fields have filled.
      return new TaskFailure(text.toString(), null);
    }
    return new TaskFailure(text.toString(), thrown);
  }

  /** As {@link #of}, but blames the partitioner, comparator or format if that is what threw. */
  public static TaskFailure inJob(Configuration conf, Throwable thrown, String part, String place) {
    HeapReserve.releaseFor(thrown);
    for (Throwable cause : causes(thrown)) {
      for (StackTraceElement frame : cause.getStackTrace()) {
        Optional<String> name = Optional.of(frame.getClassName().replaceFirst("\\$\\d+$", ""));
        for (Role role : CALLED_FOR_RECORDS) {
          if (PartKeys.className(conf, role).equals(name)) {
            return of(thrown, role.key() + " " + name.get(), place);
          }
        }
      }
    }
    return of(thrown, part, place);
  }

  /**
   * The failure that a task's diagnostics tell of. Those that are not ours are taken as they are.
   */
  public static TaskFailure inDiagnostics(String diagnostics) {
    int start = diagnostics.indexOf(START);
    int end = diagnostics.indexOf(END, start);
    if (start >= 0 && end >= 0) {
      return new TaskFailure(diagnostics.substring(start + START.length(), end), null);
    }
    String foreignFrame = "(?m)^\\s+(at (\\S*/)?" + NOT_THE_USERS + "|\\.\\.\\. .*)\\R?";
    return new TaskFailure(diagnostics.replaceAll(foreignFrame, "").strip(), null);
  }

  /** With the record that was being read, unless the failure is bad input, which shows its own. */
  public TaskFailure showing(String record) {
    boolean isOwn =
        getCause() != null
            && causes(getCause()).stream().noneMatch(BadInputException.class::isInstance);
    return isOwn && !record.isEmpty()
        ? new TaskFailure(explanation + "\n  while mapping: " + record, getCause())
        : this;
  }

  /** Sets memory aside, and by being called loads this class, which a full heap could not. */
  public static void prepareForFullHeap() {
    HeapReserve.fill();
  }

  public String explanation() {
    return explanation;
  }

  /** Whether the job should be submitted again, with tables whole. */
  public boolean needsPlainSplits() {
    return explanation.startsWith(PLAIN_SPLITS);
  }

  /** The file that must not be split, if {@link #needsPlainSplits}. */
  public String wholeFile() {
    return explanation.substring(PLAIN_SPLITS.length());
  }

  /**
   * Java has no type for the system's refusal, so its words count, but only where Java's own I/O
   * threw them, and not at the user's class: that has a file of its own, on a disk of its own.
   */
  private static boolean isFullDisk(Throwable cause) {
    Throwable typed =
        cause instanceof RemoteException remote ? remote.unwrapRemoteException() : cause;
    if (typed instanceof ClusterStorageCapacityExceededException
        || typed instanceof DiskChecker.DiskErrorException
        || typed instanceof DiskChecker.DiskOutOfSpaceException) {
      return true;
    }
    List<String> callers =
        Arrays.stream(cause.getStackTrace()).map(StackTraceElement::getClassName).toList();
    int inJava = (int) callers.stream().takeWhile(OF_JAVA.asMatchPredicate()).count();
    return cause instanceof IOException
        && inJava > 0
        && inJava < callers.size()
        && NOT_THE_USERS.matcher(callers.get(inJava)).matches()
        && NO_ROOM.matcher(String.valueOf(cause.getMessage())).find();
  }

  /** The exception and its causes, less the wrappers that say nothing of their own. */
  private static List<Throwable> causes(Throwable thrown) {
    List<Throwable> causes = new ArrayList<>();
    Throwable cause = thrown;
    for (int depth = 0;
        cause != null && depth < 4 * MAX_CAUSES && causes.size() < MAX_CAUSES;
        depth++, cause = cause.getCause()) {
      Throwable inner = cause.getCause();
      boolean onlyWraps =
          inner != null
              && (cause.getMessage() == null || inner.toString().equals(cause.getMessage()));
      if (!onlyWraps) {
        causes.add(cause);
      }
    }
    return causes.isEmpty() ? List.of(thrown) : causes;
  }

  private static void describe(Throwable cause, StringBuilder text) {
    String headline = cause.toString();
    text.append(headline, 0, Math.min(headline.length(), MAX_MESSAGE_CHARACTERS));
    Arrays.stream(cause.getStackTrace())
        .filter(frame -> !NOT_THE_USERS.matcher(frame.getClassName()).matches())
        .limit(MAX_FRAMES)
        .forEach(
            frame ->
                text.append("\n    at ")
                    .append(frame.getClassName())
                    .append('.')
                    .append(frame.getMethodName())
                    .append('(')
                    .append(frame.getFileName())
                    .append(':')
                    .append(frame.getLineNumber())
                    .append(')'));
  }
}
