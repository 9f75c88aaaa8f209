package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.hash.Hashes;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/**
 * Sorts with a comparator of which nothing is known. Records with the same key bytes are found by
 * hash, so the comparator sees each distinct key only, and each is deserialized once if the objects
 * fit in memory.
 */
final class DistinctKeySorter implements RecordSorter {
  /** Few enough for the keys to stay in cache while they are sorted. */
  private static final int MAX_KEYS = 1 << 17;

  private final KeyOrder order;
  private final int maxRecords;
  private final int maxKeys;
  private final int[] slots;
  private final int[] keyFrom;
  private final int[] keyTo;
  private final ArenaCursor record = new ArenaCursor(new byte[0]);
  private int[] records = new int[1 << 10];
  private int[] keyOfRecord = new int[records.length];
  private int count;
  private int keyCount;
  private boolean usesObjects = true;

  DistinctKeySorter(KeyOrder order, int maxRecords) {
    this.order = order;
    this.maxRecords = maxRecords;
    // A key's object takes about as much as eight records' entries.
    maxKeys = Math.max(1, Math.min(MAX_KEYS, maxRecords / 8));
    slots = new int[4 * Integer.highestOneBit(maxKeys)];
    keyFrom = new int[maxKeys];
    keyTo = new int[maxKeys];
  }

  @Override
  public boolean add(byte[] arena, int start) {
    record.bytes = arena;
    record.moveTo(start);
    if (count == records.length) {
      records = Arrays.copyOf(records, (int) Math.min(maxRecords, 4L * count));
      keyOfRecord = Arrays.copyOf(keyOfRecord, records.length);
    }
    records[count] = record.start;
    keyOfRecord[count++] = numberOf(record.bytes, record.keyFrom, record.keyTo);
    return count < maxRecords && keyCount < maxKeys;
  }

  @Override
  public int[] sort(byte[] arena) throws IOException {
    int[] keys = new int[keyCount];
    Arrays.setAll(keys, key -> key);
    IntSort.sort(keys, 0, keyCount, comparator(arena));
    int[] rank = new int[keyCount];
    for (int place = 0; place < keyCount; place++) {
      rank[keys[place]] = place;
    }
    for (int index = 0; index < count; index++) {
      keyOfRecord[index] = rank[keyOfRecord[index]];
    }
    int[] sorted = Buckets.of(records, keyOfRecord, count, keyCount).items();
    Arrays.fill(slots, 0);
    count = 0;
    keyCount = 0;
    return sorted;
  }

  private int numberOf(byte[] arena, int from, int to) {
    int mask = slots.length - 1;
    for (int slot = (int) (Hashes.of(arena, from, to) >>> 32) & mask; ; slot = (slot + 1) & mask) {
      int key = slots[slot] - 1;
      if (key < 0) {
        keyFrom[keyCount] = from;
        keyTo[keyCount] = to;
        slots[slot] = ++keyCount;
        return keyCount - 1;
      }
      if (Arrays.equals(arena, from, to, arena, keyFrom[key], keyTo[key])) {
        return key;
      }
    }
  }

  private IntBinaryOperator comparator(byte[] arena) throws IOException {
    KeyObjects objects = new KeyObjects(order, usesObjects ? keyCount : 0);
    for (int key = 0; key < keyCount && objects.areHeld(); key++) {
      objects.read(key, arena, keyFrom[key], keyTo[key]);
    }
    usesObjects = objects.areHeld();
    return usesObjects
        ? objects::compare
        : (a, b) -> order.compare(arena, keyFrom[a], keyTo[a], arena, keyFrom[b], keyTo[b]);
  }
}
