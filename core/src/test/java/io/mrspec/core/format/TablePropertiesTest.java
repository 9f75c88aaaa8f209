package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class TablePropertiesTest {
  private static final List<String> SEPARATORS =
      List.of("\t", ";", "|", ",", " ", " \t ", "\u3000");
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final List<String> NAMES =
      List.of(
          "a",
          "Oslo",
          "北京",
          "é".repeat(40),
          "two words",
          "a,b;c|d",
          "say \"hi\"",
          "x\ty",
          "up\ndown");

  @Property(tries = 200, seed = "1")
  void oneTableWrittenInManyWaysGivesOneAnswer(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    List<String> expected = new ArrayList<>();
    String text = write(random, expected);
    NamesAndNumbers table = new NamesAndNumbers();
    table.splitBytes = Math.max(16, text.length() * 3 / (1 + random.nextInt(20)));
    assertThat(table.read(text)).as(text).isEqualTo(expected);
  }

  @Property(tries = 300, seed = "2")
  void damagedTableEndsInRecordsOrInClearError(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    byte[] content = write(random, new ArrayList<>()).getBytes(UTF_8);
    byte[] likely = "\"\",;\t\n\r -.e0".getBytes(UTF_8);
    for (int count = 1 + random.nextInt(6); count > 0; count--) {
      content[random.nextInt(content.length)] =
          random.nextInt(4) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
    }
    NamesAndNumbers whole = new NamesAndNumbers();
    NamesAndNumbers split = new NamesAndNumbers();
    whole.setsAside = true;
    split.setsAside = true;
    split.splitBytes = Math.max(16, content.length / (2 + random.nextInt(3)));
    assertThat(outcome(split, content)).isEqualTo(outcome(whole, content));
  }

  @Property(tries = 3000, seed = "3")
  void indexSplitsAsTheLibraryDoes(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Separator separator = pick(random, Separator.USUAL);
    String cut = String.valueOf(separator.character());
    List<String> pieces =
        List.of(
            cut,
            cut,
            cut,
            " ",
            "\"",
            "a",
            "é",
            "word",
            "long".repeat(9),
            "\u00a0",
            cut + "\"q\"" + cut,
            cut + " \"q\"" + cut,
            cut + "\"" + cut + "\"\"\"" + cut);
    StringBuilder line = new StringBuilder("x" + cut);
    for (int count = random.nextInt(12); count > 0; count--) {
      line.append(pick(random, pieces));
    }
    // Text before the line moves it across the index's 64-byte steps.
    Bytes text = new Bytes().append("y".repeat(1 + random.nextInt(64)) + "\n" + line + "\n");
    RowCursor cursor = new RowCursor(new OneBlock("", text, 1), separator);
    cursor.next();
    Line general = new Line();
    CsvSplitter splitter = new CsvSplitter(separator, new OneLine(line.toString()));
    assertThat(cellsAfter(cursor::next, cursor.row()))
        .as("%s", line)
        .isEqualTo(cellsAfter(() -> splitter.splitNext(general), general));
  }

  private interface Step {
    void run() throws IOException;
  }

  private record OneLine(String text) implements CsvSplitter.LineSource {
    @Override
    public void startRecord(Bytes line) {
      line.clear().append(text);
    }

    @Override
    public void continueRecord(Bytes line) throws IOException {
      throw new BadInputException("the quote is never closed");
    }
  }

  private static List<String> cellsAfter(Step step, Line row) {
    try {
      step.run();
      return IntStream.range(0, row.size()).mapToObj(row::text).toList();
    } catch (IOException | BadRowException e) {
      return List.of(e.getClass().getSimpleName());
    }
  }

  private static String outcome(NamesAndNumbers table, byte[] content) throws Exception {
    try {
      return table.read(content)
          + " less lines "
          + table.rejected.stream().map(BadRecord::line).sorted().toList();
    } catch (BadInputException e) {
      assertThat(e).hasMessageFindingMatch("\\.txt:\\d+: \\w+ \\w+");
      return String.valueOf(e.getMessage()).replaceFirst(".*?\\.txt", "");
    }
  }

  private static String write(Random random, List<String> records) {
    String separator = pick(random, SEPARATORS);
    String end = (random.nextInt(4) == 0 ? separator : "") + pick(random, LINE_ENDS);
    boolean quotesAll = random.nextBoolean();
    List<String> names = NAMES.subList(0, 1 + random.nextInt(NAMES.size()));
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
    text.append(random.nextBoolean() ? "Title" + end + end : "");
    text.append(random.nextBoolean() ? "name" + separator + "amount" + end : "");
    for (int count = 3 + random.nextInt(random.nextInt(10) == 0 ? 1500 : 20); count > 0; count--) {
      String name = pick(random, names);
      BigDecimal number =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(3));
      records.add(name + "=" + number.stripTrailingZeros().toPlainString());
      boolean isQuoted = quotesAll || !name.chars().allMatch(Character::isLetter);
      text.append(isQuoted ? '"' + name.replace("\"", "\"\"") + '"' : name).append(separator);
      text.append(quotesAll ? '"' + number.toPlainString() + '"' : number.toPlainString());
      text.append(
          count == 1 && random.nextBoolean() ? "" : random.nextInt(9) == 0 ? end + end : end);
    }
    return text.toString();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
