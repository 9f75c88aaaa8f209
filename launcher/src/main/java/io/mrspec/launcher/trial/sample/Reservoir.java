package io.mrspec.launcher.trial.sample;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Keeps a fair share of a job's map output, however much comes, and one record of each key. */
final class Reservoir {
  private static final long MAX_BYTES = 16 << 20;

  /** A mapper is stopped once it has written this many times what is kept. */
  private static final int MAX_SURPLUS = 24;

  private record Kept(long number, SampledRecord record) {}

  private final int capacity;
  private final List<Kept> kept = new ArrayList<>();
  private final Map<ByteBuffer, SampledRecord> firstOfKey = new LinkedHashMap<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private final DataOutputBuffer buffer = new DataOutputBuffer();
  private long seen;
  private long bytes;
  private boolean hasPassedOver;

  Reservoir(int capacity) {
    this.capacity = capacity;
  }

  void offer(@Nullable Object key, @Nullable Object value, int source, int task, int partition)
      throws IOException {
    long place = nextPlace();
    if (place >= capacity && !isNewKey(key)) {
      return;
    }
    if (Item.isTooLarge(key) || Item.isTooLarge(value)) {
      hasPassedOver = true;
      return;
    }
    SampledRecord record =
        new SampledRecord(Item.of(key, buffer), Item.of(value, buffer), source, task, partition);
    bytes += record.key().array().length + record.value().array().length;
    firstOfKey.putIfAbsent(record.key().bytes(), record);
    keep(place, record);
  }

  /** For a sample that needs only the bytes of keys. */
  void offerKey(Object key, int maxBytes) throws IOException {
    long place = nextPlace();
    if (place < capacity && Item.sizeOf(key) <= maxBytes) {
      Item item = new Item(ByteBuffer.wrap(Item.serialize((Writable) key, buffer)), "", "", "");
      keep(place, new SampledRecord(item, item, 0, 0, 0));
    }
  }

  private long nextPlace() {
    return seen++ < capacity ? kept.size() : random.nextLong(seen);
  }

  private void keep(long place, SampledRecord record) {
    if (place == kept.size() && place < capacity) {
      kept.add(new Kept(seen, record));
    } else if (place < kept.size()) {
      kept.set((int) place, new Kept(seen, record));
    }
  }

  /** Whether a source should stop. Each is allowed as much again, so that all have their turn. */
  boolean hasHadEnough(int source) {
    return bytes > MAX_BYTES * (source + 1) || seen >= (long) capacity * MAX_SURPLUS * (source + 1);
  }

  boolean hasKeptAll() {
    return seen <= capacity && !hasPassedOver;
  }

  /** Whether some record was too large to keep. */
  boolean hasPassedOver() {
    return hasPassedOver;
  }

  /** In the order in which they came. */
  List<SampledRecord> records() {
    if (seen > capacity) {
      kept.sort(Comparator.comparingLong(Kept::number));
    }
    List<SampledRecord> records = new ArrayList<>();
    for (Kept each : kept) {
      records.add(each.record());
    }
    return records;
  }

  /**
   * A record of each key that {@link #records} lacks, since a rare key may be the odd one. No more
   * may be offered.
   */
  Collection<SampledRecord> ofOtherKeys() {
    for (Kept each : kept) {
      firstOfKey.remove(each.record().key().bytes());
    }
    return firstOfKey.values();
  }

  private boolean isNewKey(@Nullable Object key) throws IOException {
    if (firstOfKey.size() >= 2 * capacity
        || !(key instanceof Writable writable)
        || Item.isTooLarge(key)) {
      return false;
    }
    writable.write(buffer.reset());
    return !firstOfKey.containsKey(ByteBuffer.wrap(buffer.getData(), 0, buffer.getLength()));
  }
}
