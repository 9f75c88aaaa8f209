package io.mrspec.core.record;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The serialized keys at which ranges of the sort order begin, as a job carries them. */
public final class SplitPoints {
  private static final String KEY = "mrspec.split-points";
  private static final char END = ';';

  private SplitPoints() {}

  /** Stores points that rise in the job's sort order: at most one fewer than its reducers. */
  public static void write(Configuration conf, List<byte[]> points) {
    // Hadoop drops an empty value, and having no points differs from having had no sample.
    StringBuilder text = new StringBuilder().append(END);
    points.forEach(point -> text.append(Base64.getEncoder().encodeToString(point)).append(END));
    conf.set(KEY, text.toString());
  }

  static Optional<List<byte[]>> read(Configuration conf) {
    return Optional.ofNullable(conf.getRaw(KEY)).map(SplitPoints::decode);
  }

  private static List<byte[]> decode(String text) {
    List<byte[]> points = new ArrayList<>();
    for (int from = 1; from < text.length(); from = text.indexOf(END, from) + 1) {
      points.add(Base64.getDecoder().decode(text.substring(from, text.indexOf(END, from))));
    }
    return points;
  }
}
