package io.mrspec.launcher.report;

import io.mrspec.launcher.job.TaskSettings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * One Hadoop job that succeeded.
 *
 * @param round its number if the job has {@code repeat}, and else 0
 * @param id Hadoop's job id
 * @param reused it is from an earlier run, by {@code --resume}
 * @param counters by group, then by name
 * @param reducerRecords how many records each reducer read
 */
public record JobResult(
    String name,
    int round,
    String id,
    boolean reused,
    double seconds,
    Map<String, Map<String, Long>> counters,
    List<Long> reducerRecords) {

  public JobResult {
    Map<String, Map<String, Long>> sorted = new TreeMap<>();
    counters.forEach(
        (group, values) -> sorted.put(group, Collections.unmodifiableMap(new TreeMap<>(values))));
    counters = Collections.unmodifiableMap(sorted);
    reducerRecords = List.copyOf(reducerRecords);
  }

  /** A job's name, with its round if it has one. */
  public static String label(String name, int round) {
    return round == 0 ? name : name + " (round " + round + ")";
  }

  public String label() {
    return label(name, round);
  }

  /** Whether a group of counters is the user's, not Hadoop's or the launcher's. */
  public static boolean isUsers(String group) {
    return !group.startsWith("org.apache.hadoop.mapreduce.")
        && !group.startsWith("org.apache.hadoop.mapred.")
        && !group.equals("Shuffle Errors")
        && !group.equals(TaskSettings.COUNTER_GROUP);
  }

  /** The same, with the names of the user's counters as they may be stored. */
  public JobResult masked(UnaryOperator<String> mask) {
    Map<String, Map<String, Long>> masked = new TreeMap<>();
    counters.forEach(
        (group, values) -> {
          UnaryOperator<String> own = isUsers(group) ? mask : UnaryOperator.identity();
          Map<String, Long> sums =
              masked.computeIfAbsent(own.apply(group), name -> new TreeMap<>());
          values.forEach((name, value) -> sums.merge(own.apply(name), value, Long::sum));
        });
    return new JobResult(name, round, id, reused, seconds, masked, reducerRecords);
  }

  /** The records that the job's last stage wrote. */
  public long recordsOut() {
    return counter(
        reducerRecords.isEmpty()
            ? TaskCounter.MAP_OUTPUT_RECORDS
            : TaskCounter.REDUCE_OUTPUT_RECORDS);
  }

  /** A counter's value, which is 0 if nothing counted it. */
  public long counter(String group, String counter) {
    return counters.getOrDefault(group, Map.of()).getOrDefault(counter, 0L);
  }

  /** The value of a counter such as {@code TaskCounter.MAP_INPUT_RECORDS}. */
  public long counter(Enum<?> counter) {
    return counter(counter.getDeclaringClass().getName(), counter.name());
  }
}
