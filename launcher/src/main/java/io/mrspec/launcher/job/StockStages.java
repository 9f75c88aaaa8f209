package io.mrspec.launcher.job;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;

/**
 * The stages of a job that are left to Hadoop's own code, as its plain configuration decides.
 *
 * @param lines for each such stage, one line that says what runs and why
 */
public record StockStages(Map<Stage, String> lines) {
  private static final String RECORDED = "mrspec.stock-stages";

  public StockStages {
    lines = Collections.unmodifiableMap(new TreeMap<>(lines));
  }

  /** The lines of the stages that settings bar, whatever the job's classes are. */
  public static Map<Stage, String> bySettings(Configuration conf) {
    Map<Stage, String> lines = new EnumMap<>(Stage.class);
    for (var setting : GivenSettings.of(conf).entrySet()) {
      String key = setting.getKey();
      // An empty value reaches no task, and an outdated key has been set under its new name too.
      if (setting.getValue().isEmpty() || Configuration.isDeprecated(key)) {
        continue;
      }
      for (Stage stage : Stage.values()) {
        if (stage.isBarredBy(key + "=" + setting.getValue())) {
          lines.putIfAbsent(stage, stage.onStock() + ", since " + key + " is set");
        }
      }
    }
    return lines;
  }

  public static StockStages of(JobConf conf) {
    Map<Stage, String> lines = bySettings(conf);
    if (conf.getNumReduceTasks() == 0) {
      lines.keySet().removeAll(List.of(Stage.SORTING, Stage.SHUFFLE));
    } else if (!serializesAsWritable(
        conf, PartKeys.mapOutputKey(conf), PartKeys.mapOutputValue(conf))) {
      for (Stage stage : List.of(Stage.SORTING, Stage.SHUFFLE)) {
        lines.put(stage, stage.onStock() + ", since the records are not serialized as Writables");
      }
    }
    return new StockStages(lines);
  }

  /** Whether {@link #recordIn} has left this stage to Hadoop. */
  public static boolean has(Configuration conf, Stage stage) {
    return conf.getStringCollection(RECORDED).contains(stage.name());
  }

  /** Tells the job's tasks. */
  public void recordIn(Configuration conf) {
    conf.set(RECORDED, String.join(",", lines.keySet().stream().map(Stage::name).toList()));
  }

  public Optional<String> lineFor(Stage stage) {
    return Optional.ofNullable(lines.get(stage));
  }

  public StockStages without(Stage stage) {
    Map<Stage, String> others = new HashMap<>(lines);
    others.remove(stage);
    return new StockStages(others);
  }

  /** Whether Hadoop would call the records' own {@code write} and {@code readFields}. */
  public static boolean serializesAsWritable(Configuration conf, Class<?> key, Class<?> value) {
    SerializationFactory factory = new SerializationFactory(conf);
    return Stream.of(key, value)
        .map(factory::getSerialization)
        .allMatch(found -> found != null && found.getClass() == WritableSerialization.class);
  }
}
