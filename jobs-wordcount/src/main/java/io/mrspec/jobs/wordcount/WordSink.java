package io.mrspec.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.SumBatch;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Counts words, in lower case if that was asked for. */
final class WordSink {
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
      lowered.clear();
      appendLowered(bytes, from, to);
      out.add(lowered.array(), 0, lowered.length(), 1, 0);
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

  private byte[] lowerAll(byte[] bytes, int count) {
    lowered.clear();
    for (int word = 0; word < count; word++) {
      int start = lowered.length();
      appendLowered(bytes, batch.from[word], batch.to[word]);
      batch.from[word] = start;
      batch.to[word] = lowered.length();
    }
    return lowered.array();
  }

  private void appendLowered(byte[] bytes, int from, int to) {
    int start = lowered.length();
    byte[] target = lowered.reserve(to - from + 2 * Long.BYTES);
    long any = 0;
    // Two words at a time, so that the loop seldom goes round twice.
    for (int done = 0; done < to - from; done += 2 * Long.BYTES) {
      long head = EightBytes.word(bytes, from + done, to);
      long tail = EightBytes.word(bytes, from + done + Long.BYTES, to);
      EightBytes.put(target, start + done, lower(head));
      EightBytes.put(target, start + done + Long.BYTES, lower(tail));
      any |= head | tail;
    }
    if ((any & EightBytes.TOP_BITS) == 0) {
      lowered.setLength(start + to - from);
    } else {
      lowered.append(new String(bytes, from, to - from, UTF_8).toLowerCase(Locale.ROOT));
    }
  }

  private static long lower(long word) {
    long capitals = EightBytes.marksBelow(word, 'Z' + 1) & ~EightBytes.marksBelow(word, 'A');
    // A mark is bit 7 of its byte, and lower case is bit 5.
    return word | capitals >>> 2;
  }
}
