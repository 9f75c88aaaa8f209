package io.mrspec.core.lines;

import io.mrspec.core.format.CellParser;
import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.Names;
import io.mrspec.core.format.SkippedLines;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.Lines;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A row for each line that is not blank, with the cells that the option {@code pattern} finds. */
public final class PatternFormat implements FileFormat {
  private final LineSplitter splitter;
  private final int skip;
  private final int[] places;
  private final Bytes cell = new Bytes(0);

  public PatternFormat(String pattern, int skip) throws BadInputException {
    this.splitter =
        pattern.strip().equals(AccessLog.NAME) ? new AccessLog() : new NamedGroups(pattern);
    this.skip = skip;
    places = new int[2 * splitter.names().size()];
  }

  /** Shows a survey the columns, which no file is needed for. */
  public List<Findings.Cells> describe(Findings findings) {
    splitter.declared().forEach(column -> findings.declare(column.asRead()));
    return splitter.declared().isEmpty()
        ? splitter.names().stream().map(findings::column).toList()
        : List.of();
  }

  @Override
  public void sample(FilePart part, int mostRecords, Findings findings) throws IOException {
    List<Findings.Cells> columns = describe(findings);
    if (columns.isEmpty()) {
      return;
    }
    TextInput input = part.text(Cut.LINE);
    eachLine(
        input,
        skip,
        mostRecords,
        (bytes, from, to) -> {
          if (!splitter.split(bytes, from, to, places)) {
            input.reject(from, to, splitter.refusal());
            return;
          }
          for (int index = 0; index < columns.size(); index++) {
            columns.get(index).add(cell.view(bytes, places[2 * index], places[2 * index + 1]));
          }
        });
  }

  @Override
  public void read(FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException {
    Map<String, Integer> indexes = Names.indexes(splitter.names());
    int[] cells = new int[request.wanted().size()];
    for (int slot = 0; slot < cells.length; slot++) {
      Column column = request.wanted().get(slot);
      cells[slot] = indexes.getOrDefault(Names.fold(column.name()), -1);
      if (cells[slot] < 0) {
        throw new BadInputException(
            "the pattern has no column '"
                + column.name()
                + "', only "
                + Names.listed(splitter.names()));
      }
    }
    TextInput input = part.text(Cut.LINE);
    new RecordBatch(
            new Syntax(cells),
            request.wanted(),
            column -> CellParser.of(column, request),
            sink,
            input::reject)
        .readLines(input, skip);
  }

  /** Takes a line of a block. */
  public interface LineTaker {
    void take(byte[] bytes, int from, int to) throws IOException;
  }

  /** For a sample: the first lines that are not blank. */
  public static void eachLine(TextInput input, int skip, int most, LineTaker taker)
      throws IOException {
    SkippedLines skipped = new SkippedLines(input, skip);
    for (int count = 0; count < most && input.next(); ) {
      byte[] bytes = input.bytes();
      for (int at = skipped.restOfBlock(), end;
          at < input.to() && count < most;
          at = Lines.next(bytes, end, input.to())) {
        end = Lines.end(bytes, at, input.to());
        if (!Lines.isBlank(bytes, at, end)) {
          taker.take(bytes, at, end);
          count++;
        }
      }
    }
  }

  private final class Syntax implements RecordSyntax {
    /** For each slot, the line's cell. */
    private final int[] cells;

    Syntax(int[] cells) {
      this.cells = cells;
    }

    @Override
    public int find(byte[] bytes, int from, int limit, RecordBatch batch) {
      int end = Lines.end(bytes, from, limit);
      if (Lines.isBlank(bytes, from, end) || !splitter.split(bytes, from, end, places)) {
        return ODD;
      }
      for (int slot = 0; slot < cells.length; slot++) {
        batch.found(slot, places[2 * cells[slot]], places[2 * cells[slot] + 1]);
      }
      return end;
    }

    @Override
    public void fill(byte[] bytes, int from, int to, RecordBatch batch, int row) {
      if (!splitter.split(bytes, from, to, places)) {
        throw new BadRowException(splitter.refusal());
      }
      for (int slot = 0; slot < cells.length; slot++) {
        cell.view(bytes, places[2 * cells[slot]], places[2 * cells[slot] + 1]);
        batch.parser(slot).parse(cell, batch.vector(slot), row);
      }
    }
  }
}
