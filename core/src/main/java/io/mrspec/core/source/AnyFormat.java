package io.mrspec.core.source;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.List;

/** Reads columns by their names, from files of any format. */
public final class AnyFormat implements RowReader {
  private final Formats formats;
  private final FileFormat.Request request;

  private AnyFormat(InputOptions options, FileFormat.Request request) {
    this.formats = new Formats(options);
    this.request = request;
  }

  public static AnyFormat of(Column... columns) {
    return of(InputOptions.DEFAULTS, List.of(columns));
  }

  public static AnyFormat of(InputOptions options, List<Column> columns) {
    return new AnyFormat(options, new FileFormat.Request(columns, List.of(), false));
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
    formats.of(part.file()).read(part, request, sink);
  }
}
