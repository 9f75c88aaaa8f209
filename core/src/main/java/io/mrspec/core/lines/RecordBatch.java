package io.mrspec.core.lines;

import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.CellRun;
import io.mrspec.core.format.SkippedLines;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Collects the places of the wanted cells of some records in one block, parses them a column at a
 * time, and hands the rows on. A <em>slot</em> is a column's index among those that are wanted.
 */
public final class RecordBatch {
  /** Sets aside a record of the block. */
  public interface Rejects {
    void reject(int from, int to, String reason) throws IOException;
  }

  private final RecordSyntax syntax;
  private final RowReader.Sink sink;
  private final Rejects rejects;
  private final CellParser[] parsers;
  private final Vector[] vectors;
  private final int[][] from;
  private final int[][] to;
  private final int[] starts = new int[Batch.CAPACITY];
  private final int[] ends = new int[Batch.CAPACITY];
  private final boolean[] odd = new boolean[Batch.CAPACITY];
  private final @Nullable BadRowException[] refusals = new BadRowException[Batch.CAPACITY];
  private final CellRun run = new CellRun(this::markOdd);
  private final RowReader.Origin origin = this::reject;
  private boolean hasOdd;
  private int size;

  public RecordBatch(
      RecordSyntax syntax,
      List<Column> wanted,
      Function<Column, CellParser> parserOf,
      RowReader.Sink sink,
      Rejects rejects) {
    this.syntax = syntax;
    this.sink = sink;
    this.rejects = rejects;
    parsers = wanted.stream().map(parserOf).toArray(CellParser[]::new);
    vectors = wanted.stream().map(sink.batch()::vectorOf).toArray(Vector[]::new);
    from = new int[wanted.size()][Batch.CAPACITY];
    to = new int[wanted.size()][Batch.CAPACITY];
  }

  /** Reads a record from each line that is not blank. */
  public void readLines(TextInput input, int skip) throws IOException, InterruptedException {
    SkippedLines skipped = new SkippedLines(input, skip);
    while (input.next()) {
      for (int at = skipped.restOfBlock(); at < input.to(); ) {
        at = addLines(input.bytes(), at, input.to());
        flush(input.bytes());
      }
    }
  }

  /** The next record has this cell. */
  public void found(int slot, int cellFrom, int cellTo) {
    from[slot][size] = cellFrom;
    to[slot][size] = cellTo;
  }

  /** Takes the record that the syntax has just been shown. */
  public void add(int start, int end, boolean isOdd) {
    starts[size] = start;
    ends[size] = end;
    if (isOdd) {
      markOdd(size);
    }
    size++;
  }

  public boolean isFull() {
    return size == Batch.CAPACITY;
  }

  public CellParser parser(int slot) {
    return parsers[slot];
  }

  public Vector vector(int slot) {
    return vectors[slot];
  }

  /** Rows are mapped and rejected in the order of their records. Returns their number. */
  public int flush(byte[] bytes) throws IOException, InterruptedException {
    int count = size;
    if (count == 0) {
      return 0;
    }
    sink.batch().clear(count);
    for (int slot = 0; slot < parsers.length; slot++) {
      run.parse(bytes, from[slot], to[slot], count, parsers[slot], vectors[slot]);
      Arrays.fill(from[slot], 0);
      Arrays.fill(to[slot], 0);
    }
    sink.take(hasOdd ? takeAmongOdd(bytes) : 0, count, origin);
    sink.endBatch();
    size = 0;
    return count;
  }

  /** Returns where the next line starts. */
  private int addLines(byte[] bytes, int start, int limit) {
    int at = start;
    while (at < limit && !isFull()) {
      int end = syntax.find(bytes, at, limit, this);
      if (end != RecordSyntax.ODD && (end == limit || Lines.isEnd(bytes[end]))) {
        add(at, end, false);
      } else {
        end = Lines.end(bytes, at, limit);
        if (!Lines.isBlank(bytes, at, end)) {
          add(at, end, true);
        }
      }
      at = Lines.next(bytes, end, limit);
    }
    return at;
  }

  /** Hands on all rows up to the last that is refused, and returns the next. */
  private int takeAmongOdd(byte[] bytes) throws IOException, InterruptedException {
    for (int row = 0; row < size; row++) {
      refusals[row] = odd[row] ? fill(bytes, row) : null;
      odd[row] = false;
    }
    hasOdd = false;
    int start = 0;
    for (int row = 0; row < size; row++) {
      BadRowException refusal = refusals[row];
      if (refusal != null) {
        sink.take(start, row, origin);
        reject(row, refusal);
        start = row + 1;
      }
    }
    return start;
  }

  private @Nullable BadRowException fill(byte[] bytes, int row) {
    for (Vector vector : vectors) {
      vector.setMissing(row);
    }
    try {
      syntax.fill(bytes, starts[row], ends[row], this, row);
      return null;
    } catch (BadRowException e) {
      return e;
    }
  }

  private void markOdd(int row) {
    odd[row] = true;
    hasOdd = true;
  }

  private void reject(int row, BadRowException refusal) throws IOException {
    rejects.reject(starts[row], ends[row], refusal.reason());
  }
}
