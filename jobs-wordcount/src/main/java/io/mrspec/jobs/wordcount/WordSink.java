package io.mrspec.jobs.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Counts one word, in lower case if that was asked for. */
final class WordSink {
  private final Emitter<Text, LongWritable> out;
  private final boolean lowercase;
  private final Bytes lowered = new Bytes();

  WordSink(Emitter<Text, LongWritable> out, boolean lowercase) {
    this.out = out;
    this.lowercase = lowercase;
  }

  void add(byte[] bytes, int from, int to) throws IOException, InterruptedException {
    if (lowercase) {
      lower(bytes, from, to);
      out.add(lowered.array(), 0, lowered.length(), 1, 0);
    } else {
      out.add(bytes, from, to, 1, 0);
    }
  }

  private void lower(byte[] bytes, int from, int to) {
    byte[] target = lowered.clear().reserve(to - from + 2 * Long.BYTES);
    for (int at = from; at < to; at += Long.BYTES) {
      long word = EightBytes.word(bytes, at, to);
      if ((word & EightBytes.TOP_BITS) != 0) {
        lowered.append(new String(bytes, from, to - from, UTF_8).toLowerCase(Locale.ROOT));
        return;
      }
      long capitals = EightBytes.marksBelow(word, 'Z' + 1) & ~EightBytes.marksBelow(word, 'A');
      // A mark is bit 7 of its byte, and lower case is bit 5.
      EightBytes.put(target, at - from, word | capitals >>> 2);
    }
    lowered.setLength(to - from);
  }
}
