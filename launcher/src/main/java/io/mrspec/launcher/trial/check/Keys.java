package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks keys out of records. */
final class Keys {
  private Keys() {}

  /** The first record of each key, by its bytes. */
  static List<SampledRecord> firstOfEach(List<SampledRecord> records) {
    Set<ByteBuffer> seen = new HashSet<>();
    List<SampledRecord> first = new ArrayList<>();
    for (SampledRecord record : records) {
      if (seen.add(record.key().bytes())) {
        first.add(record);
      }
    }
    return first;
  }

  static int compare(KeyOrder order, SampledRecord one, SampledRecord other) {
    return Integer.signum(order.compare(one.key().array(), other.key().array()));
  }
}
