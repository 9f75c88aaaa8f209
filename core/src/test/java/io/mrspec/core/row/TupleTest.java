package io.mrspec.core.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.internal.batch.Texts;
import io.mrspec.core.parts.KeyGrouping;
import io.mrspec.core.parts.ValueOrder;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.junit.jupiter.api.Test;

final class TupleTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "a\u0000",
          "a\u0001b",
          "a\u0002",
          "a\tb",
          "a b",
          "ab",
          "\"a\"",
          "a\"",
          "q\"\n",
          "é",
          "😀",
          "\uFFFD",
          "x".repeat(200));

  private static final List<Column.Type> TYPES =
      List.copyOf(EnumSet.complementOf(EnumSet.of(Column.Type.CELLS)));

  @Test
  void numbersAsReadKeepTheirZerosButSortByValue() {
    Column price = Column.number("price").asRead();
    Column name = Column.text("name");
    Schema schema = Schema.by(Column.number("key").asRead()).thenBy(price).thenBy(name);
    Tuple first = keyOf(schema, List.of(new BigDecimal("7.0"), new BigDecimal("10.100"), "a"));
    Tuple second = keyOf(schema, List.of(new BigDecimal("7"), new BigDecimal("10.1"), "b"));

    assertThat(first).isLessThan(second);
    assertThat(new KeyGrouping().compare(first, second)).isZero();
    assertThat(List.of(first, second))
        .map(key -> new ReducedRows(schema).of(key, List.of("")).iterator().next().text(price))
        .containsExactly("10.100", "10.1");
  }

  @Property(tries = 5000, seed = "7")
  void bytesSortGroupPrintAndReadBackAsTheirCells(@ForAll long seed) {
    Random random = new Random(seed);
    List<Column> columns = new ArrayList<>();
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      columns.add(Column.of("c" + count, TYPES.get(random.nextInt(TYPES.size()))));
    }
    int groupSize = random.nextInt(columns.size() + 1);
    Schema schema = Schema.by(columns.subList(0, groupSize));
    for (Column column : columns.subList(groupSize, columns.size())) {
      schema = random.nextBoolean() ? schema.thenBy(column) : schema.thenByDescending(column);
    }
    List<Object> one = new ArrayList<>();
    List<Object> other = new ArrayList<>();
    for (Column column : columns) {
      one.add(any(column, random));
      other.add(random.nextBoolean() ? one.get(one.size() - 1) : any(column, random));
    }
    Tuple left = keyOf(schema, one);
    Tuple right = keyOf(schema, other);

    assertThat(Integer.signum(left.compareTo(right))).isEqualTo(compare(schema.key(), one, other));
    assertThat(Integer.signum(new KeyGrouping().compare(left, right)))
        .isEqualTo(compare(schema.key().subList(0, groupSize), one, other));
    assertThat(left)
        .hasToString(one.stream().map(TupleTest::printed).collect(Collectors.joining("\t")));
    assertThat(left.cells()).isEqualTo(one);
    assertThat(Tuple.of(one.toArray())).hasToString(left.toString());
    Row readBack = new ReducedRows(schema).of(left, List.of("no value")).iterator().next();
    assertThat(new Tuple().set(readBack).cells()).isEqualTo(one);
  }

  @Property(tries = 1000, seed = "8")
  void valueOrderGivesTheBytesOfItsOwnDirection(
      @ForAll long seed, @ForAll boolean wasDescending, @ForAll boolean isDescending)
      throws IOException {
    Random random = new Random(seed);
    List<Column> columns =
        Stream.of("a", "b", "c")
            .map(name -> Column.of(name, TYPES.get(random.nextInt(TYPES.size()))))
            .toList();
    List<Object> cells = columns.stream().map(column -> any(column, random)).toList();
    Schema group = Schema.by(columns.get(0));
    Map<Boolean, Tuple> written =
        Map.of(
            false, keyOf(group.thenBy(columns.get(1)).thenBy(columns.get(2)), cells),
            true, keyOf(group.thenByDescending(columns.get(1)).thenBy(columns.get(2)), cells));
    Configuration conf = new Configuration(false);
    Options.write(conf, ValueOrder.Settings.class, "order", isDescending ? "desc" : "asc");
    ValueOrder order = new ValueOrder();
    order.setConf(conf);
    DataOutputBuffer key = new DataOutputBuffer();
    written.get(wasDescending).write(key);
    Bytes sortBytes = new Bytes();

    order.sortBytes(key.getData(), 0, key.getLength(), sortBytes);

    assertThat(sortBytes.toArray()).isEqualTo(written.get(isDescending).bytes().toArray());
  }

  @Test
  void columnsOfCellsEndWithTheGroupOrTheTuple() {
    Column key = Column.cells("key");
    Column rest = Column.cells("rest");
    Schema schema = Schema.by(key).thenByDescending(Column.number("n")).thenBy(rest);
    Tuple tuple = new Tuple();
    tuple.bytes().append("a\1\0").append(0xFF).append("\1x\1y");

    Row row = new ReducedRows(schema).of(tuple, List.of("no value")).iterator().next();

    assertThat(row.cells(key)).containsExactly("a", "");
    assertThat(row.cells(rest)).containsExactly("x", "y");
    assertThat(row).hasToString("a\t\t\tx\ty");
  }

  private static Tuple keyOf(Schema schema, List<Object> cells) {
    Batch batch = new Batch(schema.columns(), 1);
    batch.clear(1);
    Row row = new Row(batch);
    for (int index = 0; index < cells.size(); index++) {
      Column column = schema.columns().get(index);
      if (cells.get(index) instanceof String text) {
        row.set(column, text);
      } else if (cells.get(index) instanceof BigDecimal number) {
        row.set(column, number);
      } else if (cells.get(index) instanceof LocalDate date) {
        row.set(column, date);
      } else if (cells.get(index) instanceof LocalDateTime time) {
        row.set(column, time);
      } else if (cells.get(index) instanceof Double real) {
        row.set(column, real);
      } else if (cells.get(index) instanceof Boolean truth) {
        row.set(column, truth);
      }
    }
    Tuple key = new Tuple();
    int end = TupleLayout.ofKey(batch, schema).append(0, key.bytes());
    Texts inBulk = new Texts(1);
    int[] groupEnd = {-1};
    TupleLayout.ofKey(batch, schema).setAll(1, inBulk, groupEnd);
    assertThat(inBulk.get(0, new Bytes()).toArray()).isEqualTo(key.bytes().toArray());
    assertThat(groupEnd[0] - inBulk.from[0]).isEqualTo(end);
    List<Column> columns = schema.key().stream().map(Schema.Order::column).toList();
    Batch decoded = new Batch(columns, 1);
    decoded.clear(1);
    TupleColumns tuples = new TupleColumns(decoded, columns);
    tuples.add(key.bytes(), 0);
    tuples.read();
    assertThat(new Tuple().set(new Row(decoded)).cells()).isEqualTo(key.cells());
    return key;
  }

  private static int compare(List<Schema.Order> key, List<Object> one, List<Object> other) {
    for (int index = 0; index < key.size(); index++) {
      Comparator<Object> rising = TupleTest::compareCells;
      Comparator<Object> order = key.get(index).isDescending() ? rising.reversed() : rising;
      int sign = Comparator.nullsLast(order).compare(one.get(index), other.get(index));
      if (sign != 0) {
        return Integer.signum(sign);
      }
    }
    return 0;
  }

  @SuppressWarnings("unchecked")
  private static int compareCells(Object one, Object other) {
    if (one instanceof String text) {
      return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) other).getBytes(UTF_8));
    }
    return ((Comparable<Object>) one).compareTo(other);
  }

  private static String printed(Object cell) {
    if (cell instanceof Double real) {
      return BigDecimal.valueOf(real).stripTrailingZeros().toPlainString();
    }
    if (cell instanceof LocalDateTime time) {
      return time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' ');
    }
    String text =
        cell == null ? "" : cell instanceof BigDecimal n ? n.toPlainString() : cell.toString();
    boolean needsQuotes = text.startsWith("\"") || text.contains("\t") || text.contains("\n");
    return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private static Object any(Column column, Random random) {
    if (random.nextInt(6) == 0) {
      return null;
    }
    if (column.type() == Column.Type.TEXT) {
      return TEXTS.get(random.nextInt(TEXTS.size()));
    }
    if (column.type() == Column.Type.FLOAT) {
      return random.nextInt(-3, 4) * Math.pow(1.7, random.nextInt(-40, 40)) + 0.0;
    }
    if (column.type() == Column.Type.BOOLEAN) {
      return random.nextBoolean();
    }
    if (column.type() == Column.Type.TIMESTAMP) {
      int micros = random.nextInt(3) * random.nextInt(400_000);
      return LocalDateTime.ofEpochSecond(random.nextInt() * 20L, micros * 1000, ZoneOffset.UTC);
    }
    if (column.type() == Column.Type.DATE) {
      return LocalDate.ofEpochDay(random.nextInt(-300_000, 300_000));
    }
    long digits = random.nextLong() >> (random.nextBoolean() ? 61 : random.nextInt(64));
    return new BigDecimal(
        BigDecimal.valueOf(digits, random.nextInt(3)).stripTrailingZeros().toPlainString());
  }

  @Test
  void runsOfCellsAreWrittenInBulkAsOneByOne() {
    Column key = Column.cells("key");
    Column rest = Column.cells("rest");
    Column number = Column.number("n");
    List<String> runs = List.of("", "\1", "\1a", "\1" + "b".repeat(15), "\1c\1" + "d".repeat(40));
    Batch batch = new Batch(List.of(key, rest, number), runs.size() * runs.size());
    batch.clear(batch.capacity());
    for (int row = 0; row < batch.capacity(); row++) {
      ((Texts) batch.vectorOf(key)).set(row, new Bytes().append(runs.get(row / runs.size())));
      ((Texts) batch.vectorOf(rest)).set(row, new Bytes().append(runs.get(row % runs.size())));
    }

    for (Schema schema :
        List.of(
            Schema.by(key).thenBy(number).thenBy(rest),
            Schema.by(key).thenBy(rest),
            Schema.by(number, key),
            Schema.by(List.of()).thenBy(rest))) {
      TupleLayout layout = TupleLayout.ofKey(batch, schema);
      Texts inBulk = new Texts(batch.capacity());
      int[] groupEnds = new int[batch.capacity()];
      assertThat(new TuplesByColumns(layout).setAll(batch.capacity(), inBulk, groupEnds)).isTrue();
      for (int row = 0; row < batch.capacity(); row++) {
        Bytes alone = new Bytes();
        assertThat(groupEnds[row] - inBulk.from[row]).isEqualTo(layout.append(row, alone));
        assertThat(inBulk.get(row, new Bytes()).toArray()).isEqualTo(alone.toArray());
      }
    }
  }
}
