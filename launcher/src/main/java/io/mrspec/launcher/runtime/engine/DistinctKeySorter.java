package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.internal.hash.KeyTable;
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

  private static final int TABLE_BYTES_PER_KEY = 96;

  private final KeyOrder order;
  private final int maxRecords;
  private final int maxKeys;
  private final KeyTable table;
  private final int[] waitingFrom = new int[KeyTable.BATCH];
  private final int[] waitingTo = new int[KeyTable.BATCH];
  private final int[] keyFrom;
  private final int[] keyTo;
  private final ArenaCursor record = new ArenaCursor(new byte[0]);
  private int[] records = new int[1 << 10];
  private int[] keyOfRecord = new int[records.length];
  private int count;
  private int waiting;
  private int keyCount;
  private boolean usesObjects = true;

  DistinctKeySorter(KeyOrder order, int maxRecords) {
    this.order = order;
    this.maxRecords = maxRecords;
    // A key's object takes about as much as eight records' entries.
    maxKeys = Math.max(1, Math.min(MAX_KEYS, maxRecords / 8));
    table = new KeyTable(1, (long) TABLE_BYTES_PER_KEY * maxKeys);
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
    records[count++] = record.start;
    waitingFrom[waiting] = record.keyFrom;
    waitingTo[waiting++] = record.keyTo;
    if (waiting == KeyTable.BATCH || keyCount + waiting == maxKeys) {
      numberWaiting(arena);
    }
    return count < maxRecords && keyCount < maxKeys;
  }

  @Override
  public int[] sort(byte[] arena) throws IOException {
    numberWaiting(arena);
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
    table.clear();
    count = 0;
    keyCount = 0;
    return sorted;
  }

  /** The table holds a key's number plus one. A key that it has no room for counts as a new one. */
  private void numberWaiting(byte[] arena) {
    int[] places = table.locate(arena, waitingFrom, waitingTo, 0, waiting);
    long[] numbers = table.numbers();
    for (int index = 0; index < waiting; index++) {
      int place = places[index];
      int key = place == KeyTable.NOWHERE ? -1 : (int) numbers[place] - 1;
      if (key < 0) {
        key = keyCount++;
        keyFrom[key] = waitingFrom[index];
        keyTo[key] = waitingTo[index];
      }
      if (place != KeyTable.NOWHERE) {
        numbers[place] = key + 1L;
      }
      keyOfRecord[count - waiting + index] = key;
    }
    waiting = 0;
    if (!table.makeRoom()) {
      table.clear();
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
