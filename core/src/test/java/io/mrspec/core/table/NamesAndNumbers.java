package io.mrspec.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.input.WholeFileNeededException;
import io.mrspec.core.record.Decimal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads a table of names and numbers from a file, split as the launcher would split it. */
final class NamesAndNumbers implements InputListener {
  final List<String> records = new ArrayList<>();
  final List<BadRecord> rejected = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final List<String> ifNoRecords = new ArrayList<>();
  final Configuration conf = new Configuration(false);
  String nameColumn = "1";
  String numberColumn = "2";
  NumberReader.Kind kind = NumberReader.Kind.ANY;
  TableOptions options = TableOptions.of(Optional.empty(), 0, Optional.empty());
  long splitBytes = Integer.MAX_VALUE;
  boolean setsAside;
  boolean takesShortcut;
  int shortcutRows;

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
    try (TextInput input = file.read(start, end, Cut.LINE, this)) {
      TableReader.read(
          input,
          options,
          new Pairs(),
          parser -> found.add(parser.record),
          parser -> takesShortcut ? Optional.of(shortcut(parser, found)) : Optional.empty());
    }
    records.addAll(0, found);
  }

  private Shortcut shortcut(Parser parser, List<String> found) {
    int[] from = new int[RawRows.MAX_SIZE];
    int[] to = new int[RawRows.MAX_SIZE];
    long[] numbers = new long[RawRows.MAX_SIZE];
    return new Shortcut() {
      @Override
      public void read(RawRows rows) {
        rows.texts(rows.indexOf(parser.name), from, to);
        rows.numbers(parser.numbers, numbers);
      }

      @Override
      public void write(RawRows rows, int start, int end) {
        for (int row = start; row < end; row++, shortcutRows++) {
          Decimal number =
              new Decimal()
                  .set(PlainNumbers.unscaled(numbers[row]), PlainNumbers.scale(numbers[row]));
          found.add(new String(rows.bytes(), from[row], to[row] - from[row], UTF_8) + "=" + number);
        }
      }
    };
  }

  private final class Pairs implements Schema<Parser> {
    @Override
    public List<String> headerNames() {
      return Columns.namesAmong(List.of(nameColumn, numberColumn));
    }

    @Override
    public Parser bind(Columns columns) throws BadRowException {
      Column number = columns.chosen("number", numberColumn);
      return new Parser(
          columns.chosen("name", nameColumn),
          number,
          new NumberReader(columns, number, kind, options.decimal()));
    }
  }

  private static final class Parser implements RowParser {
    private final Column name;
    private final Column number;
    private final NumberReader numbers;
    private String record = "";

    Parser(Column name, Column number, NumberReader numbers) {
      this.name = name;
      this.number = number;
      this.numbers = numbers;
    }

    @Override
    public boolean startsLikeRecord(Row row) {
      return number.startsLikeNumber(row);
    }

    @Override
    public void parse(Row row) throws BadRowException {
      record = name.cell(row) + "=" + numbers.read(row);
    }
  }
}
