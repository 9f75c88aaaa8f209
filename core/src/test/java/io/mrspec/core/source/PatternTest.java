package io.mrspec.core.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PatternTest {
  private static final String QUOTED = "\"((?:[^\"\\\\]|\\\\.)*)\"";
  private static final Pattern LOG =
      Pattern.compile(
          "([^ ]+) [^ ]+ ([^\\[]+) \\[[^]]*] "
              + QUOTED
              + " [^ ]+ [^ ]+(?: "
              + QUOTED
              + " "
              + QUOTED
              + "(?: .*)?| (?!\").*)?");
  private static final Pattern REQUEST = Pattern.compile("([A-Z][A-Z-]*) (.*?)(?: HTTP/[^ ]*)?|.*");

  @TempDir Path folder;

  @Test
  void readsCommonAndCombinedLogs() throws Exception {
    Input input =
        log(
            """
            192.0.2.1 - - [31/Jan/2026:23:30:00 -0100] "GET /a?x=1 HTTP/1.1" 200 10 "-" "a \\"b\\"" "more"
            ::1 - ann lee [01/Feb/2026:10:00:00 +0000] "POST /b c HTTP/2.0" 304 -

            host - - [01/Feb/2026:10:00:00 +0000] "\\x16\\x03" 400 0 "http://r/" "-"
            host - - [01/Feb/2026:10:00:00 +0000] "GET /cut HTTP/1.1" 200 0 "-" "Mozi
            host - - [01/Foo/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 0
            """);
    assertThat(input.columns())
        .isEqualTo(
            "ip (text), user (text), time (timestamp), method (text), url (text), status (number), bytes (number), referrer (text), agent (text)");
    assertThat(input.rows())
        .containsExactly(
            "192.0.2.1|∅|2026-02-01T00:30|GET|/a?x=1|200|10|∅|a \\\"b\\\"",
            "::1|ann lee|2026-02-01T10:00|POST|/b c|304|∅|∅|∅",
            "host|∅|2026-02-01T10:00|∅|∅|400|0|http://r/|∅");
    assertThat(input.rejected).hasSize(2);
    assertThat(input.rejected.get(0))
        .startsWith("a.log:5: the line is not one of a common or combined access log");
    assertThat(input.rejected.get(1)).startsWith("a.log:6: time '01/Foo/2026");
  }

  @Test
  void splitsDamagedLogLinesAsARegularExpressionDoes() throws Exception {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int count = 0; count < 3000; count++) {
      StringBuilder line =
          new StringBuilder(
              "1.2 - u [t] \"GET /é HTTP/1\" 2 3" + (count % 3 == 0 ? "" : " \"r\" \"a b\""));
      int at = random.nextInt(line.length());
      line.replace(
          at,
          at + random.nextInt(3),
          List.of("", " ", "\"", "\\", "[", "]", "-", "x").get(random.nextInt(8)));
      lines.add(line.toString());
      Matcher match = LOG.matcher(line);
      Matcher request = REQUEST.matcher(match.matches() ? match.group(3) : "");
      if (match.matches() && request.matches()) {
        expected.add(
            Stream.of(
                    match.group(1),
                    match.group(2),
                    request.group(1),
                    request.group(2),
                    match.group(4),
                    match.group(5))
                .map(cell -> cell == null || cell.isEmpty() || cell.equals("-") ? "∅" : cell)
                .collect(Collectors.joining("|")));
      }
    }
    Input input = log(String.join("\n", lines));
    input.splitBytes = 9001;
    assertThat(input.rows("ip", "user", "method", "url", "referrer", "agent"))
        .containsExactlyElementsOf(expected);
    assertThat(input.rejected).hasSize(lines.size() - expected.size()).hasSizeGreaterThan(500);
  }

  @Test
  void makesColumnsOfNamedGroups() throws Exception {
    Input input =
        log("started\né😀 WARN took 12ms\nINFO took 3ms, twice\n \nbroken\n")
            .with("skip", "1")
            .with("pattern", "[(?<x>]?(?P<log_level>[A-Z]+) took (?<ms>\\d+)ms(?:, (?<note>.*))?");
    input.splitBytes = 5;
    assertThat(input.columns()).isEqualTo("log_level (text), ms (number), note (text)");
    assertThat(input.rows()).containsExactly("WARN|12|∅", "INFO|3|twice");
    assertThat(input.rejected).containsExactly("a.log:5: the line does not match the pattern");
    assertThat(log("'a' b\n").with("pattern", "(?<the_mark>')(?<v>.*)\\k<the_mark>").rows("v"))
        .containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({
    "(?<a>, no regular expression",
    "\\d+, a named group",
    "(?<a>.)(?<A>.), two groups of one name",
    "(?<a>y), a.log:1: the line does not match"
  })
  void refusesAPatternThatGivesNoRows(String pattern, String message) {
    assertThatThrownBy(() -> log("x\n").with("pattern", pattern).survey())
        .hasMessageContaining(message);
  }

  @Test
  void rejectsALineThatIsTooLongForThePattern() throws Exception {
    Input input = log("ab\n" + "ab".repeat(200_000)).with("pattern", "(?<v>(?:a|bc?)*)");
    assertThat(input.rows()).containsExactly("ab");
    assertThat(input.rejected).singleElement().asString().contains("possessive");
  }

  private Input log(String text) throws IOException {
    return new Input(folder).file("a.log", text).with("pattern", "access-log");
  }
}
