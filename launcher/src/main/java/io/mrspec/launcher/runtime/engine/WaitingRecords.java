package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.record.Bytes;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;

/**
 * Some records that a mapper has written, serialized and with their partitions.
 *
 * <pre>record: [partition: 4 bytes][key][value]</pre>
 */
final class WaitingRecords {
  static final int FULL_BYTES = 1 << 16;
  private static final int CAPACITY = 1 << 11;

  /** Where each key starts, with those of its partition's bytes that can differ. */
  final int[] from = new int[CAPACITY];

  final int[] keyTo = new int[CAPACITY];
  final int[] to = new int[CAPACITY];

  private final Bytes bytes = new Bytes();
  private final RecordEncoder encoder;
  private final Partitions partitions;
  private final int partitionBytes;
  private int count;

  WaitingRecords(JobConf conf, Partitions partitions) {
    this.partitions = partitions;
    encoder = RecordEncoder.ofMapOutput(bytes, conf);
    partitionBytes = partitions.answerBytes();
  }

  /** Adds a record, and says whether there is room for another. */
  boolean add(Object key, Object value) throws IOException {
    bytes.appendBigEndian(partitions.ask(key, value), Integer.BYTES);
    from[count] = bytes.length() - partitionBytes;
    keyTo[count] = encoder.appendBare(key, value);
    to[count] = bytes.length();
    return ++count < CAPACITY && bytes.length() < FULL_BYTES;
  }

  int count() {
    return count;
  }

  byte[] array() {
    return bytes.array();
  }

  int keyFrom(int index) {
    return from[index] + partitionBytes;
  }

  int partition(int index) {
    return WritableComparator.readInt(bytes.array(), keyFrom(index) - Integer.BYTES);
  }

  /** Whether its last record has made it take far more memory than usual. */
  boolean isSwollen() {
    return bytes.length() > 2 * FULL_BYTES;
  }

  WaitingRecords clear() {
    count = 0;
    bytes.clear();
    return this;
  }
}
