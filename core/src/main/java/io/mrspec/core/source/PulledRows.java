package io.mrspec.core.source;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * A reader pushes rows, and a mapper pulls them. So the reader has a thread of its own, and the two
 * take turns: only one of them runs at a time.
 */
final class PulledRows extends RecordReader<NullWritable, Row> implements RowReader.Sink {
  private final RowReader reader;
  private final Batch batch;
  private final Row row;
  private final Semaphore readersTurn = new Semaphore(0);
  private final Semaphore mappersTurn = new Semaphore(0);
  private @Nullable Throwable failure;
  private int next;
  private int end;
  private boolean hasEnded;
  private volatile boolean isClosed;
  private volatile float progress;

  @SuppressWarnings("NullAway.Init") // Hadoop calls initialize first
  private FilePart part;

  PulledRows(RowReader reader) {
    this.reader = reader;
    batch = new Batch(reader.columns(), Batch.CAPACITY);
    row = new Row(batch);
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) {
    FileSplit bytes = (FileSplit) split;
    InputListener listener =
        task instanceof BlockMapper.Host<?, ?> host ? host.listener() : InputListener.STRICT;
    part = new FilePart(new TextFile(bytes.getPath(), task.getConfiguration()), bytes, listener);
    Thread thread = new Thread(this::read, "mrspec rows");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    while (next == end && !hasEnded) {
      readersTurn.release();
      mappersTurn.acquire();
    }
    if (failure instanceof IOException fault) {
      throw fault;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw new IOException(failure);
    }
    if (next == end) {
      return false;
    }
    row.moveTo(next++);
    return true;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public Row getCurrentValue() {
    return row;
  }

  @Override
  public float getProgress() {
    return progress;
  }

  @Override
  public void close() {
    isClosed = true;
    readersTurn.release();
  }

  @Override
  public Batch batch() {
    return batch;
  }

  @Override
  public void take(int from, int to, RowReader.Origin origin) throws InterruptedException {
    if (from < to) {
      next = from;
      end = to;
      progress = part.progress();
      mappersTurn.release();
      awaitTurn();
    }
  }

  @Override
  public void endBatch() {}

  private void read() {
    try (FilePart opened = part) {
      awaitTurn();
      reader.read(opened, this);
    } catch (Throwable thrown) {
      failure = thrown;
    }
    progress = 1;
    hasEnded = true;
    mappersTurn.release();
  }

  private void awaitTurn() throws InterruptedException {
    readersTurn.acquire();
    if (isClosed) {
      throw new CancellationException();
    }
  }
}
