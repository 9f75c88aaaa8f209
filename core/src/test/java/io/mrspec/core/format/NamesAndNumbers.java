package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WholeFileNeededException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads a table of names and numbers from a file, split as the launcher would split it. */
final class NamesAndNumbers implements InputListener {
  private static final Column NAME = Column.text("name");
  private static final Column NUMBER = Column.number("number");

  final List<String> records = new ArrayList<>();
  final List<BadRecord> rejected = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final List<String> ifNoRecords = new ArrayList<>();
  final Configuration conf = new Configuration(false);
  String nameColumn = "1";
  String numberColumn = "2";
  NumberReader.Kind kind = NumberReader.Kind.ANY;
  TableOptions options = new TableOptions(Optional.empty(), 0, Optional.empty());
  long splitBytes = Integer.MAX_VALUE;
  boolean setsAside;
  boolean readsColumnsAtOnce = true;
  int oddLines;

  List<String> read(String text) throws IOException, InterruptedException {
    return read(text.getBytes(UTF_8));
  }

  /** Each record as {@code name=number}. */
  List<String> read(byte[] content) throws IOException, InterruptedException {
    java.nio.file.Path file = Files.write(Files.createTempFile("table", ".txt"), content);
    TextFile text = new TextFile(new Path(file.toUri()), conf);
    try {
      // From the last split to the first, so that no split can lean on an earlier one's failure.
      for (long start = Math.max(0, content.length - 1) / splitBytes * splitBytes;
          start >= 0;
          start -= splitBytes) {
        readRange(text, start, start + splitBytes);
      }
    } catch (WholeFileNeededException e) {
      List.of(records, rejected, notes).forEach(List::clear);
      readRange(text, 0, Long.MAX_VALUE);
    } finally {
      Files.delete(file);
    }
    return records;
  }

  @Override
  public void reject(BadRecord record) throws IOException {
    if (!setsAside) {
      throw record.toException();
    }
    rejected.add(record);
  }

  @Override
  public void note(String message) {
    notes.add(message);
  }

  @Override
  public void failIfNoRecords(String message) {
    ifNoRecords.add(message);
  }

  private void readRange(TextFile file, long start, long end)
      throws IOException, InterruptedException {
    List<String> found = new ArrayList<>();
    NumberField number = Field.number(NUMBER).required().from(Optional.of(numberColumn));
    number.kind = kind;
    Table table =
        Table.of(options, number, Field.text(NAME).from(Optional.of(nameColumn)))
            .guessing(this::countOddLines);
    try (TextInput input = file.read(start, end, Cut.LINE, this)) {
      table.read(input, sinkInto(found));
    }
    records.addAll(0, found);
  }

  private void countOddLines(FileColumns file) {
    file.usualIf(1, cell -> readsColumnsAtOnce);
    file.judgeOddLines(
        line -> {
          oddLines++;
          return LineRule.Verdict.READ;
        });
  }

  private static RowReader.Sink sinkInto(List<String> found) {
    Batch batch = new Batch(List.of(NAME, NUMBER), Batch.CAPACITY);
    Row row = new Row(batch);
    return new RowReader.Sink() {
      @Override
      public Batch batch() {
        return batch;
      }

      @Override
      public void take(int start, int end, RowReader.Origin origin) {
        for (int index = start; index < end; index++) {
          row.moveTo(index);
          found.add(row.text(NAME) + "=" + row.number(NUMBER).stripTrailingZeros().toPlainString());
        }
      }

      @Override
      public void endBatch() {}
    };
  }
}
