package io.mrspec.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Counts words, in lower case if that was asked for. */
final class WordSink {
  /** ASCII text longer than this is not worth a copy, and is lowered where it lies. */
  private static final int MAX_COPIED_BYTES = 1 << 20;

  private final Emitter<Text, LongWritable> out;
  private final boolean lowercase;
  private final int shortest;
  private final SumBatch batch = new SumBatch(WordRuns.CAPACITY);
  private final Bytes lowered = new Bytes();

  /** A batch's words of under {@code shortest} code points are dropped. */
  WordSink(Emitter<Text, LongWritable> out, boolean lowercase, int shortest) {
    this.out = out;
    this.lowercase = lowercase;
    this.shortest = shortest;
    Arrays.fill(batch.first, 1);
  }

  void add(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    if (lowercase) {
      batch.from[0] = from;
      batch.to[0] = to;
      out.add(lowerAll(bytes, 1), batch.from[0], batch.to[0], 1, 0);
    } else {
      out.add(bytes, from, to, 1, 0);
    }
  }

  /** Where to put the places of words for {@link #addAll}, which may change them. */
  SumBatch batch() {
    return batch;
  }

  void addAll(byte[] bytes, int count) throws IOException, InterruptedException {
    int kept = shortest > 1 ? dropShort(bytes, count) : count;
    out.addAll(lowercase ? lowerAll(bytes, kept) : bytes, batch, 0, kept);
  }

  private int dropShort(byte[] bytes, int count) {
    int kept = 0;
    for (int word = 0; word < count; word++) {
      int at = batch.from[word];
      int length = 0;
      for (; length < shortest && at < batch.to[word]; length++) {
        at += CodePoints.length(bytes[at]);
      }
      batch.from[kept] = batch.from[word];
      batch.to[kept] = batch.to[word];
      kept += length / shortest;
    }
    return kept;
  }

  /**
   * Lowers the ASCII letters of all the text at once, and then any word with other characters
   * alone.
   */
  private byte[] lowerAll(byte[] bytes, int count) {
    int start = batch.from[0];
    int end = count == 0 ? start : batch.to[count - 1];
    if (end - start > MAX_COPIED_BYTES && CodePoints.firstWide(bytes, start, end) == end) {
      CodePoints.lowerAscii(bytes, start, end, bytes, start);
      return bytes;
    }
    byte[] target = lowered.clear().reserve(end - start + 2 * Long.BYTES);
    boolean isAscii = CodePoints.lowerAscii(bytes, start, end, target, 0);
    lowered.setLength(end - start);
    for (int word = 0; word < count; word++) {
      batch.from[word] -= start;
      batch.to[word] -= start;
    }
    if (!isAscii) {
      lowerWideWords(count, end - start);
    }
    return lowered.array();
  }

  private void lowerWideWords(int count, int textEnd) {
    byte[] text = lowered.array();
    for (int word = 0, wide = -1; word < count; word++) {
      int from = batch.from[word];
      int to = batch.to[word];
      wide = wide < from ? CodePoints.firstWide(text, from, textEnd) : wide;
      if (wide < to) {
        batch.from[word] = lowered.length();
        batch.to[word] =
            lowered
                .append(new String(text, from, to - from, UTF_8).toLowerCase(Locale.ROOT))
                .length();
      }
    }
  }
}
