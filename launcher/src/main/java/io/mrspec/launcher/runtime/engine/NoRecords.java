package io.mrspec.launcher.runtime.engine;

import java.util.NoSuchElementException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** What Hadoop's own reduce context is given to read, when a wrapper reads the records instead. */
final class NoRecords implements RawKeyValueIterator {
  @Override
  public boolean next() {
    return false;
  }

  @Override
  public DataInputBuffer getKey() {
    throw new NoSuchElementException();
  }

  @Override
  public DataInputBuffer getValue() {
    throw new NoSuchElementException();
  }

  @Override
  public Progress getProgress() {
    return new Progress();
  }

  @Override
  public void close() {}
}
