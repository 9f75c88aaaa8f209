package io.mrspec.core.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.Names;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the columns that a job uses. A split gets the share of the rows that it has of the bytes,
 * so one large row group serves many tasks, and a sample reaches all of a file.
 */
public final class ParquetFormat implements FileFormat {
  /** A sample reads many parts of one file, one after another. */
  private @Nullable Opened last;

  private record Opened(Path path, Footer footer, Map<String, FileField> fields) {}

  @Override
  public void sample(FilePart part, int mostRecords, Findings findings) throws IOException {
    Map<String, FileField> fields = open(part.file()).fields;
    Names.requireFew(fields.size(), part.file().name());
    for (FileField field : fields.values()) {
      if (field.hasNoType()) {
        findings.column(field.column().name());
      } else {
        findings.declare(field.column());
      }
    }
  }

  @Override
  public void read(FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException {
    Opened file = open(part.file());
    Map<Column, FileField> fields = fieldsFor(request, file.fields, part);
    // To start within a list is to put together all the lists before it.
    boolean cutsAnywhere = fields.values().stream().allMatch(FileField::isFlat);
    long start = rowAt(part.start(), file.footer, cutsAnywhere);
    long end = rowAt(part.end(), file.footer, cutsAnywhere);
    if (start < end) {
      try (PageSource source = new PageSource(file.path, part.file().conf())) {
        new PartReader(part, source, fields, request, sink).read(file.footer.groups(), start, end);
      }
    }
  }

  @Override
  public List<Class<?>> libraries() {
    return ParquetJars.classes();
  }

  /** Says that a file can't be read. Damage may show as any exception, ours or the library's. */
  static IOException unreadable(TextFile file, String place, Exception fault) {
    Exception cause = fault instanceof UncheckedIOException wrapped ? wrapped.getCause() : fault;
    if (cause instanceof InterruptedIOException stopped) {
      return stopped;
    }
    String reason =
        cause instanceof IOException ? cause.getMessage() : "it is damaged (" + cause + ")";
    return new BadInputException(
        file.name() + ": can't be read as Parquet" + place + ": " + Shown.start("" + reason, 300),
        fault);
  }

  private Opened open(TextFile file) throws IOException {
    // A name such as pandas's "a.parquet.gzip" speaks only of the pages.
    if (file.isCompressed() && !file.startsAndEndsWith(Footer.MAGIC.getBytes(US_ASCII))) {
      throw new BadInputException(
          file.name()
              + ": Parquet packs its own pages, and is read only as it is; unpack the file");
    }
    if (last == null || !last.path.equals(file.path())) {
      try {
        Footer footer = Footer.read(file.path(), file.conf());
        last = new Opened(file.path(), footer, FileField.allOf(footer.schema()));
      } catch (IOException | RuntimeException e) {
        throw unreadable(file, "", e);
      }
    }
    return last;
  }

  /** The field of each wanted column that the file has. */
  private static Map<Column, FileField> fieldsFor(
      Request request, Map<String, FileField> all, FilePart part) throws IOException {
    TextFile file = part.file();
    List<String> names = all.values().stream().map(field -> field.column().name()).toList();
    var typed = Names.indexes(List.copyOf(request.options().givenTypes().keySet()));
    Map<Column, FileField> fields = new LinkedHashMap<>();
    for (Column wanted : request.wanted()) {
      FileField field = all.get(Names.fold(wanted.name()));
      if (field != null) {
        fields.put(wanted, field);
      } else if (!typed.containsKey(Names.fold(wanted.name()))) {
        throw new BadInputException(
            "%s has no column '%s', only %s; to take it as missing in such files, name it in -p types="
                .formatted(file.name(), wanted.name(), Names.listed(names)));
      } else if (part.isFirst()) {
        part.listener().note(file.name() + " lacks '" + wanted.name() + "', taken as missing");
      }
    }
    Set<String> known = Names.folded(request.known());
    for (String name : request.wantsAll() ? names : List.<String>of()) {
      if (!known.contains(Names.fold(name))) {
        throw new BadInputException(
            "%s has a column '%s' that other files lack; name it in -p types=, or name the columns to take in place of *"
                .formatted(file.name(), name));
      }
    }
    return fields;
  }

  /** The first row of a split that starts at this byte. */
  private static long rowAt(long offset, Footer footer, boolean cutsAnywhere) {
    long rows = footer.groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    long row = Math.min(rows, (long) Math.ceil((double) offset / footer.length() * rows));
    long groupStart = 0;
    for (int index = 0; !cutsAnywhere && groupStart < row; index++) {
      groupStart += footer.groups().get(index).num_rows;
    }
    return cutsAnywhere ? row : groupStart;
  }
}
