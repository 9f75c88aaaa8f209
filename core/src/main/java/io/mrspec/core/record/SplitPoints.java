package io.mrspec.core.record;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The serialized keys at which a job's ranges begin, as its configuration carries them. */
public record SplitPoints(List<byte[]> keys, Basis basis) {
  /** The order in which the keys rise. */
  public enum Basis {
    /** The job's sort order, in which the keys that must stay together lie together. */
    SORT,
    /** The order of the partitioner's part of the key, which no sort order can then split. */
    PART,
    PART_DESCENDING
  }

  /** One range takes everything. */
  public static final SplitPoints NONE = new SplitPoints(List.of(), Basis.SORT);

  private static final String KEYS = "mrspec.split-points";
  private static final String BASIS = "mrspec.split-points.basis";
  private static final String END = ";";

  /** Stores the points, which are at most one fewer than the job's reducers. */
  public void writeTo(Configuration conf) {
    StringBuilder text = new StringBuilder();
    keys.forEach(key -> text.append(Base64.getEncoder().encodeToString(key)).append(END));
    conf.set(KEYS, text.toString());
    conf.setEnum(BASIS, basis);
  }

  /** Empty under a driver that took no sample. */
  static Optional<SplitPoints> read(Configuration conf) {
    if (conf.get(BASIS) == null) {
      return Optional.empty();
    }
    String[] encoded = conf.get(KEYS, "").split(END, -1);
    List<byte[]> keys = new ArrayList<>();
    for (int index = 0; index < encoded.length - 1; index++) {
      keys.add(Base64.getDecoder().decode(encoded[index]));
    }
    return Optional.of(new SplitPoints(keys, conf.getEnum(BASIS, Basis.SORT)));
  }
}
