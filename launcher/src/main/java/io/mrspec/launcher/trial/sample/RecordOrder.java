package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.runtime.engine.KeyOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Sorts and groups sampled records, with the collector's own sorters and comparators. */
public final class RecordOrder {
  private RecordOrder() {}

  /** Records in a key order, whatever the comparator says. Those of one key stay as they were. */
  public static List<SampledRecord> sorted(List<SampledRecord> records, KeyOrder order) {
    if (rises(records, order)) {
      return records;
    }
    IdentityHashMap<byte[], List<SampledRecord>> byKey = new IdentityHashMap<>();
    List<byte[]> keys = new ArrayList<>();
    boolean isInOrder = true;
    for (List<SampledRecord> ofKey : SampledRecord.byKey(records)) {
      byte[] key = ofKey.get(0).key().array();
      isInOrder = isInOrder && (keys.isEmpty() || !isAfter(keys.get(keys.size() - 1), key, order));
      byKey.put(key, ofKey);
      keys.add(key);
    }
    List<SampledRecord> sorted = new ArrayList<>();
    (isInOrder ? keys : order.sorted(keys)).forEach(key -> sorted.addAll(byKey.get(key)));
    return sorted;
  }

  private static boolean rises(List<SampledRecord> records, KeyOrder order) {
    for (int index = 1; index < records.size(); index++) {
      byte[] before = records.get(index - 1).key().array();
      byte[] key = records.get(index).key().array();
      if (!Arrays.equals(before, key) && order.compare(before, key) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** Asks both ways round, since a ranking that never returns 0 puts each of a tie last. */
  public static boolean isAfter(byte[] key, byte[] other, KeyOrder order) {
    return order.compare(key, other) > 0 && order.compare(other, key) <= 0;
  }

  /** Divides sorted records wherever an order tells a key from the one before. */
  public static List<List<SampledRecord>> runs(List<SampledRecord> sorted, KeyOrder order) {
    List<List<SampledRecord>> runs = new ArrayList<>();
    for (int from = 0, to = 1; to <= sorted.size(); to++) {
      if (to == sorted.size()
          || order.compare(sorted.get(to - 1).key().array(), sorted.get(to).key().array()) != 0) {
        runs.add(sorted.subList(from, to));
        from = to;
      }
    }
    return runs;
  }
}
