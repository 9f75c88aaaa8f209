package io.mrspec.core.source;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.internal.batch.Vector;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads columns by their names, from files of any format: tables in text, JSON, Parquet, or lines
 * with a pattern. A folder such as {@code day=2026-01-31} gives its files a column.
 */
public final class AnyFormat implements RowReader {
  private final FileFormat.Request request;
  private final Folders folders;
  private final Formats formats;

  AnyFormat(FileFormat.Request request, Folders folders) {
    this.request = request;
    this.folders = folders;
    Set<String> names =
        Names.folded(request.known().isEmpty() ? request.wanted() : request.known());
    this.formats = new Formats(request.options(), word -> names.contains(Names.fold(word)));
  }

  public static AnyFormat of(Column... columns) {
    return of(InputOptions.DEFAULTS, List.of(columns));
  }

  public static AnyFormat of(InputOptions options, List<Column> columns) {
    return new AnyFormat(
        new FileFormat.Request(List.copyOf(columns), options),
        new Folders(columns, options, 0, 0, List.of()));
  }

  @Override
  public List<Column> columns() {
    return request.wanted();
  }

  @Override
  public void read(TextInput input, Sink sink) throws IOException, InterruptedException {
    read(input.part(), sink);
  }

  @Override
  public void read(FilePart part, Sink sink) throws IOException, InterruptedException {
    List<Column> ofFile = new ArrayList<>();
    List<Constant> constants = new ArrayList<>();
    for (Column column : request.wanted()) {
      Vector value = column.type().newVector(1);
      if (takesFromFolder(part.file(), column, value)) {
        constants.add(new Constant(value, sink.batch().vectorOf(column)));
      } else if (request.known().isEmpty() || !folders.has(column)) {
        ofFile.add(column);
      }
    }
    FileFormat.Request rest =
        new FileFormat.Request(
            ofFile, request.known(), request.wantsAll(), request.options(), request.styles());
    formats
        .of(formats.kindOf(part.file()))
        .read(part, rest, constants.isEmpty() ? sink : new WithConstants(sink, constants));
  }

  private boolean takesFromFolder(TextFile file, Column column, Vector value)
      throws BadInputException {
    try {
      return folders.fill(file.path(), column, value, 0);
    } catch (BadRowException e) {
      throw new BadInputException(file.name() + ": in a folder's name, " + e.reason(), e);
    }
  }

  /** A folder's value, and the column of the batch that takes it. */
  private record Constant(Vector value, Vector column) {
    void fill(int start, int end) {
      column.copy(start, value, 0);
      for (int row = start + 1; row < end; row++) {
        column.copy(row, column, start);
      }
    }
  }

  private record WithConstants(Sink sink, List<Constant> constants) implements Sink {
    @Override
    public Batch batch() {
      return sink.batch();
    }

    @Override
    public void take(int start, int end, Origin origin) throws IOException, InterruptedException {
      if (start < end) {
        constants.forEach(constant -> constant.fill(start, end));
      }
      sink.take(start, end, origin);
    }

    @Override
    public void endBatch() throws IOException, InterruptedException {
      sink.endBatch();
    }
  }
}
