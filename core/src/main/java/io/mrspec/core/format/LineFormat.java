package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.List;

/** A row for each line that is not blank, which a plugin's own parser fills. */
public record LineFormat(List<Column> columns, Parser parser) implements RowReader {
  /** Sets the values of a row, which start as missing. */
  public interface Parser {
    /** Throw a {@link BadRowException} to make the line a bad record. */
    LineRule.Verdict parse(String line, Row row);
  }

  @Override
  public void read(TextInput input, Sink sink) throws IOException, InterruptedException {
    Reading reading = new Reading(input, sink, parser);
    while (input.next()) {
      for (int at = input.from(); at < input.to(); ) {
        at = reading.readBatch(at);
      }
    }
    input.listener().countMissing(reading.missingCount);
  }

  private static final class Reading implements Origin {
    private final TextInput input;
    private final Sink sink;
    private final Parser parser;
    private final Row row;
    private int from;
    private int to;
    private long missingCount;

    Reading(TextInput input, Sink sink, Parser parser) {
      this.input = input;
      this.sink = sink;
      this.parser = parser;
      row = new Row(sink.batch());
    }

    /** Returns where the next line starts. */
    int readBatch(int start) throws IOException, InterruptedException {
      byte[] bytes = input.bytes();
      sink.batch().clear(Batch.CAPACITY);
      from = start;
      for (int index = 0; index < Batch.CAPACITY && from < input.to(); index++) {
        to = Lines.end(bytes, from, input.to());
        if (Cells.trimmedEnd(bytes, from, to) > from && parse(index)) {
          sink.take(index, index + 1, this);
        }
        from = Lines.next(bytes, to, input.to());
      }
      sink.endBatch();
      return from;
    }

    @Override
    public void reject(int index, BadRowException refusal) throws IOException {
      input.reject(from, to, refusal.reason());
    }

    private boolean parse(int index) throws IOException {
      row.moveTo(index);
      try {
        LineRule.Verdict verdict =
            parser.parse(new String(input.bytes(), from, to - from, UTF_8), row);
        missingCount += verdict == LineRule.Verdict.MISSING ? 1 : 0;
        return verdict == LineRule.Verdict.READ;
      } catch (BadRowException e) {
        reject(index, e);
        return false;
      }
    }
  }
}
