package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;

/** The records that Hadoop's own shuffle has fetched and merged. */
final class FetchedCursor extends RecordCursor {
  private static final int RECORDS_PER_REPORT = 1 << 10;

  private final RawKeyValueIterator fetched;
  private final Consumer<Float> progress;
  private final Bytes record = new Bytes();
  private long count;

  FetchedCursor(RawKeyValueIterator fetched, Consumer<Float> progress) {
    this.fetched = fetched;
    this.progress = progress;
  }

  @Override
  boolean next() throws IOException {
    if (!fetched.next()) {
      return false;
    }
    // In these buffers the "length" is where the data ends.
    DataInputBuffer key = fetched.getKey();
    DataInputBuffer value = fetched.getValue();
    record
        .clear()
        .appendVInt(key.getLength() - key.getPosition())
        .appendVInt(value.getLength() - value.getPosition());
    record.append(key.getData(), key.getPosition(), key.getLength());
    record.append(value.getData(), value.getPosition(), value.getLength());
    bytes = record.array();
    moveTo(0);
    if (count++ % RECORDS_PER_REPORT == 0) {
      progress.accept(fetched.getProgress().getProgress());
    }
    return true;
  }
}
