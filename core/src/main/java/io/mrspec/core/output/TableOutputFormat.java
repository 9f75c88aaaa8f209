package io.mrspec.core.output;

import io.mrspec.core.format.TableWriter;
import io.mrspec.core.parquet.ParquetJars;
import io.mrspec.core.parquet.ParquetTableWriter;
import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Column;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes each task's tuples as the rows of a file such as {@code part-r-00000.csv}. */
public final class TableOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  /** The counter, in the group {@code mrspec}, of cells that a spreadsheet would have run. */
  public static final String FORMULAS_NEUTRALIZED = "FORMULAS_NEUTRALIZED";

  /** How rows are written. */
  public enum Format {
    CSV,
    TSV,
    JSONL,
    PARQUET;

    String suffix() {
      return "." + name().toLowerCase(Locale.ROOT);
    }
  }

  /** What becomes of a text that a spreadsheet would run. */
  public enum Formulas {
    NEUTRALIZE,
    KEEP
  }

  /** The options of the part {@code table}. */
  public record Settings(
      @Option(value = "The format of the files", byDefault = "csv") Format format,
      @Option(
              value = "Whether a text that a spreadsheet would run gets a leading ' in CSV and TSV",
              byDefault = "neutralize")
          Formulas formulas,
      @Option(
              value =
                  "Whether CSV and TSV start with a byte order mark, by which Excel knows UTF-8",
              byDefault = "false")
          boolean bom,
      @Option("Names for the cells of your own tuples; Parquet needs types too, as in 'day: date'")
          List<String> columns) {
    public Settings {
      columns = List.copyOf(columns);
      if (!columns.isEmpty()) {
        ResultColumns.parse(columns).requireFit(format);
      }
    }
  }

  /**
   * Refuses a job whose rows can't be written.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static void check(Configuration conf) {
    ResultColumns.of(conf).requireFit(formatOf(conf));
  }

  /** Those of the files that a job writes. */
  public static List<String> columnNames(Configuration conf) {
    return ResultColumns.of(conf).columns().stream().map(Column::name).toList();
  }

  /** A class of each library that the job's tasks need to write, and Hadoop lacks. */
  public static List<Class<?>> libraries(Configuration conf) {
    return formatOf(conf) == Format.PARQUET ? ParquetJars.classes() : List.of();
  }

  /** Reads past the header, if it has one, of a part that a job has written into a folder. */
  public static void skipHeader(InputStream part, Configuration conf) throws IOException {
    Format format = formatOf(conf);
    if (format == Format.CSV || format == Format.TSV) {
      boolean isQuoted = false;
      for (int next; (next = part.read()) >= 0 && (isQuoted || next != '\n'); ) {
        isQuoted ^= next == '"';
      }
    }
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    super.checkOutputSpecs(job);
    check(job.getConfiguration());
  }

  @Override
  public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
      throws IOException {
    return formatOf(task.getConfiguration()) == Format.PARQUET
        ? new TableCommitter(getOutputPath(task), task)
        : super.getOutputCommitter(task);
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Configuration conf = task.getConfiguration();
    Format format = formatOf(conf);
    ResultColumns columns = ResultColumns.of(conf);
    if (format == Format.PARQUET) {
      Path file = getDefaultWorkFile(task, format.suffix());
      return new TableRecordWriter(columns, new ParquetTableWriter(file, conf, columns.columns()));
    }
    Optional<OneFile> oneFile = OneFile.of(conf);
    OutputStream out =
        oneFile.isPresent()
            ? oneFile.get().create(getDefaultWorkFile(task, oneFile.get().suffix()), conf)
            : createPart(task, format);
    boolean isFirst = task.getTaskAttemptID().getTaskID().getId() == 0;
    TextTableWriter text = new TextTableWriter(out, format, settings(conf));
    if (isFirst || oneFile.isEmpty()) {
      text.writeHeader(columns.columns(), isFirst);
    }
    return new TableRecordWriter(columns, text);
  }

  /** Writes a table of no rows, for a job that had no task. */
  static void writeEmpty(OneFile kind, Path file, Configuration conf) throws IOException {
    ResultColumns columns = ResultColumns.of(conf);
    try (TableWriter writer =
        kind.format() == Format.PARQUET
            ? new ParquetTableWriter(file, conf, columns.columns())
            : new TextTableWriter(kind.create(file, conf), kind.format(), settings(conf))) {
      if (writer instanceof TextTableWriter text) {
        text.writeHeader(columns.columns(), false);
      }
    }
  }

  static Settings settings(Configuration conf) {
    return Options.read(conf, Settings.class);
  }

  /** That of the files that a job writes. */
  public static Format formatOf(Configuration conf) {
    return OneFile.of(conf).map(OneFile::format).orElseGet(() -> settings(conf).format());
  }

  /** Hadoop's settings for compressing output hold, as for its own text. */
  private OutputStream createPart(TaskAttemptContext task, Format format) throws IOException {
    Configuration conf = task.getConfiguration();
    CompressionCodec codec =
        getCompressOutput(task)
            ? ReflectionUtils.newInstance(getOutputCompressorClass(task, GzipCodec.class), conf)
            : null;
    Path file =
        getDefaultWorkFile(
            task, format.suffix() + (codec == null ? "" : codec.getDefaultExtension()));
    OutputStream out = file.getFileSystem(conf).create(file, false);
    return codec == null ? out : codec.createOutputStream(out);
  }
}
