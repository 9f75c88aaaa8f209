package io.mrspec.jobs.wordcount;

import io.mrspec.core.record.FixedPartitions;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Partitioner;

/** Files words by their first letter, in either case: a-f, g-n, o-t, and everything else. */
public final class LetterPartitioner<V> extends Partitioner<Text, V> implements FixedPartitions {
  private static final int REST = 3;

  @Override
  public int partitionCount() {
    return REST + 1;
  }

  @Override
  public int getPartition(Text word, V value, int reducerCount) {
    int letter = word.getLength() == 0 ? 0 : word.getBytes()[0] | 0x20;
    if (letter < 'a' || letter > 't') {
      return REST;
    }
    return letter <= 'f' ? 0 : letter <= 'n' ? 1 : 2;
  }
}
