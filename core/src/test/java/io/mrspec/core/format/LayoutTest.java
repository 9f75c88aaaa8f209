package io.mrspec.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.BadRecord;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines of a file are records, and which are titles, headers, units and remarks. */
final class LayoutTest {
  private final NamesAndNumbers table = new NamesAndNumbers();

  @ParameterizedTest
  @ValueSource(strings = {"x,pending", "x,$5", "x,", "m,five", "EUR,open", "x,kg", "x,no,idea"})
  void takesRowUnderTheHeaderForRecord(String row) throws Exception {
    String text = "name,amount\n" + row + "\ny,unknown\na,1\n";
    assertRefused(text, ":2:");
    assertRefused(text.replace("\n", "\r\r\n"), ":3:");
    byNames();
    table.setsAside = true;
    assertThat(table.read(text)).containsExactly("a=1");
    assertThat(table.rejected).extracting(BadRecord::line).containsExactly(2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"$5", "(5)", "<5", "TBD", "NA", "-"})
  void takesNoFirstRowWithFailedNumberForHeader(String number) {
    assertRefused("x;" + number + "\na;1\n", ":1:", number);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,amount\n,Stück\n",
        "name,amount\n[-],[EUR]\n",
        "name,amount\nyyyy-mm-dd,degrees west\n",
        "name,amount\ns,m\n",
        "name,amount\n,-\n",
        "name,amount\n----,------\n",
        "Sales,\nname,amount\n",
        "Sales, northern region\nname,amount\n",
        "Region:,north\nname,amount\n",
        "Sales,north\n\nname,amount\n",
        "Sales, north\n"
      })
  void skipsWhatIsPlainlyTitleOrUnits(String top) throws Exception {
    assertThat(table.read(top + "a,1\nb,2\n")).containsExactly("a=1", "b=2");
  }

  @Test
  void takesNoPaddedTitleForHeader() throws Exception {
    assertThat(table.read("Sales;north;May;\nname;amount;x;y\na;1;p;q\n")).containsExactly("a=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,amount,items\na,1,11;12\nb,2,13;14\n",
        "name,amount,items\na,1,11\nb,2,13|14|15\n",
        "name,amount,\"x;y\"\na,1,11;12\nb,2,13;14\n",
        "name;amount;items\na;1;x\t7\nb;2;y\t8\n",
        "name amount items\na 1 11;12\nb 2 13,14\n",
        "Sales, north\na;1,0\nb;2,0\n"
      })
  void choosesSeparatorThatSplitsTheHeader(String text) throws Exception {
    assertThat(table.read(text)).containsExactly("a=1", "b=2");
  }

  @Test
  void refusesTableRatherThanSplitItAtListsSeparator() {
    assertRefused("name,city,items\na,x,11;12\nb,y,13;14\n", "'x'", "-p number=");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 1000})
  void skipsTitleAndHeaderWhereTheyRecur(int splitBytes) throws Exception {
    table.splitBytes = splitBytes;
    String text =
        "Sales;\nname;Sums, net\na;1\nSales\n\"name\";\"Sums, net\"\r\nb;2\n\nSums, net\n";
    assertThat(table.read(text)).containsExactly("a=1", "b=2");
    assertThat(table.notes).anyMatch(note -> note.contains("recurs"));
    assertRefused("name,amount\na,1\namount,name\n", ":3:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lat,lon,height\n48.25,11.75,510\n\n",
        "year,2024\nstore,17\n",
        "Site;Number\nOslo;18700\n\n",
        "# 1 amount : in tenths; see name\n"
      })
  void findsWantedHeaderUnderPreamble(String preamble) throws Exception {
    byNames();
    table.splitBytes = 11;
    assertThat(table.read("# more\n".repeat(80) + preamble + "# name,amount\n\na,1\nb,2\n"))
        .containsExactly("a=1", "b=2");
    table.records.clear();
    assertThat(table.read(preamble + "name,amount\na,1\n")).containsExactly("a=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\nSales in Oslo, 1990\n", "\u001a"})
  void takesNoFooterForRecord(String footer) throws Exception {
    assertThat(table.read("Month,\"Sales in Oslo, 1990\"\na,1\n" + footer)).containsExactly("a=1");
  }

  @Test
  void takesNoRecordsForPreamble() {
    byNames();
    assertRefused("k1,1\nname,amount\nk2,2\n", ":2:");
    assertRefused("x,1\n".repeat(20) + "name,amount\na,2\n", "-p skip=20");
    // The second preamble would pass for a record.
    assertRefused("year,2024\nname,amount\na,1\nstore,17\nname,amount\nb,2\n", ":5:");
  }

  @Test
  void readsPastRemarkButNotPastShiftedCellOrUnit() throws Exception {
    assertRefused("name amount\na 1\nRoom 2 5\n", ":3:", "3 cells");
    byNames();
    assertThat(table.read("name amount sun\na 1 4.0# Provisional\nb 2 --- moved in 1990\n"))
        .containsExactly("a=1", "b=2");
    assertRefused("name amount\na 1\nRoom 2 5\n", ":3:", "3 cells");
    assertRefused("name amount\na 1\nb 2 million\n", ":3:", "3 cells");
    assertRefused("name amount grade\na 1 A\nRoom 2 5 B\n", ":3:", "4 cells");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 7, 1000})
  void setsAsideWholeRecordOfInvalidByte(int splitBytes) throws Exception {
    table.setsAside = true;
    table.splitBytes = splitBytes;
    String text =
        "n,v,é\na,1,q\nx,1,\"é\nx,9,y\nz\"\nx,2,\"\né,9\nx,9,y\"\nx,3,\"\nx,9,y\né\"\né,4,q\nb,2,q";
    assertThat(table.read(text.getBytes(ISO_8859_1))).containsExactly("a=1", "b=2");
    assertThat(table.rejected)
        .allMatch(bad -> bad.reason().contains("--encoding"))
        .extracting(BadRecord::line)
        .containsExactlyInAnyOrder(1L, 3L, 6L, 9L, 12L);
  }

  @Test
  void readsLongFirstRow() throws Exception {
    String name = "温".repeat(3 << 20);
    assertThat(table.read("k,v\n" + name + ",1\n").equals(List.of(name + "=1"))).isTrue();
    table.records.clear();
    String lines = "line\n".repeat(3000) + "end";
    assertThat(table.read("k,v\n\"" + lines + "\",1\n")).containsExactly(lines + "=1");
  }

  private void byNames() {
    table.nameColumn = "name";
    table.numberColumn = "amount";
  }

  private void assertRefused(String text, String... parts) {
    assertThatThrownBy(() -> table.read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(parts);
  }
}
