package io.mrspec.jobs.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.plugin.Option;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.FixedPartitions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Partitioner;

/** Files phones by how they start: a file for each prefix, in order, and a last for the rest. */
public final class PrefixPartitioner<V> extends Partitioner<Text, V>
    implements Configurable, FixedPartitions {
  record Settings(
      @Option(
              value = "The prefixes that get a file each; the longest that fits wins",
              byDefault = "13,15,18")
          List<String> prefixes) {
    Settings {
      boolean areDigits = prefixes.stream().allMatch(prefix -> prefix.matches("[0-9]+"));
      if (!areDigits || Set.copyOf(prefixes).size() < prefixes.size()) {
        throw new IllegalArgumentException(
            "option 'prefixes' must be different runs of digits, as in 135,136, not '"
                + String.join(",", prefixes)
                + "'");
      }
    }
  }

  private Configuration conf;
  private byte[][] prefixes;

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    prefixes =
        Options.read(conf, Settings.class).prefixes().stream()
            .map(prefix -> prefix.getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public int partitionCount() {
    return prefixes.length + 1;
  }

  @Override
  public int getPartition(Text phone, V value, int reducerCount) {
    int partition = prefixes.length;
    int longest = 0;
    for (int index = 0; index < prefixes.length; index++) {
      int length = prefixes[index].length;
      if (length > longest
          && length <= phone.getLength()
          && Arrays.equals(prefixes[index], 0, length, phone.getBytes(), 0, length)) {
        partition = index;
        longest = length;
      }
    }
    return partition;
  }
}
