package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.junit.jupiter.api.Test;

final class QuickRegexMapperTest {
  private static final List<String> PIECES =
      List.of(
          "a", "a", "b", "ab", " ", "*", "+", "?", "{0}", "|", ".", "$", "^", "[ab]", "(a)", "(b|)",
          "(?i)", "(?x)", "(?<=b)", "(?<!^a)", "(?=a)", "\\b", "\\G", "\\Q\\E", "\\s", "\\1", "é");

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aPatternsPlainStartIsFound() {
    assertThat(QuickRegexMapper.startOf("dfs[a-z.]+")).isEqualTo("dfs");
    assertThat(QuickRegexMapper.startOf("GET /items?")).isEqualTo("GET /item");
    assertThat(QuickRegexMapper.startOf("this|that")).isEmpty();
  }

  @Test
  void itWritesWhatHadoopsDoes() {
    for (int round = 0; round < 20_000; round++) {
      Configuration conf = new Configuration(false);
      conf.set(RegexMapper.PATTERN, "ab".substring(round % 3) + some(PIECES, 4));
      conf.setInt(RegexMapper.GROUP, round % 10 / 9);
      Text line = new Text(some(List.of("a", "b", "ab", "A", " ", "é"), 12));

      assertThat(written(new QuickRegexMapper(), conf, line))
          .as("'%s' in '%s'", conf.get(RegexMapper.PATTERN), line)
          .isEqualTo(written(new RegexMapper<>(), conf, line));
    }
  }

  private static List<String> written(
      Mapper<Object, Text, Text, LongWritable> mapper, Configuration conf, Text line) {
    List<String> written = new ArrayList<>();
    try {
      mapper.run(
          new WrappedMapper<Object, Text, Text, LongWritable>().new Context(null) {
            private int calls;

            @Override
            public Configuration getConfiguration() {
              return conf;
            }

            @Override
            public boolean nextKeyValue() {
              return calls++ < 2;
            }

            @Override
            public Object getCurrentKey() {
              return calls;
            }

            @Override
            public Text getCurrentValue() {
              return line;
            }

            @Override
            public void write(Text key, LongWritable value) {
              written.add(key + "=" + value);
            }
          });
    } catch (Exception e) {
      written.add(e.getClass().getName());
    }
    return written;
  }

  private String some(List<String> pieces, int bound) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(bound), 0, pieces.size()).forEach(at -> text.append(pieces.get(at)));
    return text.toString();
  }
}
