package io.mrspec.core.output;

import io.mrspec.core.record.WritesCells;
import io.mrspec.core.row.Tuple;
import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Text with another separator than the tab, for keys and values that are several cells. Hadoop's
 * own format would put it only between key and value, and quote nothing.
 */
public final class SeparatedCells extends TextOutputFormat<Object, Object> {
  private static final String REDUCER = "mrspec.cells.reducer";

  /** Whether a job with this reducer and these classes of keys and values writes cells. */
  public static boolean areWrittenBy(Class<?> reducer, Class<?> key, Class<?> value) {
    return WritesCells.class.isAssignableFrom(reducer)
        || Tuple.class.isAssignableFrom(key)
        || Tuple.class.isAssignableFrom(value);
  }

  /** Makes this the job's output format. */
  public static void applyTo(Configuration conf, Class<?> reducer) {
    conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, SeparatedCells.class.getName());
    conf.set(REDUCER, reducer.getName());
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    return new Writer(
        super.getRecordWriter(task), conf.get(SEPARATOR), conf.getClass(REDUCER, Object.class));
  }

  private static final class Writer extends RecordWriter<Object, Object> {
    private final RecordWriter<Object, Object> lines;
    private final String separator;
    private final boolean textsAreCells;
    private final boolean quotesOnlyTabs;

    Writer(RecordWriter<Object, Object> lines, String separator, Class<?> reducer) {
      this.lines = lines;
      this.separator = separator;
      textsAreCells = WritesCells.class.isAssignableFrom(reducer);
      quotesOnlyTabs = WritesCells.QuotingOnlyTabs.class.isAssignableFrom(reducer);
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object value)
        throws IOException, InterruptedException {
      StringJoiner line = new StringJoiner(separator);
      add(key, line);
      add(value, line);
      lines.write(line.toString(), NullWritable.get());
    }

    @Override
    public void close(TaskAttemptContext task) throws IOException, InterruptedException {
      lines.close(task);
    }

    private void add(@Nullable Object item, StringJoiner line) {
      if (item == null || item instanceof NullWritable) {
        return;
      }
      String text = item.toString();
      if (item instanceof Tuple || (textsAreCells && (!quotesOnlyTabs || text.contains("\t")))) {
        addCells(text, line);
      } else {
        line.add(quoted(text));
      }
    }

    private void addCells(String text, StringJoiner line) {
      for (int start = 0; start <= text.length(); ) {
        boolean isQuoted = text.startsWith("\"", start);
        int end = start;
        for (boolean inQuotes = false;
            end < text.length() && (inQuotes || text.charAt(end) != '\t');
            end++) {
          inQuotes ^= isQuoted && text.charAt(end) == '"';
        }
        line.add(
            quoted(
                isQuoted
                    ? text.substring(start + 1, end - 1).replace("\"\"", "\"")
                    : text.substring(start, end)));
        start = end + 1;
      }
    }

    /** The end of a cell may look like the start of a separator of several characters. */
    private String quoted(String cell) {
      boolean isPlain =
          (cell + separator).indexOf(separator) == cell.length()
              && !cell.contains("\"")
              && !cell.contains("\n")
              && !cell.contains("\r");
      return isPlain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
    }
  }
}
