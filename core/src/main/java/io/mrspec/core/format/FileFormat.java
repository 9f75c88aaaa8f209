package io.mrspec.core.format;

import io.mrspec.core.input.FilePart;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * One way in which files hold rows. An instance serves one survey or one task. Its faults are
 * {@link io.mrspec.core.input.BadInputException}s that name the file.
 */
public interface FileFormat {
  /** What a survey learns from a file. Columns are known by name, in the order first met. */
  interface Findings {
    /** The file states this column's type. */
    void declare(Column column);

    /** The file has this column, whose type its cells must show. */
    Cells column(String name);

    /** Takes some cells of one column. */
    interface Cells {
      /** A cell whose spelling shows its type. */
      void add(Bytes cell);

      /** A cell that the format shows to be no number and no truth value. It may be a date. */
      void addString(Bytes cell);
    }
  }

  /**
   * What a task wants of each file.
   *
   * @param wanted the columns to fill. A file's name for one may differ in letter case, and its
   *     type may differ too, where the user or another file has set it
   * @param known all of the input's columns, or none if it was not surveyed
   * @param wantsAll whether the job asked for {@code *}, so that a column which is not known must
   *     not be passed over
   * @param styles what the survey saw of the cells of each column, by its name
   */
  record Request(
      List<Column> wanted,
      List<Column> known,
      boolean wantsAll,
      InputOptions options,
      Map<String, CellStyle> styles) {

    /** For files that have not been surveyed. */
    public Request(List<Column> wanted, InputOptions options) {
      this(wanted, List.of(), false, options, Map.of());
    }
  }

  /**
   * Shows a survey the file's columns, and up to so many records that start in the part. It is
   * called for a few parts of a large file, the first of which starts at 0.
   */
  void sample(FilePart part, int mostRecords, Findings findings) throws IOException;

  /** Reads the records that start in the part. */
  void read(FilePart part, Request request, RowReader.Sink sink)
      throws IOException, InterruptedException;

  /** False if the first part reads all of the file, though it is text that could be split. */
  default boolean isSplit(FilePart part) throws IOException {
    return true;
  }

  /** A class of each library that tasks need for it, and Hadoop may lack. */
  default List<Class<?>> libraries() {
    return List.of();
  }
}
