package io.mrspec.jobs.wordcount;

import io.mrspec.core.input.CodePoints;
import io.mrspec.core.record.Stateless;
import io.mrspec.core.record.WritesCells;
import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** For a group of counted words: its initial, words, distinct words, and how often they occur. */
public final class InitialStatistics extends Reducer<Text, LongWritable, Text, Text>
    implements Stateless, WritesCells.QuotingOnlyTabs {
  /** Words that occur this often or more share the last bucket. */
  private static final int BUCKETS = 10;

  @Override
  protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
      throws IOException, InterruptedException {
    Text initial = new Text();
    initial.set(word.getBytes(), 0, CodePoints.endOfFirst(word.getBytes(), 0, word.getLength()));
    long words = 0;
    long distinct = 0;
    long[] buckets = new long[BUCKETS + 1];
    for (LongWritable count : counts) {
      words += count.get();
      distinct++;
      buckets[(int) Math.max(0, Math.min(count.get(), BUCKETS))]++;
    }
    StringJoiner line = new StringJoiner(" ", words + "\t" + distinct + "\t", "");
    for (int times = 1; times <= BUCKETS; times++) {
      line.add(times + "->" + buckets[times]);
    }
    context.write(WordTotals.asCell(initial), new Text(line.toString()));
  }
}
