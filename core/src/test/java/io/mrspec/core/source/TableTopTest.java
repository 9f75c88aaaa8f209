package io.mrspec.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.input.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TableTopTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,v\na,1\nb,2\n",
        "\ufeffk;v\r\na;1\r\nb;2\r\n;\r\n",
        "sep=;\r\nk;v\r\na;1\r\nb;2",
        "k\tv\ra\t1\rb\t2\r\u001a",
        "k | v\na | 1\nb | 2\n",
        "k | v\n--|--\na | 1\nb | 2\n",
        "k   v\na   1\n b  2 \n",
        "# k v\na 1\nb 2\n",
        "# k,v\na,1\nb,2\n",
        "\"k\",\"v\"\n\"a\",\"1\"\n\"\",\"\"\n\"b\",\"2\"\n",
        "\"k\", \"v\"\n\"a\", \"1\"\n\"b\", \"2\"\n",
        "k,v,\na,1,\nb,2,\n",
        "k,v\na,1,,\nb,2,,\n",
        "k,v\n\na,1\n\nb,2\n",
        "Sales 2026\nk,v\na,1\nb,2\n",
        "Sales 2026\nk v\na 1\nb 2\n",
        "Sales 2026\nk\tv\na\t1\nb\t2\n",
        "Sales;\n;\nk;v\na;1\nb;2\n",
        "Sales, 2026\nk,v\na,1\nb,2\n",
        "Sales, north, 2026\nk,v\na,1\nb,2\n",
        "One\nTwo\nThree\nk,v\na,1\nb,2\n",
        "Made:,2026-01-31\nBy:,ann\nk,v\na,1\nb,2\n",
        "Report,north\n\nk,v\na,1\nb,2\n",
        "k,v\n,-\na,1\nb,2\n",
        "k,v\n,EUR\na,1\nb,2\n",
        "k,v\na,1\nK,V\nb,2\n",
        "k,v\na,1\n\nk,v\nb,2\n",
        "Sales;\nk;v\na;1\n\ufeffSales;\nk;v\nb;2\n",
      })
  void readsOneTableHoweverItWasSaved(String text) throws Exception {
    for (long split : new long[] {1000, 7}) {
      Input input = table(text);
      input.splitBytes = split;
      assertThat(input.columns()).isEqualTo("k (text), v (number)");
      assertThat(input.rows()).containsExactly("a|1", "b|2");
      assertThat(input.rows("k")).containsExactly("a", "b");
      assertThat(input.rows("v")).containsExactly("1", "2");
      assertThat(input.rows("none")).hasSize(2);
      assertThat(input.rejected).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          name/Ann Lee/Bob Ray               > name (text)                       > Ann Lee/Bob Ray
          full name/Ann Lee/Bob Ray          > full name (text)                  > Ann Lee/Bob Ray
          name/Doe, Jane/Roe, Rick           > name (text)                       > Doe, Jane/Roe, Rick
          name/Ann/Bob/Doe,J                 > name (text)                       > Ann/Bob/Doe,J
          product/iPhone 15/Pixel 9          > product (text)                    > iPhone 15/Pixel 9
          v/1,50/2,5                         > v (number)                        > 1.5/2.5
          v/1/""/2                           > v (number)                        > 1/∅/2
          Made at/2026-01-31 08:00           > Made at (timestamp)               > 2026-01-31T08:00
          a,b/"",/x,y                        > a (text), b (text)                > ∅|∅/x|y
          ,name/0,ann/1,bob                  > column0 (number), name (text)     > 0|ann/1|bob
          a,A,a_1/x,y,z                      > a (text), A_2 (text), a_1 (text)  > x|y|z
          user,tags/ann,a;b/bob,c;d          > user (text), tags (text)          > ann|a;b/bob|c;d
          City;Price, net/Rome;1,5/Oslo;2,25 > City (text), Price, net (number)  > Rome|1.5/Oslo|2.25
          Staff//name,city/ann,Rome/bob,Oslo > name (text), city (text)          > ann|Rome/bob|Oslo
          name,city//ann,Rome/bob,Oslo       > name (text), city (text)          > ann|Rome/bob|Oslo
          a,b/" x ", y                       > a (text), b (text)                > ' x |y'
          word/apple/Word/word/"word"        > word (text)                       > apple/Word/word
          k,v/a,b/"k",v/"k","v"              > k (text), v (text)                > a|b/k|v
          "#id",b/#x,1 2/y,z                 > #id (text), b (text)              > #x|1 2/y|z
          "a, b",v/x,few/y,1/z,many/u,2/w,w  > a, b (text), v (text)             > x|few/y|1/z|many/u|2/w|w
          "full name"/Room 12/Room 13        > full name (text)                  > Room 12/Room 13
          "a|b|c",d/x|y|z,e/x|y|w,f          > a|b|c (text), d (text)            > x|y|z|e/x|y|w|f
          sex,n/m,/f,2                       > sex (text), n (number)            > m|∅/f|2
          """)
  void findsColumnsThatNoJobNames(String lines, String columns, String rows) throws Exception {
    Input input = table(lines.replace('/', '\n'));
    assertThat(input.columns()).isEqualTo(columns);
    assertThat(String.join("/", input.rows())).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,1\nb,2\n",
        "a 1\nb 2\n",
        "a,,x\nb,2,y\nc,3,z\n",
        "1\n2\n",
        "a,1\n",
        "007,x\n008,y\n",
        "land,2019\nx,5\n"
      })
  void refusesAFirstRowThatMayBeARecord(String text) throws Exception {
    assertThatThrownBy(() -> table(text).survey())
        .hasMessageContainingAll("t.csv:1:", "-p header=a,b,c", "-p header=first");
    assertThat(table(text).with("header", "first").rows()).hasSize((int) text.lines().count() - 1);
  }

  @Test
  void takesARowOfNumbersForTheHeaderIfTheJobNamesOneOfItsCells() throws Exception {
    assertThat(table("land,2019\nx,5\n").rows("land", "2019")).containsExactly("x|5");
  }

  @Test
  void namesTheColumnsOfFilesWithNoHeader() throws Exception {
    Input input =
        table("New York;-1,5\nÅre;3\n")
            .file("u.csv", "city,temp\nRome,7\n")
            .file("v.txt", "Oslo 2\n");
    assertThat(input.with("header", "city, temp").rows())
        .containsExactly("New York|-1.5", "Åre|3", "Rome|7", "Oslo|2");
    assertThatThrownBy(() -> table("a,1,2\n").with("header", "k,v").survey())
        .hasMessageContaining("names 2 columns, but the line has 3 cells");
    assertThatThrownBy(() -> table("a 1,5\nb 2,5\n").with("header", "k,v").survey())
        .hasMessageContaining("-p separator=");
  }

  @Test
  void keepsAWordThatIsTheGivenNameOfItsColumn() throws Exception {
    assertThat(table("apple\nword\nWord\n").with("header", "word").rows())
        .containsExactly("apple", "word", "Word");
    assertThat(table("word\napple\n").with("header", "word").rows()).containsExactly("apple");
  }

  @Test
  void refusesWhatMayBeATitleOrTheHeaderOfLists() throws Exception {
    String text = "tags\na;b\nc;d\n";
    assertThatThrownBy(() -> table(text).survey())
        .hasMessageContainingAll("t.csv:1:", "-p skip=1", "-p separator=tab");
    assertThat(table(text).rows("tags")).containsExactly("a;b", "c;d");
    assertThat(table(text).rows("b")).containsExactly("d");
    assertThat(table(text).with("skip", "1").rows()).containsExactly("c|d");
    assertThat(table(text).with("separator", "tab").rows()).containsExactly("a;b", "c;d");
  }

  @Test
  void findsANamedHeaderUnderALongPreamble() throws Exception {
    String preamble =
        IntStream.range(0, 90)
            .mapToObj(n -> "# setting " + n + ", of many\n")
            .collect(Collectors.joining());
    assertThat(table(preamble + "k;v;w\na;1;2\n").rows("k", "w")).containsExactly("a|2");
    assertThat(table("x\ny\nk,v\na,1\n").with("skip", "3").rows("v")).containsExactly("1");
  }

  @Test
  void losesNoRecordToALaterRowOfWords() throws Exception {
    Input input = table("k,v\na,1\n\nn,unknown\nc,3\nd,4\n");
    assertThat(input.rows("n")).hasSize(4);
    assertThat(input.rows()).containsExactly("a|1", "c|3", "d|4");
    assertThat(input.rejected)
        .singleElement()
        .asString()
        .startsWith("t.csv:4: v 'unknown' in column 2 is not a number");
  }

  @Test
  void rejectsRowsOfAnotherWidthAndHeadersInAnotherOrder() throws Exception {
    Input input = table("k,v,w\na,x,p\nb,y,q,r\nc,z\nv,k,w\nd,x,s\ne,x,s\n(5 rows)\n");
    assertThat(input.rows("k")).containsExactly("a", "c", "d", "e");
    assertThat(input.rejected).hasSize(3);
    assertThat(input.rejected.get(0)).startsWith("t.csv:3: the line has 4 cells");
    assertThat(input.rejected.get(1))
        .startsWith("t.csv:5: the header recurs with its columns in another order");
    assertThat(input.rejected.get(2)).startsWith("t.csv:8: the line has 1 cell");
    assertThat(input.rows("w")).containsExactly("p", "s", "s");
  }

  @Test
  void rejectsARowOfTotalsUnlessAllColumnsPass() throws Exception {
    Input input = table("k;v\na;1,5\nb;2\nTotal:;3,5\n;\n");
    assertThat(input.rows("v")).containsExactly("1.5", "2");
    assertThat(input.rejected)
        .singleElement()
        .asString()
        .startsWith("t.csv:4: this last row is the total");
    assertThat(input.rows()).hasSize(3);
    assertThat(table("k,v\na,1\nb,2\nTotal,4\n").rows("v")).hasSize(3);
  }

  @Test
  void skipsAHeaderThatRecursThoughItReadsAsNumbers() throws Exception {
    assertThat(table("land,2019\nx,5\nland,2019\ny,6\n").rows("2019")).containsExactly("5", "6");
    assertThat(table("k,NA\nx,5\nk,NA\ny,6\n").rows("NA")).containsExactly("5", "6");
  }

  @Test
  void takesWhiteSpaceInQuotesForARow() throws Exception {
    assertThat(table("a,b\nx,y\n,\" \"\n").rows()).containsExactly("x|y", "∅| ");
  }

  @Test
  void keepsAHeaderThatIsNarrowerThanEveryRow() throws Exception {
    Input input = table("k,v\na,1,5\nb,2,5\n");
    assertThat(input.rows()).isEmpty();
    assertThat(input.rejected).hasSize(2);
  }

  @Test
  void readsFilesWithTheirColumnsInOtherOrders() throws Exception {
    Input input =
        table("k,v\na,1\n").file("u.csv", "V;K\n2;b\n").file("v.csv", "k,v\n").file("w.csv", "");
    assertThat(input.rows()).containsExactly("a|1", "b|2");
    assertThat(input.notes).isEmpty();
  }

  @Test
  void refusesAFileThatLacksAColumnUnlessTypesNamesIt() throws Exception {
    Input input = table("k,v\na,1\n").file("u.csv", "k,w\nb,2\n");
    assertThat(input.rows("k")).containsExactly("a", "b");
    assertThatThrownBy(() -> input.rows("v"))
        .hasMessageContaining("u.csv:1: the header has no column 'v'");
    assertThat(input.with("types", "v: number").rows("v")).containsExactly("1", "∅");
  }

  @Test
  void refusesALaterFileWithNoHeader() throws Exception {
    assertThatThrownBy(() -> table("k,v\na,x\n").file("u.csv", "b,y\nc,z\n").survey())
        .hasMessageContainingAll("u.csv:1:", "-p header=");
  }

  @Test
  void refusesTooManyColumns() throws Exception {
    String header =
        IntStream.range(0, 20_000).mapToObj(n -> "c" + n).collect(Collectors.joining(","));
    assertThat(table(header + "\n" + "1,".repeat(19_999) + "2\n").rows("c19999"))
        .containsExactly("2");
    assertThatThrownBy(() -> table(header + ",x\n").survey())
        .hasMessageContaining("limit of 20,000 columns");
  }

  @Test
  void namesTheEncodingForAHeaderOfInvalidBytes() throws Exception {
    Input input = new Input(folder).file("t.csv", "Straße,n\nKöln,1\n".getBytes("windows-1252"));
    assertThatThrownBy(input::survey).hasMessageContaining("--encoding");
    input.conf.set(TextFile.ENCODING, "windows-1252");
    assertThat(input.rows("straße")).containsExactly("Köln");
  }

  private Input table(String text) throws IOException {
    return new Input(folder).file("t.csv", text);
  }
}
