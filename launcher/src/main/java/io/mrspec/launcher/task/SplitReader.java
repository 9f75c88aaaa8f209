package io.mrspec.launcher.task;

import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.Cut;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Role;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a task's split in turn: as records, or for a mapper that can, as blocks. */
final class SplitReader implements Closeable {

  private final List<InputSplit> pieces;
  private final @Nullable InputFormat<?, ?> format;
  private final InputListener listener;
  private final MapRun.Pace pace;
  private final Configuration conf;
  private @Nullable RecordReader<?, ?> reader;
  private @Nullable TextInput blocks;
  private @Nullable Path filePath;
  private @Nullable TextFile file;
  private int index = -1;
  private long count;
  private long countBeforePiece;
  private int recordsToNextStep;
  private boolean onRecord;

  SplitReader(TaskSplit split, JobConf conf, InputListener listener, MapRun.Pace pace) {
    this.pieces = split.pieces();
    this.format = (InputFormat<?, ?>) PartKeys.create(conf, Role.INPUT_FORMAT).orElse(null);
    this.listener = listener;
    this.pace = pace;
    this.conf = conf;
  }

  boolean hasBlocks() {
    return format == null;
  }

  /** The piece that is being read; before the first, the first. */
  InputSplit piece() {
    return pieces.get(Math.max(0, Math.min(index, pieces.size() - 1)));
  }

  long recordCount() {
    return count + (blocks == null ? 0 : blocks.lineCount());
  }

  Optional<TextInput> nextBlocks(Cut cut) throws IOException {
    count = recordCount();
    blocks = ++index < pieces.size() && pace.startsPiece() ? openText(cut) : null;
    return Optional.ofNullable(blocks);
  }

  /** Opens the first piece, as Hadoop does before a mapper's {@code setup}. */
  void openRecords(TaskAttemptContext context) throws IOException, InterruptedException {
    nextPiece(context);
  }

  boolean nextRecord(TaskAttemptContext context) throws IOException, InterruptedException {
    onRecord = false;
    while (reader != null) {
      if (mayGoOn(reader) && reader.nextKeyValue()) {
        count++;
        onRecord = true;
        return true;
      }
      nextPiece(context);
    }
    return false;
  }

  @Nullable Object currentKey() throws IOException, InterruptedException {
    return reader == null ? null : reader.getCurrentKey();
  }

  @Nullable Object currentValue() throws IOException, InterruptedException {
    return reader == null ? null : reader.getCurrentValue();
  }

  /** Where the current record lies, as well as that can be told. */
  String place() {
    try {
      if (!onRecord || !(piece() instanceof FileSplit split)) {
        return "";
      }
      if (reader instanceof LineReader lines) {
        return lines.place();
      }
      TextFile text = new TextFile(split.getPath(), conf);
      long read = count - countBeforePiece;
      if (reader instanceof LineRecordReader || reader instanceof KeyValueLineRecordReader) {
        // Hadoop's readers leave the line that their split starts in to the split before.
        return text.name()
            + ":"
            + (split.getStart() == 0 ? read : text.linesBefore(split.getStart()) + 1 + read);
      }
      return "record "
          + read
          + (split.getStart() == 0 ? "" : " after byte " + split.getStart())
          + " of "
          + text.name();
    } catch (IOException | RuntimeException e) {
      return "";
    }
  }

  /** The current record's value, for a message. */
  String currentText() {
    try {
      return onRecord && reader != null
          ? BadRecord.excerpt(String.valueOf(reader.getCurrentValue()))
          : "";
    } catch (IOException | InterruptedException | RuntimeException e) {
      return "";
    }
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  private boolean mayGoOn(RecordReader<?, ?> current) throws IOException, InterruptedException {
    if (--recordsToNextStep > 0) {
      return true;
    }
    recordsToNextStep = pace.recordsPerStep();
    return pace.goesOn(fraction(current.getProgress()), count - countBeforePiece);
  }

  private void nextPiece(TaskAttemptContext context) throws IOException, InterruptedException {
    close();
    countBeforePiece = count;
    if (++index >= pieces.size() || !pace.startsPiece()) {
      return;
    }
    reader =
        format == null
            ? new LineReader(openText(Cut.LINE))
            : format.createRecordReader(piece(), context);
    reader.initialize(piece(), context);
  }

  private TextInput openText(Cut cut) throws IOException {
    FileSplit piece = (FileSplit) piece();
    if (file == null || !piece.getPath().equals(filePath)) {
      filePath = piece.getPath();
      file = new TextFile(filePath, conf);
    }
    TextInput input =
        file.read(piece.getStart(), piece.getStart() + piece.getLength(), cut, listener);
    input.beforeEachBlock(() -> pace.readsBlock(fraction(input.progress())));
    return input;
  }

  private float fraction(float ofPiece) {
    return (index + ofPiece) / pieces.size();
  }
}
