package io.mrspec.launcher.trial.sample;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A record that a mapper, a combiner or a reducer wrote on a sample.
 *
 * @param source which of the job's sources it comes from
 * @param task which of the sample's map tasks it comes from
 * @param partition the reducer that the partitioner chose for it
 */
public record SampledRecord(Item key, Item value, int source, int task, int partition) {
  public SampledRecord withValue(Item other) {
    return new SampledRecord(key, other, source, task, partition);
  }

  SampledRecord inPartition(int other) {
    return new SampledRecord(key, value, source, task, other);
  }

  /** As a text file would have it. */
  public String line() {
    return key.text().isEmpty() || value.text().isEmpty()
        ? key.text() + value.text()
        : key.text() + "\t" + value.text();
  }

  /** The records of each key, by its bytes, in the order in which the keys first come. */
  public static Collection<List<SampledRecord>> byKey(List<SampledRecord> records) {
    Map<ByteBuffer, List<SampledRecord>> byKey = new LinkedHashMap<>();
    for (SampledRecord record : records) {
      byKey.computeIfAbsent(record.key().bytes(), key -> new ArrayList<>()).add(record);
    }
    return byKey.values();
  }

  /** Divides records by a number, such as their partition, and keeps their order. */
  public static SortedMap<Integer, List<SampledRecord>> divide(
      List<SampledRecord> records, java.util.function.ToIntFunction<SampledRecord> by) {
    SortedMap<Integer, List<SampledRecord>> parts = new TreeMap<>();
    for (SampledRecord record : records) {
      parts.computeIfAbsent(by.applyAsInt(record), number -> new ArrayList<>()).add(record);
    }
    return parts;
  }
}
