package io.mrspec.core.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.format.Table;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.InputListener;
import io.mrspec.harness.MapTask;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

final class RowMapperTest implements InputListener {
  private static final Column TAGS = Column.text("tags");
  private static final Column COUNT = Column.number("count");
  private static final Column DAY = Column.date("day");
  private static final Column TWICE = Column.number("twice");

  private final List<String> rejected = new ArrayList<>();
  private long missing;

  private interface Body {
    void map(Row row, RowWriter out) throws IOException, InterruptedException;
  }

  @Property(tries = 60, seed = "3")
  void rowsLeaveInOrderHoweverOftenEachIsChangedAndWritten(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder("count,tags\r\n");
    List<String> expected = new ArrayList<>();
    List<String> expectedBad = new ArrayList<>();
    int oddness = 2 << random.nextInt(8);
    for (int line = 2; line < 900; line++) {
      int count = random.nextInt(1000);
      List<String> tags =
          random
              .ints(1 + (random.nextInt(oddness) == 0 ? 2 : 0), 0, 99)
              .mapToObj(n -> "t" + n)
              .toList();
      String row =
          (line > 80 && random.nextInt(oddness) == 0 ? "x" : "")
              + count
              + ","
              + String.join("+", tags);
      text.append(row).append("\r\n");
      if (row.startsWith("x") || count % 10 == 0) {
        expectedBad.add(line + ":" + row);
      } else if (count % 3 != 0) {
        tags.forEach(
            tag -> expected.add(tag + "=" + count + "\t" + (count % 2 == 0 ? 2 * count : "")));
      }
    }
    rejected.clear();

    List<String> written =
        map(
            Table.of(TAGS, COUNT),
            Schema.by(TAGS).carrying(COUNT, TWICE),
            text.toString(),
            (row, out) -> {
              long count = row.whole(COUNT);
              if (count % 10 == 0) {
                throw new BadRowException("round");
              }
              if (count % 2 == 0) {
                row.set(TWICE, 2 * count);
              }
              for (String tag : count % 3 == 0 ? new String[0] : row.text(TAGS).split("\\+", -1)) {
                if (!tag.equals(row.text(TAGS))) {
                  row.set(TAGS, tag);
                }
                out.write(row);
              }
            });

    assertThat(written).isEqualTo(expected);
    assertThat(rejected).isEqualTo(expectedBad);
  }

  @Test
  void readsDatesAndCountsMissingValues() throws Exception {
    List<String> written =
        map(
            Table.of(TAGS, DAY, COUNT),
            Schema.by(TAGS).carrying(DAY, COUNT),
            "Sales\nday;count;tags\n31.01.2024;1,5;a\n;NA;b\n2024-02-01T10:00;2;c\n2024-02;2;d\n",
            (row, out) -> {
              out.write(row);
              out.write(row);
            });

    assertThat(written)
        .containsExactly(
            "a=2024-01-31\t1.5",
            "a=2024-01-31\t1.5",
            "b=\t",
            "b=\t",
            "c=2024-02-01\t2",
            "c=2024-02-01\t2");
    assertThat(missing).isEqualTo(2);
    assertThat(rejected).containsExactly("6:2024-02;2;d");
  }

  @Test
  void tableOfTextAloneMayHaveHeaderOrNone() throws Exception {
    Column name = Column.text("name");
    for (String header : List.of("", "tags,name\n")) {
      assertThat(
              map(
                  Table.of(TAGS, name),
                  Schema.by(TAGS).carrying(name),
                  header + "a,b\nc,d\n",
                  (row, out) -> out.write(row)))
          .containsExactly("a=b", "c=d");
    }
  }

  @Test
  void askingForMissingOrBrokenNumberMakesBadRecord() throws Exception {
    Body body = (row, out) -> row.set(TWICE, 2 * row.whole(COUNT));

    map(Table.of(TAGS, COUNT), Schema.by(TAGS).carrying(TWICE), "a,1\nb,\nc,2.5\n", body);

    assertThat(rejected).containsExactly("2:b,", "3:c,2.5");
  }

  @Test
  void namesWhatItsAuthorDeclaredWrongly() {
    Body body = (row, out) -> row.text(Column.text("tag"));
    assertThatThrownBy(
            () -> map(Table.of(TAGS, COUNT), Schema.by(TAGS).carrying(COUNT), "a,1\n", body))
        .hasMessageContainingAll("no tag (text)", "tags (text)");
    assertThatThrownBy(
            () -> map(Table.of(TAGS, COUNT), Schema.by(COUNT).carrying(TAGS), "a,1\n", body))
        .hasMessageContaining("key must be a Tuple");
    assertThatThrownBy(
            () -> new ReducedRows(Schema.by(TAGS).thenBy(DAY).aggregating(Aggregates.count())))
        .hasMessageContaining("thenBy");
    assertThatThrownBy(
            () ->
                Schema.by(TAGS)
                    .aggregating(Aggregates.sum(COUNT), Aggregates.max(COUNT).named("sum(count)")))
        .hasMessageContaining("two columns are named 'sum(count)'");
    assertThatThrownBy(() -> Tuple.of(new BigDecimal("1e80"))).hasMessageContaining("70 digits");
    assertThatThrownBy(
            () -> map(Table.of(TAGS, COUNT), Schema.by(TAGS).carrying(TWICE), "a,1\n", null))
        .hasMessageContainingAll("the schema has twice", "mapRow");
    assertThatThrownBy(() -> Aggregates.sum(TAGS)).hasMessageContaining("sum can't take tags");
  }

  @Override
  public void reject(BadRecord record) {
    rejected.add(record.line() + ":" + record.text());
  }

  @Override
  public void countMissing(long count) {
    missing += count;
  }

  private List<String> map(RowReader reader, Schema schema, String text, Body body)
      throws Exception {
    JobConf conf = new JobConf(false);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(Tuple.class);
    List<String> written = new ArrayList<>();
    new MapTask<Text, Tuple>(conf, this, (key, value) -> written.add(key + "=" + value))
        .run(
            body == null
                ? new Declared(schema, reader)
                : new Declared(schema, reader) {
                  @Override
                  protected void mapRow(Row row, RowWriter out)
                      throws IOException, InterruptedException {
                    body.map(row, out);
                  }
                },
            text);
    return written;
  }

  private static class Declared extends RowMapper<Text, Tuple> {
    private final Schema schema;
    private final RowReader reader;

    Declared(Schema schema, RowReader reader) {
      this.schema = schema;
      this.reader = reader;
    }

    @Override
    protected Schema schema(Configuration unused) {
      return schema;
    }

    @Override
    protected RowReader reader(Configuration unused) {
      return reader;
    }
  }
}
