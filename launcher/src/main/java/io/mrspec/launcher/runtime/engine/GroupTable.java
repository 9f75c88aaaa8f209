package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.NumberedKeys;
import io.mrspec.core.internal.batch.States;
import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.internal.hash.KeyTable;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link States} of each key that a map task writes, and hands them on when its memory is
 * spent. Keys that have numbers need no search: their states lie in an array.
 */
final class GroupTable {
  /** Takes the states that leave the table. */
  interface Drain {
    void take(Bytes key, long[] slots, int place) throws IOException, InterruptedException;
  }

  /** A table that fills up with fewer records for each key than this is not worth its time. */
  static final double LEAST_GAIN = 1.25;

  private static final int HOPELESS_SIZE = 400_000;
  private static final double HOPELESS_GAIN = 1.03;

  /** Using the same memory again costs less than fresh memory would gain. */
  private static final long MAX_EXTRA_BYTES = 24 << 20;

  private final States states;
  private final Drain drain;
  private final KeyTable table;
  private final long maxExtraBytes;
  private final int slotCount;
  private final int[] numberedPlaces = new int[KeyTable.BATCH];
  private final long[] loneSlots;
  private final Bytes key = new Bytes();
  private @Nullable NumberedKeys numbered;
  private long[] numberedSlots = {};
  private boolean[] hasRecords = {};
  private long sinceDrain;
  private boolean gaveUp;

  GroupTable(States states, long budget, Drain drain) {
    this.states = states;
    this.drain = drain;
    slotCount = states.slotCount();
    table = new KeyTable(slotCount, budget);
    maxExtraBytes = Math.min(MAX_EXTRA_BYTES, budget / 4);
    loneSlots = new long[slotCount];
  }

  /** Counts records that have been added, or will be. */
  void count(int records) {
    sinceDrain += records;
  }

  /** Adds the states' present batch, whose keys are {@code [from[i], to[i])} from {@code start}. */
  void addAll(byte[] keys, int[] from, int[] to, int start, int count)
      throws IOException, InterruptedException {
    int[] places = table.locate(keys, from, to, start, count);
    for (int record = 0; record < count; record++) {
      int held = table.nextUnheld(record, count);
      while ((record = states.addAll(table.numbers(), places, record, held)) < held) {
        handOn(table.keyAt(places[record], key), table.numbers(), places[record]);
      }
      if (record < count) {
        places[record] = 0;
        states.addAll(loneSlots, places, record, record + 1);
        handOn(key.view(keys, from[start + record], to[start + record]), loneSlots, 0);
      }
    }
    makeRoom();
  }

  /** The same for a column of keys. */
  void addAll(Texts keys, int count) throws IOException, InterruptedException {
    NumberedKeys numbers = keys.numbered();
    if (numbers != null) {
      addAll(numbers, keys.from, 0, 0, count);
    } else {
      count(count);
      addAll(keys.bytes(), keys.from, keys.to, 0, count);
    }
  }

  /** The same for keys whose numbers, plus one, are {@code elements[i] + bias}. */
  void addAll(NumberedKeys keys, int[] elements, int bias, int start, int count)
      throws IOException, InterruptedException {
    makeRoomFor(keys);
    for (int record = 0; record < count; record++) {
      int element = elements[start + record] + bias;
      hasRecords[element] = true;
      numberedPlaces[record] = element * slotCount;
    }
    for (int record = 0;
        (record = states.addAll(numberedSlots, numberedPlaces, record, count)) < count; ) {
      handOnNumbered(keys, elements[start + record] + bias);
    }
    makeRoom();
  }

  /** Whether keys hardly repeat, so that records should pass the table by. */
  boolean gaveUp() {
    return gaveUp;
  }

  int size() {
    return table.size();
  }

  /** Hands on all states. Unless it is then cleared, the table must not be used again. */
  void drainAll() throws IOException, InterruptedException {
    for (int arrival = 0; arrival < table.size(); arrival++) {
      int place = table.placeOf(arrival);
      drain.take(table.keyAt(place, key), table.numbers(), place);
    }
    drainNumbered();
  }

  private void makeRoom() throws IOException, InterruptedException {
    int size = table.size();
    // So few repeats among so many keys mean that no table that fits would hold enough of them.
    boolean isHopeless = size > HOPELESS_SIZE && sinceDrain < HOPELESS_GAIN * size;
    if (isHopeless || !table.makeRoom() || states.extraBytes() > maxExtraBytes) {
      gaveUp = sinceDrain < LEAST_GAIN * size;
      drainAll();
      table.clear();
      states.clear();
      sinceDrain = 0;
    }
  }

  @SuppressWarnings("ReferenceEquality") // numbers mean something in one object only
  private void makeRoomFor(NumberedKeys keys) throws IOException, InterruptedException {
    if (numbered != keys) {
      drainNumbered();
      numbered = keys;
    }
    if (hasRecords.length <= keys.size()) {
      hasRecords = Arrays.copyOf(hasRecords, 2 * keys.size() + 1);
      numberedSlots = Arrays.copyOf(numberedSlots, hasRecords.length * slotCount);
    }
  }

  private void drainNumbered() throws IOException, InterruptedException {
    for (int element = 0; numbered != null && element < hasRecords.length; element++) {
      if (hasRecords[element]) {
        handOnNumbered(numbered, element);
        hasRecords[element] = false;
      }
    }
  }

  private void handOnNumbered(NumberedKeys keys, int element)
      throws IOException, InterruptedException {
    handOn(Texts.viewNumbered(keys, element, key), numberedSlots, element * slotCount);
  }

  private void handOn(Bytes content, long[] slots, int place)
      throws IOException, InterruptedException {
    drain.take(content, slots, place);
    Arrays.fill(slots, place, place + slotCount, 0);
  }
}
