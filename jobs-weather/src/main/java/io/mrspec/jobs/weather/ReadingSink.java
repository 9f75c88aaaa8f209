package io.mrspec.jobs.weather;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/** Writes readings, and counts those that are missing. */
final class ReadingSink {
  private final Emitter<Text, Readings> out;
  private long missingCount;

  ReadingSink(Emitter<Text, Readings> out) {
    this.out = out;
  }

  void add(Bytes key, Reading reading) throws IOException, InterruptedException {
    if (!reading.emit(key, out)) {
      missingCount++;
    }
  }

  long missingCount() {
    return missingCount;
  }
}
