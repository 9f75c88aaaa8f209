package io.mrspec.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.TextFile;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class TableReaderTest {
  private final NamesAndNumbers table = new NamesAndNumbers();

  @Test
  void skipsTitleHeaderAndUnitsAndShowsThemOnce() throws Exception {
    table.splitBytes = 7;
    assertThat(table.read("Sales;\n\nname;amount\n;EUR\na;1\n;\nb;2,5\n"))
        .containsExactly("a=1", "b=2.5");
    assertThat(table.notes)
        .singleElement()
        .asString()
        .contains("line 1: Sales", "line 3: name;amount", "line 4: ;EUR");
  }

  @Test
  void takesTitleWithYearForNoRecord() throws Exception {
    assertThat(table.read("Report 2024\na\t1\n")).containsExactly("a=1");
  }

  @Test
  void readsLinesThatMixTabsAndSpaces() throws Exception {
    assertThat(table.read("a 1\nb 2\nc\t3\n")).containsExactly("a=1", "b=2", "c=3");
  }

  @Test
  void obeysExcelsSeparatorLine() throws Exception {
    assertThat(table.read("sep=:\r\na:1\r\n")).containsExactly("a=1");
  }

  @Test
  void findsColumnsByNameBesideAnUnnamedIndex() throws Exception {
    table.nameColumn = "CITY";
    table.numberColumn = "mean price";
    assertThat(table.read(",\"Mean\nPrice\",city,\n0,5.0,\"Troy, NY\",\n"))
        .containsExactly("Troy, NY=5");
  }

  @Test
  void findsHeaderAmongSkippedLines() throws Exception {
    table.options = new TableOptions(Optional.empty(), 2, Optional.empty());
    table.nameColumn = "name";
    table.numberColumn = "n";
    assertThat(table.read("n,name\n1,2\n3,a\n")).containsExactly("a=3");
  }

  @Test
  void countsColumnsFromTheEndOfRaggedRows() throws Exception {
    table.numberColumn = "-1";
    assertThat(table.read("a x y 1\nb 2\n")).containsExactly("a=1", "b=2");
  }

  @Test
  void skipsHeaderOfSplitFileInAnotherEncoding() throws Exception {
    table.conf.set(TextFile.ENCODING, "GBK");
    table.splitBytes = 4;
    assertThat(table.read("温度温度温度,流量流量\n甲,1\n乙,2\n".getBytes("GBK"))).containsExactly("甲=1", "乙=2");
  }

  @Test
  void leavesHeaderAloneToTheLauncher() throws Exception {
    assertThat(table.read("name,amount\n")).isEmpty();
    assertThat(table.ifNoRecords).singleElement().asString().contains(":1:", "no record");
  }

  @Test
  void readsBlankFilesAsEmpty() throws Exception {
    assertThat(table.read("\n;;\n  \n")).isEmpty();
    assertThat(table.ifNoRecords).isEmpty();
  }

  @Test
  void setsBadRecordsAsideWithTheirLines() throws Exception {
    table.setsAside = true;
    table.splitBytes = 9;
    assertThat(table.read("a,1\r\n\r\nb,x\r\n\"c\"d,2\r\ne,3\r\nf,4\r\ng,5"))
        .containsExactly("a=1", "e=3", "f=4", "g=5");
    assertThat(table.rejected)
        .extracting(bad -> bad.line() + " " + bad.text())
        .containsExactlyInAnyOrder("3 b,x", "4 \"c\"d,2");
  }

  @Test
  void reportsNoRecordFromInsideQuotes() throws Exception {
    table.splitBytes = 8;
    assertThat(table.read("a,1\n\"b\nnot,a record\nc\",2\n"))
        .containsExactly("a=1", "b\nnot,a record\nc=2");
  }

  @Test
  void followsQuotedCellAcrossBlocks() throws Exception {
    String note = "line\n".repeat(100_000) + "end";
    assertThat(table.read("a,1\n\"" + note + "\",2\nb,3\n"))
        .containsExactly("a=1", note + "=2", "b=3");
  }

  @Test
  void readsFirstRecordThatIsLongerThanTheHeadKeeps() throws Exception {
    String note = "温".repeat(500_000);
    table.nameColumn = "2";
    table.numberColumn = "1";
    assertThat(table.read("1,\"" + note + "\"\n2,b\n")).containsExactly(note + "=1", "b=2");
  }

  @Test
  void neverSetsAsideQuoteThatSwallowsOtherLines() {
    table.setsAside = true;
    assertRefused("a,1\nb,2\n\"c,3\nd,4\n", ":3:", "never closed");
    assertRefused("a,1\nb,2\nb,2\n\"c,3\nd,4\n\"e\",5\n", ":4:", "several lines");
  }

  @Test
  void refusesWhatHasTwoReadings() {
    assertRefused("a 12,5\nb 3,25\n", ":1:", "-p separator=");
    assertRefused("a;€5,5\nb;€6,5\n", ":1:", "-p separator=");
    assertRefused("a;1,234\n", ":1:", "-p decimal=");
    assertRefused("a;1.234\nb;2,5\n", ":1:", "-p decimal=");
  }

  @Test
  void refusesRowWithMoreCellsThanTheHeader() {
    assertRefused("name,amount\na,1\nb,1,234\n", ":3:", "3 cells", "quotes");
  }

  @Test
  void refusesBadFirstRecordRatherThanSkipIt() {
    assertRefused("a\t5x\nb\t3\n", ":1:", "5x", "-p skip=1");
    assertRefused("name,amount\na,NaN\nb,3\n", ":2:", "NaN");
  }

  @Test
  void saysWhyThereIsNoRecord() {
    assertRefused("a,five\nb,six\n", "no record", "'six'");
    assertRefused("title\n".repeat(11) + "a,1\n", "no record", "-p skip=");
    table.numberColumn = "cost";
    assertRefused("name,price\na,1\n", "'cost'", "2 'price'", "-p number=");
  }

  @Test
  void blamesEncodingWhereTheHeaderCannotBeRead() {
    table.numberColumn = "größe";
    assertThatThrownBy(() -> table.read("name,größe\na,1\n".getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessageContainingAll(":1:", "--encoding");
  }

  private void assertRefused(String text, String... parts) {
    assertThatThrownBy(() -> table.read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(parts);
  }
}
