package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RawLinesTest {
  private static final String MARK = "\u00EF\u00BB\u00BF";
  private static final List<String> PIECES =
      List.of("a", "longer than a word", "\n", "\r", "\r\n", MARK, "\u00FF", "\0");

  private final TaskAttemptContextImpl context =
      new TaskAttemptContextImpl(new Configuration(), new TaskAttemptID());

  @Test
  void anySplitHasTheRecordsOfHadoopsReader(@TempDir File folder) throws Exception {
    for (int seed = 0; seed < 150; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      StringBuilder text = new StringBuilder(seed % 3 == 0 ? MARK : "");
      // The pieces then lie around the end of a block.
      text.append(seed % 4 == 0 ? "x".repeat((1 << 16) - random.nextInt(8)) : "");
      int first = Math.max(0, text.length() - 3);
      random.ints(random.nextInt(9), 0, PIECES.size()).forEach(at -> text.append(PIECES.get(at)));
      boolean isPacked = seed % 5 == 0;
      File file = new File(folder, isPacked ? "in.gz" : "in");
      try (OutputStream stored = Files.newOutputStream(file.toPath());
          OutputStream out = isPacked ? new GZIPOutputStream(stored) : stored) {
        out.write(text.toString().getBytes(ISO_8859_1));
      }
      long cut = isPacked ? file.length() : random.nextLong(first, file.length() + 1);
      assertSame(file, 0, cut);
      if (!isPacked) {
        assertSame(file, cut, random.nextLong(file.length() - cut + 1));
      }
    }
  }

  /** Some mappers catch the failure, and keep what they have read. */
  @ParameterizedTest
  @ValueSource(ints = {1000, TextRange.READ_AHEAD_FROM_BYTES + 1000})
  void aFileThatIsCutShortGivesAllThatItHasBeforeItFails(int length, @TempDir File folder)
      throws Exception {
    byte[] text = new byte[2 * length];
    new SplittableRandom(1).nextBytes(text);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text);
    }
    File file = new File(folder, "in.gz");
    Files.write(file.toPath(), Arrays.copyOf(packed.toByteArray(), length));
    FileSplit split = new FileSplit(new Path(file.toURI()), 0, length, null);

    assertThat(
            linesUntilFailure(RawLines.of(split, context.getConfiguration()).orElseThrow(), split))
        .isPositive()
        .isEqualTo(linesUntilFailure(new LineRecordReader(), split));
  }

  private int linesUntilFailure(RecordReader<LongWritable, Text> reader, FileSplit split) {
    List<Object> records = new ArrayList<>();
    assertThatThrownBy(() -> read(reader, split, records)).isInstanceOf(EOFException.class);
    return records.size();
  }

  private void assertSame(File file, long start, long length) throws Exception {
    FileSplit split = new FileSplit(new Path(file.toURI()), start, length, null);
    assertThat(records(RawLines.of(split, context.getConfiguration()).orElseThrow(), split))
        .as("%s", split)
        .isEqualTo(records(new LineRecordReader(), split));
  }

  private List<Object> records(RecordReader<LongWritable, Text> reader, FileSplit split)
      throws Exception {
    List<Object> records = new ArrayList<>();
    read(reader, split, records);
    return records;
  }

  private void read(RecordReader<LongWritable, Text> reader, FileSplit split, List<Object> records)
      throws Exception {
    try (reader) {
      reader.initialize(split, context);
      while (reader.nextKeyValue()) {
        records.add(List.of(reader.getCurrentKey().get(), new Text(reader.getCurrentValue())));
      }
      records.add(reader.getCurrentValue());
    }
  }
}
