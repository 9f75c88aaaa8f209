package io.mrspec.jobs.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.format.Table;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.row.Row;
import io.mrspec.core.row.RowMapper;
import io.mrspec.core.row.RowReader;
import io.mrspec.core.row.RowWriter;
import io.mrspec.core.row.Schema;
import io.mrspec.harness.MapTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class FlowTest {
  private static final String RECORD = "13800000001\t5\t700\t705";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "13800000001 5 700",
        "13800000001,5,700,705",
        "13800000001;5;700;;",
        "0086 138 0000 0001,5,700",
        "(+86) 138–0000–0001|5|7e2",
        "１３８００００００01\t5\t700",
        ",phone,up,down\n0,13800000001.0,5.0,700.0",
        "down,number,sent\n700,13800000001,5",
        "1700000000,13800000001,a.example,5,700,200",
        "1700000000,13800000001,a.example,5,700,200,,",
        "1700000000,13800000001,2001:db8::1,5,700,OK,",
        "1 13800000001 00-00-5E-00-53-01:LAB 5 700 404",
        "1 13800000001 192.0.2.1:8080 5 700 200"
      })
  void readsEachShapeOfRow(String text) throws Exception {
    assertThat(read(text)).containsExactly(RECORD);
  }

  @Test
  void refusesRowsThatWouldBeMisread() {
    assertRefused("phone,download,upload\n13800000001,700,5", "another order", "-p up=");
    assertRefused(
        "a\tphone no\tb\tc\td\n1\t13800000001\t5\t7\t9", "no header cell is named", "'phone no'");
    assertRefused("t,tel,tx,rx,cell\n1,13800000001,5,700,3,note", "no header cell is named");
    assertRefused("13800000001,5,700,9", "total");
    String log = "1,13800000001,a.example,9,5,700,200\n".repeat(3);
    assertRefused(log + "2,13800000001,a.example,9,5,700,\n", ":4:", "empty cell");
    assertRefused(log + "2,13800000001,a.example,8,9,5,7000\n", ":4:", "no status");
    assertRefused("1,13800000001,5000,6,90000,70,200", "no gateway log", "-p up=", "-p down=");
    assertRefused("12:30:01,13800000001,1.5,6,90000,70,200", "no gateway log");
    assertRefused("1,13800000001,192.0.2.1,6,90000,70,137", "no gateway log");
    assertRefused("+1 380 000 0001,5,700", "country code");
    assertRefused("13800000001,5,700\n1.38E+10,5,700", ":2:", "lost digits");
    assertRefused("13800000001;5;0,5", "whole");
    assertRefused("13800000001;5;9223372036854775808", "limit");
  }

  @Property(tries = 100, seed = "8")
  void usualLinesReadAsOddOnesDo(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    String separator = List.of("\t", ",", " ").get(random.nextInt(3));
    List<String> usual =
        random.nextBoolean()
            ? List.of("13800000001", "5", "700", "705").subList(0, 3 + random.nextInt(2))
            : List.of("1", "13800000001", "192.0.2.1", "5", "700", "200");
    List<String> odd =
        List.of(
            "",
            " ",
            "-1",
            "1.234",
            "5.0",
            "8613800000001",
            "\"13900000002\"",
            "\"7\"",
            "1234",
            "x",
            "1" + separator + "2");
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < 300; line++) {
      boolean isOdd = line > 100;
      text.append(
          usual.stream()
              .map(
                  cell ->
                      isOdd && random.nextInt(8) == 0 ? odd.get(random.nextInt(odd.size())) : cell)
              .collect(Collectors.joining(separator)));
      text.append(random.nextBoolean() ? "\n" : "\r\n");
    }
    assertThat(read(text.toString(), true))
        .isEqualTo(read(text.toString(), true, false))
        .contains(RECORD);
  }

  @Test
  void filesPhoneUnderItsLongestPrefix() {
    Configuration conf = new Configuration(false);
    Options.write(conf, PrefixPartitioner.Settings.class, "prefixes", "13,138");
    PrefixPartitioner<Flow> partitioner = new PrefixPartitioner<>();
    partitioner.setConf(conf);
    assertThat(
            Stream.of("13900000002", "13800000001", "15000000003")
                .map(phone -> partitioner.getPartition(new Text(phone), new Flow(), 3)))
        .containsExactly(0, 1, 2);
  }

  @Test
  void ranksByTotalThenByPhone() {
    List<RankedPhone> phones =
        List.of(
            ranked("9", Long.MAX_VALUE),
            ranked("8", 256),
            ranked("1", 255),
            ranked("12", 255),
            ranked("0", 0));
    assertThat(phones)
        .isSorted()
        .map(RankedPhone::toString)
        .containsExactly("9", "8", "1", "12", "0");
  }

  private static RankedPhone ranked(String phone, long total) {
    RankedPhone ranked = new RankedPhone();
    ranked.set(new Text(phone), total);
    return ranked;
  }

  private static void assertRefused(String text, String... parts) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(parts);
  }

  private static List<String> read(String text) throws Exception {
    return read(text, false);
  }

  private static List<String> read(String text, boolean listsBad) throws Exception {
    return read(text, listsBad, true);
  }

  private static List<String> read(String text, boolean listsBad, boolean hasUsualLines)
      throws Exception {
    List<String> records = new ArrayList<>();
    List<String> bad = new ArrayList<>();
    InputListener lister =
        new InputListener() {
          @Override
          public void reject(BadRecord record) {
            bad.add(record.line() + ": " + record.reason());
          }
        };
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(Flow.class);
    new MapTask<Text, Flow>(
            conf,
            listsBad ? lister : InputListener.STRICT,
            (phone, flow) -> records.add(phone + "\t" + flow))
        .run(hasUsualLines ? new FlowMapper() : new LineByLine(), text);
    records.addAll(bad);
    return records;
  }

  /** The same mapper, to which no line is usual. */
  private static final class LineByLine extends RowMapper<Text, Flow> {
    private final FlowMapper mapper = new FlowMapper();

    @Override
    protected Schema schema(Configuration conf) {
      return mapper.schema(conf);
    }

    @Override
    protected RowReader reader(Configuration conf) {
      return ((Table) mapper.reader(conf))
          .guessing(
              file -> {
                FlowColumns.guess(file);
                file.usualIf(1, cell -> false);
              });
    }

    @Override
    protected void mapRow(Row row, RowWriter out) throws IOException, InterruptedException {
      mapper.mapRow(row, out);
    }
  }
}
