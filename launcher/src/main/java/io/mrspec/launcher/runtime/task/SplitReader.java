package io.mrspec.launcher.runtime.task;

import static java.util.Objects.requireNonNull;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.RawLines;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.job.Stage;
import io.mrspec.launcher.job.StockStages;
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
  private @Nullable FilePart blocks;
  private @Nullable Path filePath;
  private @Nullable TextFile file;
  private int index = -1;
  private long count;
  private long countBeforePiece;
  private long bytesBeforePiece;
  private int recordsToNextStep;
  private boolean onRecord;
  private boolean hasEnded;

  SplitReader(TaskSplit split, JobConf conf, InputListener listener, MapRun.Pace pace) {
    this.pieces = split.pieces();
    this.format = (InputFormat<?, ?>) Parts.create(conf, Role.INPUT_FORMAT).orElse(null);
    this.listener = listener;
    this.pace = pace;
    this.conf = conf;
  }

  boolean hasBlocks() {
    return format == null && !StockStages.has(conf, Stage.READING);
  }

  /** The piece that is being read; before the first, the first. */
  InputSplit piece() {
    return pieces.get(Math.max(0, Math.min(index, pieces.size() - 1)));
  }

  long recordCount() {
    return count + (blocks == null ? 0 : blocks.recordCount());
  }

  /** The stored bytes that have been read. As in Hadoop, only a file's split has any. */
  long bytesRead() {
    return bytesBeforePiece
        + (hasEnded || index < 0 ? 0 : (long) ((double) progress() * fileBytes()));
  }

  /** The fraction of the current piece that has been read. */
  float progress() {
    try {
      return hasEnded
          ? 1
          : blocks != null ? blocks.progress() : reader == null ? 0 : reader.getProgress();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The reader of the current piece, after {@link #openRecords}. */
  RecordReader<?, ?> reader() {
    return requireNonNull(reader);
  }

  Optional<FilePart> nextPart() throws IOException {
    count = recordCount();
    blocks = movesOn() ? paced(new FilePart(textFile(), (FileSplit) piece(), listener)) : null;
    return Optional.ofNullable(blocks);
  }

  /** Opens the first piece, as Hadoop does before a mapper's {@code setup}. */
  void openRecords(TaskAttemptContext context) throws IOException, InterruptedException {
    nextPiece(context);
  }

  boolean nextRecord(TaskAttemptContext context) throws IOException, InterruptedException {
    onRecord = false;
    while (reader != null && !hasEnded) {
      if (!mayGoOn(reader) || !reader.nextKeyValue()) {
        requireWholePiece();
        nextPiece(context);
        continue;
      }
      count++;
      if (pace.takes(reader)) {
        onRecord = true;
        return true;
      }
    }
    return false;
  }

  @Nullable Object currentKey() throws IOException, InterruptedException {
    return reader == null || (format == null && !onRecord) ? null : reader.getCurrentKey();
  }

  @Nullable Object currentValue() throws IOException, InterruptedException {
    return reader == null || (format == null && !onRecord) ? null : reader.getCurrentValue();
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
      RecordPlace place = new RecordPlace(split, count - countBeforePiece, conf);
      boolean isLine =
          reader instanceof RawLines
              || reader instanceof LineRecordReader
              || reader instanceof KeyValueLineRecordReader;
      return isLine ? place.asLine() : place.asRecord();
    } catch (IOException | RuntimeException e) {
      return "";
    }
  }

  /** Sets the current record aside, or throws if no more may be. */
  void reject(String reason) throws IOException, InterruptedException {
    if (!onRecord) {
      throw new BadInputException(reason);
    }
    if (reader instanceof LineReader lines) {
      lines.reject(reason);
      return;
    }
    String text = String.valueOf(currentValue());
    long read = count - countBeforePiece;
    FileSplit split = OldInputFormat.asFileSplit(piece()).orElse(null);
    if (split == null) {
      listener.reject(new BadRecord(JobFolder.NO_FILE, read, reason, text));
    } else {
      new RecordPlace(split, read, conf).reject(reason, text, listener);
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
      RecordReader<?, ?> open = reader;
      reader = null;
      open.close();
    }
  }

  private boolean mayGoOn(RecordReader<?, ?> current) throws IOException, InterruptedException {
    if (--recordsToNextStep > 0) {
      return true;
    }
    recordsToNextStep = pace.recordsPerStep();
    return pace.goesOn(fraction(current.getProgress()), count - countBeforePiece);
  }

  /** As in Hadoop, the last reader stays open for the mapper's {@code cleanup}. */
  private void nextPiece(TaskAttemptContext context) throws IOException, InterruptedException {
    countBeforePiece = count;
    if (!movesOn()) {
      return;
    }
    close();
    if (format != null) {
      Optional<RawLines> lines =
          KnownClasses.readsRawLines(conf) && piece() instanceof FileSplit split
              ? RawLines.of(split, conf)
              : Optional.empty();
      reader = lines.isPresent() ? lines.get() : format.createRecordReader(piece(), context);
    } else if (hasBlocks()) {
      reader = new LineReader(paced(textFile().readAsHadoopDoes((FileSplit) piece(), listener)));
    } else {
      reader = new CheckedRecords(listener);
    }
    reader = pace.around(reader);
    reader.initialize(piece(), context);
  }

  private boolean movesOn() {
    bytesBeforePiece += hasEnded || index < 0 ? 0 : fileBytes();
    hasEnded = ++index >= pieces.size() || !pace.startsPiece();
    return !hasEnded;
  }

  private long fileBytes() {
    return OldInputFormat.asFileSplit(piece()).map(FileSplit::getLength).orElse(0L);
  }

  /** Hadoop's readers take a file that has been cut short for one that has ended. */
  private void requireWholePiece() throws IOException {
    if (!hasBlocks() && piece() instanceof FileSplit split && KnownClasses.splitsByBytes(conf)) {
      textFile().requireReaches(split);
    }
  }

  private TextFile textFile() {
    Path path = ((FileSplit) piece()).getPath();
    if (file == null || !path.equals(filePath)) {
      filePath = path;
      file = new TextFile(path, conf);
    }
    return file;
  }

  private FilePart paced(FilePart part) {
    part.beforeEachBlock(() -> pace.readsBlock(fraction(part.progress())));
    return part;
  }

  private TextInput paced(TextInput input) {
    input.beforeEachBlock(() -> pace.readsBlock(fraction(input.progress())));
    return input;
  }

  private float fraction(float ofPiece) {
    return (index + ofPiece) / pieces.size();
  }
}
