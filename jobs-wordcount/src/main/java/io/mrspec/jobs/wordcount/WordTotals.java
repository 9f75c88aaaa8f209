package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.EightBytes;
import io.mrspec.core.table.Cells;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** The last step of a count: adds up each word's counts, and quotes a word that holds a tab. */
public final class WordTotals extends Reducer<Text, LongWritable, Text, LongWritable> {
  private final LongWritable total = new LongWritable();

  @Override
  protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
      throws IOException, InterruptedException {
    total.set(SumReducer.sum(counts));
    context.write(asCell(word), total);
  }

  /** Only a pattern can make such a word. */
  static Text asCell(Text word) {
    byte[] bytes = word.getBytes();
    long tabs = 0;
    for (int at = 0; at < word.getLength(); at += Long.BYTES) {
      tabs |=
          EightBytes.marksEqual(
              EightBytes.word(bytes, at, word.getLength()), EightBytes.repeat('\t'));
    }
    if (tabs == 0) {
      return word;
    }
    Bytes cell = new Bytes();
    Cells.print(new Bytes().view(bytes, 0, word.getLength()), cell);
    return new Text(cell.toArray());
  }
}
