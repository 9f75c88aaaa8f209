package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.record.Printable;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.record.WritesCells;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** The last step of a count: adds up each word's counts, and quotes a word that holds a tab. */
public final class WordTotals extends Reducer<Text, LongWritable, Text, LongWritable>
    implements Stateless, WritesCells.QuotingOnlyTabs {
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
    for (int at = 0; at < word.getLength(); at++) {
      if (bytes[at] == '\t') {
        Bytes cell = new Bytes();
        Printable.printCell(new Bytes().view(bytes, 0, word.getLength()), cell);
        return new Text(cell.toArray());
      }
    }
    return word;
  }
}
