package io.mrspec.core.parquet;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.Batch;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** What {@link ParquetFormat} reads of a file. */
final class ReadRows implements RowReader.Sink, InputListener {
  static final Configuration CONF = new Configuration();

  final List<List<Object>> rows = new ArrayList<>();
  final List<BadRecord> bad = new ArrayList<>();

  private final Batch batch;
  private final Row row;

  static {
    CONF.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    CONF.setBoolean("fs.file.impl.disable.cache", true);
  }

  /** Reads it in so many splits. */
  ReadRows(Path path, List<Column> wanted, int splits) throws IOException, InterruptedException {
    batch = new Batch(wanted, Batch.CAPACITY);
    row = new Row(batch);
    TextFile file = fileOf(path);
    long length = file.length();
    for (int split = 0; split < splits; split++) {
      FilePart part =
          new FilePart(file, length * split / splits, length * (split + 1) / splits, this);
      new ParquetFormat().read(part, new FileFormat.Request(wanted, InputOptions.DEFAULTS), this);
    }
  }

  static ReadRows all(Path path, int splits) throws IOException, InterruptedException {
    return new ReadRows(path, columnsOf(path), splits);
  }

  static List<Column> columnsOf(Path path) throws IOException {
    return FileField.allOf(Footer.read(fileOf(path).path(), CONF).schema()).values().stream()
        .map(FileField::column)
        .toList();
  }

  private static TextFile fileOf(Path path) {
    return new TextFile(new org.apache.hadoop.fs.Path(path.toUri()), CONF);
  }

  @Override
  public Batch batch() {
    return batch;
  }

  @Override
  public void take(int start, int end, RowReader.Origin origin) {
    for (int index = start; index < end; index++) {
      row.moveTo(index);
      rows.add(Duck.plain(new Tuple().set(row).cells()));
    }
  }

  @Override
  public void endBatch() {}

  @Override
  public void reject(BadRecord record) {
    bad.add(record);
  }
}
