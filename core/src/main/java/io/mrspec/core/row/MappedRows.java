package io.mrspec.core.row;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.input.Emitter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.JobContext;
import org.jspecify.annotations.Nullable;

/** Shows a {@link RowMapper} each row of a batch, and sends on those that it writes, together. */
final class MappedRows implements RowReader.Sink, RowWriter {
  private final RowMapper<?, ?> mapper;
  private final RowReader reader;
  private final Batch batch;
  private final Row row;
  private final RowRecords records;
  private final int[] written = new int[Batch.CAPACITY];
  private final boolean writesAllAsRead;
  private final BlockMapper.@Nullable Host<?, ?> host;
  private final boolean rejectsErrors;
  private int writtenCount;
  private boolean hasSentRow;

  @SuppressWarnings("NullAway.Init") // set before any row is read
  private Emitter<?, ?> out;

  MappedRows(RowMapper<?, ?> mapper, JobContext job) {
    Schema schema = mapper.schema(job.getConfiguration());
    this.mapper = mapper;
    host = job instanceof BlockMapper.Host<?, ?> own ? own : null;
    reader = mapper.reader(job.getConfiguration());
    List<Column> columns =
        Stream.concat(reader.columns().stream(), schema.mappedColumns().stream()).toList();
    batch = new Batch(columns, Batch.CAPACITY);
    writesAllAsRead = !overridesMapRow(mapper.getClass());
    if (writesAllAsRead) {
      requireAllRead();
    }
    rejectsErrors = BadRowException.standsForErrors(job.getConfiguration());
    row = new Row(batch);
    records = new RowRecords(schema, batch, job);
  }

  /** Returns the reader, which is to be given this as its sink. */
  RowReader writingTo(Emitter<?, ?> emitter) {
    out = emitter;
    return reader;
  }

  /** For a mapper that sets nothing itself, in which a misspelt column would always be missing. */
  private void requireAllRead() {
    int readCount = new Batch(reader.columns(), 0).columns().size();
    if (batch.columns().size() > readCount) {
      throw new IllegalStateException(
          "the schema has "
              + batch.columns().get(readCount)
              + ", but the reader gives only "
              + reader.columns()
              + "; read it, or set it in mapRow");
    }
  }

  private static boolean overridesMapRow(Class<?> type) {
    return type != RowMapper.class
        && (Stream.of(type.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals("mapRow"))
            || overridesMapRow(type.getSuperclass()));
  }

  @Override
  public Batch batch() {
    return batch;
  }

  @Override
  public void take(int start, int end, RowReader.Origin origin)
      throws IOException, InterruptedException {
    if (writesAllAsRead) {
      showLife();
      for (int index = start; index < end; index++) {
        written[writtenCount++] = index;
      }
      return;
    }
    for (int index = start; index < end; index++) {
      row.moveTo(index);
      showLife();
      if (rejectsErrors) {
        mapOrReject(index, origin);
        continue;
      }
      try {
        mapper.mapRow(row, this);
      } catch (BadRowException e) {
        origin.reject(index, e);
      }
    }
  }

  @Override
  public void write(Row unused) throws IOException, InterruptedException {
    if (row.markWritten() || row.index() == batch.spare()) {
      writeAgain();
    } else {
      written[writtenCount++] = row.index();
    }
  }

  @Override
  public void endBatch() throws IOException, InterruptedException {
    int count = writtenCount;
    writtenCount = 0;
    // Only the places of rows that have been mapped are overwritten.
    batch.gather(written, count);
    records.write(count, out);
  }

  /** A row that was written twice has gone on already, and can't be taken back. */
  private void mapOrReject(int index, RowReader.Origin origin)
      throws IOException, InterruptedException {
    int countBefore = writtenCount;
    hasSentRow = false;
    try {
      mapper.mapRow(row, this);
    } catch (IOException | RuntimeException e) {
      Optional<BadRowException> refusal = BadRowException.standingFor(e);
      if (hasSentRow || refusal.isEmpty()) {
        throw e;
      }
      writtenCount = countBefore;
      origin.reject(index, refusal.get());
    }
  }

  private void showLife() {
    if (host != null) {
      host.showLife();
    }
  }

  private void writeAgain() throws IOException, InterruptedException {
    hasSentRow = true;
    showLife();
    endBatch();
    written[writtenCount++] = row.index();
    endBatch();
  }
}
