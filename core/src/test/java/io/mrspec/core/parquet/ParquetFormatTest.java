package io.mrspec.core.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.row.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads files of DuckDB's, and of the library with which Spark writes. */
final class ParquetFormatTest {
  private static final String EVERY_TYPE =
      """
      select i, (r % 100)::tinyint tiny, (r >> 1)::bigint * (1 - 2 * (i % 2)) big, r huge,
        (r % 4294967296)::uinteger unsigned, if(i % 3 = 0, null, r % 2 = 0) truth,
        ((r % 19800)::int / 100 - 99)::decimal(4, 2) small, ((r >> 8)::bigint * 0.001)::decimal(18, 2) middle,
        (((r >> (i % 64)::ubigint)::hugeint - 5) * 1.0000001)::decimal(38, 9) wide,
        if(r % 7 = 0, null, r / 3e9) real, ((r % 9999) / 100)::float single,
        if(i // 700 % 2 = 0, null, date '1900-01-01' + (r % 70000)::int) as day,
        make_timestamp((r >> 12)::bigint - 2000000000000000) moment,
        epoch_ms((r >> 23)::bigint)::timestamp_ms millis,
        ['', 'a', null, 'Åre 温度'][1 + (r % 4)::int] few, ['x', 'yy'][1 + (r % 2)::int] plain,
        if(r % 9 = 0, null, md5(i::text)[1 : (i % 32)::int]) many, null::text as nothing,
        (time '00:00' + to_microseconds((r % 86400000000)::bigint)) clock, md5(i::text)::uuid as uuid,
        if(i % 5 = 0, null, {'id': if(i % 4 = 0, null, i), 'at': {'city': 'c' || i % 3}}) as user
      from (select i, hash(i) r from range(5000) t(i))
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "snappy, v1, 1",
    "zstd, v2, 7",
    "gzip, v1, 2",
    "lz4_raw, v2, 1",
    "uncompressed, v1, 40"
  })
  void readsEveryTypeThatDuckDbWritesInAnySplits(String codec, String version, int splits)
      throws Exception {
    Path file = copy(EVERY_TYPE, "compression " + codec, "parquet_version " + version);

    assertThat(ReadRows.all(file, splits).rows)
        .isEqualTo(
            Duck.rows(
                """
                select * exclude (user) replace (single::text::double as single,
                  millis::timestamp as millis, clock::text as clock, uuid::text as uuid),
                  t.user.id, t.user.at.city
                from '%s' t
                """
                    .formatted(file)));
    assertThat(ReadRows.columnsOf(file).toString())
        .contains("huge (number)", "day (date)", "user.id (number), user.at.city (text)");
  }

  @Test
  void listsAndMapsAreTheirJson() throws Exception {
    Path file =
        copy(
            """
            select i, [null, [], [i, null]][1 + i % 3] list, map([i], ['"']) map,
              if(i % 2 = 0, null, {'in': [{'day': date '2026-01-31', 'tags': ['a\n', '']}]}) deep, -i as last
            from range(5000) t(i)
            """);

    assertThat(ReadRows.all(file, 5).rows)
        .isEqualTo(
            Duck.rows(
                "select i, list::json::text, map::json::text, deep.in::json::text, last from '%s'"
                    .formatted(file)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsSmallPagesInt96AndOlderListsAsSparkWritesThem(boolean isVersion2) throws Exception {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message spark_schema { required int32 id; optional int96 time; optional binary name;
              optional fixed_len_byte_array(16) price (DECIMAL(38, 18)); optional boolean ID;
              optional group tags (LIST) { repeated int32 array; } }
            """);
    Path file = folder.resolve("spark.parquet");
    List<List<Object>> expected = new ArrayList<>();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withWriterVersion(isVersion2 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withPageSize(700)
            .withDictionaryPageSize(1500)
            .withRowGroupRowCountLimit(1700)
            .build()) {
      for (int id = 0; id < 4000; id++) {
        Group row = new SimpleGroup(schema).append("id", id).append("ID", id % 3 == 0);
        ByteBuffer time = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
        row.append(
            "time",
            Binary.fromConstantByteArray(time.putLong(id * 1001L).putInt(2_440_587).array()));
        long units = (id % 9 - 4) * 250_000_000_000_000_000L;
        ByteBuffer price = ByteBuffer.allocate(16).putLong(units >> 63).putLong(units);
        row.append("price", Binary.fromConstantByteArray(price.array()));
        row.addGroup("tags").append("array", id).append("array", 0);
        String name = id % 11 == 0 ? null : "name " + (id < 900 ? id % 5 : id);
        writer.write(name == null ? row : row.append("name", name));
        LocalDateTime moment =
            LocalDateTime.of(1969, 12, 31, 0, 0).plusNanos(id * 1001L / 1000 * 1000);
        expected.add(
            Duck.plain(
                Arrays.asList(
                    id,
                    moment,
                    name,
                    BigDecimal.valueOf(units, 18),
                    id % 3 == 0,
                    "[" + id + ",0]")));
      }
    }
    List<Column> columns = ReadRows.columnsOf(file);

    assertThat(columns)
        .extracting(Column::name)
        .containsExactly("id", "time", "name", "price", "ID_1", "tags");
    assertThat(ReadRows.all(file, 3).rows).isEqualTo(expected);
    assertThat(new ReadRows(file, columns.subList(0, 5), 23).rows)
        .isEqualTo(expected.stream().map(row -> row.subList(0, 5)).toList());
  }

  @Test
  void aValueThatDoesNotFitIsABadRecordWithItsRow() throws Exception {
    Path file =
        copy(
            """
            from (values (7, '12', date '2026-01-31', 'a'::blob), (8, 'TBD', null, null),
              (9, null, date 'infinity', null), (10, '1.50', null, '\\xFFb'::blob)) t(id, n, day, raw)
            """);

    ReadRows read =
        new ReadRows(
            file,
            List.of(Column.text("ID"), Column.number("n"), Column.date("day"), Column.text("raw")),
            1);

    assertThat(read.rows).hasToString("[[7, 12, 2026-01-31, a], [10, 1.5, null, \\xFFb]]");
    assertThat(read.bad).extracting(bad -> bad.line()).containsExactly(2L, 3L);
    assertThat(read.bad.get(0).reason()).contains("TBD");
    assertThat(read.bad.get(1).reason()).isEqualTo("day is not within the years 0 to 9999");
    assertThatThrownBy(() -> new ReadRows(file, List.of(Column.text("name")), 1))
        .hasMessageContaining("has no column 'name', only 'id', 'n', 'day', 'raw'");
  }

  @Test
  void damageIsNamedAndAColumnThatIsNotUsedIsNotRead() throws Exception {
    Path file = copy("select md5(i::text) note, i % 9 n, [i] list from range(300) t(i)");
    byte[] whole = Files.readAllBytes(file);
    List<Column> columns = ReadRows.columnsOf(file);
    for (int length : new int[] {0, 3, whole.length / 2, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> new ReadRows(file, columns, 1))
          .hasMessageContainingAll("table.parquet", "cut short");
    }
    byte[] noNotes = whole.clone();
    Arrays.fill(noNotes, 4, 200, (byte) 0x55);
    Files.write(file, noNotes);
    assertThatThrownBy(() -> new ReadRows(file, columns, 1))
        .hasMessageContainingAll("table.parquet", "the column 'note'");
    assertThat(new ReadRows(file, columns.subList(1, 3), 1).rows).hasSize(300);

    Random random = new Random(1);
    int refused = 0;
    for (int count = 0; count < 300; count++) {
      byte[] damaged = whole.clone();
      damaged[whole.length - 1 - random.nextInt(2500)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, damaged);
      try {
        // DuckDB writes no checksums, so some changes are only other values.
        assertThat(new ReadRows(file, columns, 2).rows.size()).isLessThanOrEqualTo(300);
      } catch (BadInputException e) {
        assertThat(e).hasMessageContaining("table.parquet");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(50);
  }

  @Test
  void singleFloatsAreTheDecimalsThatTheyPrintAs() {
    Random random = new Random(1);
    for (int count = 0; count < 5000; count++) {
      double typed =
          Double.parseDouble(random.nextInt(-999_999, 999_999) + "e" + random.nextInt(-25, 2));
      float any = Float.intBitsToFloat(random.nextInt(0x7F800000));
      assertThat(ToFloats.asPrinted((float) typed)).isEqualTo(typed);
      assertThat((float) ToFloats.asPrinted(any)).isEqualTo(any);
    }
  }

  private Path copy(String query, String... options) throws Exception {
    Path file = folder.resolve("table.parquet");
    Duck.run(
        "copy (%s) to '%s' (row_group_size 2048%s)"
            .formatted(query, file, options.length == 0 ? "" : ", " + String.join(", ", options)));
    return file;
  }
}
