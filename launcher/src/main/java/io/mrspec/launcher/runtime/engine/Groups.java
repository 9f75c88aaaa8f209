package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.SortBytesComparator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.jspecify.annotations.Nullable;

/**
 * Sorted records as a reducer sees them. As in Hadoop, there is one key object and one value
 * object, both refilled for each record, and a key is compared with the one before it only.
 */
public final class Groups implements ReduceContext.ValueIterator<Object> {
  private final RecordCursor source;
  private final KeyOrder grouping;
  private final @Nullable SortBytesComparator groupingBytes;
  private final Writable key;
  private final Writable value;
  private final Decoder keys;
  private final Decoder values;
  private final Bytes previous = new Bytes();
  private final Bytes upcoming = new Bytes();
  private final Writable[] comparedKeys;
  private RecordCursor records;
  private @Nullable Replay replay;
  private @Nullable Runnable onRecord;
  private boolean started;
  private boolean hasMore;
  private boolean nextIsSame;
  private boolean valueIsWaiting;
  private long groupCount;
  private long recordCount;

  public Groups(RecordCursor records, KeyOrder grouping, JobConf conf) {
    this.source = records;
    this.records = records;
    this.grouping = grouping;
    groupingBytes = grouping.sortBytes();
    keys = grouping.newDecoder();
    values = new Decoder(conf.getMapOutputValueClass(), conf);
    key = keys.create();
    value = values.create();
    comparedKeys =
        grouping.deserializes() ? new Writable[] {keys.create(), keys.create()} : new Writable[0];
  }

  /** Has each record that is passed, read or not, run this. */
  public void onEachRecord(Runnable action) {
    onRecord = action;
  }

  /** Skips what is left of this group, and moves to the next one's first record. */
  public boolean nextGroup() throws IOException {
    while (nextIsSame) {
      passRecord();
    }
    if (replay != null) {
      replay.forget();
    }
    valueIsWaiting = nextRecord();
    groupCount += valueIsWaiting ? 1 : 0;
    return valueIsWaiting;
  }

  /** Whether any record is left. */
  public boolean hasRecords() throws IOException {
    if (!started) {
      start();
    }
    return hasMore;
  }

  /** Moves to the next record, of whichever group. */
  public boolean nextRecord() throws IOException {
    if (!hasRecords()) {
      return false;
    }
    RecordCursor record = records;
    keys.read(key, record.bytes, record.keyFrom, record.keyTo);
    values.read(value, record.bytes, record.keyTo, record.end);
    passRecord();
    return true;
  }

  public Object key() {
    return key;
  }

  public Object value() {
    return value;
  }

  public long groupCount() {
    return groupCount;
  }

  public long recordCount() {
    return recordCount - (replay == null ? 0 : replay.repeated());
  }

  @Override
  public boolean hasNext() {
    return valueIsWaiting || nextIsSame;
  }

  @Override
  public Object next() {
    if (valueIsWaiting) {
      valueIsWaiting = false;
      return value;
    }
    if (!nextIsSame) {
      throw new NoSuchElementException("iterate past last value");
    }
    try {
      nextRecord();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return value;
  }

  /** As in Hadoop, a reset goes back to the value last returned, or else to the first. */
  @Override
  public void mark() throws IOException {
    if (replay == null) {
      replay = new Replay(source);
      records = replay;
    }
    replay.mark(key, value, hasMore);
  }

  @Override
  public void reset() throws IOException {
    if (replay == null || !replay.rewind(hasMore)) {
      throw new IOException("Reset called without a previous mark");
    }
    hasMore = replay.next();
    joinsGroup(replay);
    valueIsWaiting = nextRecord();
  }

  @Override
  public void clearMark() throws IOException {
    if (replay != null) {
      replay.forget();
    }
  }

  @Override
  public void resetBackupStore() throws IOException {
    clearMark();
  }

  private void passRecord() throws IOException {
    if (onRecord != null) {
      onRecord.run();
    }
    recordCount++;
    hasMore = records.next();
    // A comparator of which nothing is known may tell a key from itself.
    nextIsSame = hasMore && ((records.repeatsKey && groupingBytes != null) || joinsGroup(records));
  }

  private void start() throws IOException {
    started = true;
    hasMore = records.next();
    if (hasMore) {
      remember(records);
    }
  }

  private boolean joinsGroup(RecordCursor record) throws IOException {
    if (groupingBytes != null) {
      groupingBytes.sortBytes(record.bytes, record.keyFrom, record.keyTo, upcoming);
      if (upcoming.sameAs(previous)) {
        return true;
      }
      previous.clear().append(upcoming);
      return false;
    }
    if (comparedKeys.length > 0) {
      Writable before = comparedKeys[0];
      comparedKeys[0] = comparedKeys[1];
      comparedKeys[1] = before;
      remember(record);
      return grouping.compareObjects(before, comparedKeys[0]) == 0;
    }
    int order =
        grouping.compare(
            previous.array(), 0, previous.length(), record.bytes, record.keyFrom, record.keyTo);
    remember(record);
    return order == 0;
  }

  private void remember(RecordCursor record) throws IOException {
    if (groupingBytes != null) {
      joinsGroup(record);
    } else if (comparedKeys.length > 0) {
      keys.read(comparedKeys[0], record.bytes, record.keyFrom, record.keyTo);
    } else {
      previous.clear().append(record.bytes, record.keyFrom, record.keyTo);
    }
  }
}
