package io.mrspec.core.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.Column;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class RegexTest {
  private static final List<String> PIECES =
      List.of(
          "a", "a", "b", "B", "1", " ", "-", ".", "\\.", "\\d", "\\W", "\\s", "\\b", "[ab]",
          "[^a-c]", "[\\d-]", "[^\\W1]", "[a&&b]", "(", "(", "(?:", ")", ")", ")?", "|", "*", "+",
          "?", "*?", "{2}", "{0,2}", "^", "$");

  @Test
  void thePlainSearchFindsWhatRe2Finds() {
    Random random = new Random(1);
    int plain = 0;
    for (int tries = 0; tries < 2500 * Integer.getInteger("seeds", 8); tries++) {
      String pattern =
          String.join(
              "", random.ints(random.nextInt(8), 0, PIECES.size()).mapToObj(PIECES::get).toList());
      boolean ignoresCase = random.nextBoolean();
      if (PlainRegex.of(pattern, ignoresCase).isPresent()) {
        plain++;
        for (int text = 0; text < 5; text++) {
          compare(
              pattern,
              ignoresCase,
              String.join(
                  "",
                  random
                      .ints(random.nextInt(7), 0, 9)
                      .mapToObj(at -> "aabB1 -.\n".substring(at, at + 1))
                      .toList()));
        }
      }
    }
    assertThat(plain).isGreaterThan(3000);
  }

  private static void compare(String pattern, boolean ignoresCase, String text) {
    Regex plain = new Regex(pattern, ignoresCase, false);
    // Only RE2 takes a pattern with flags in it.
    Regex general = new Regex("(?-s)" + pattern, ignoresCase, false);
    assertThat(matches(plain, text))
        .as("%s in '%s'", pattern, text)
        .isEqualTo(matches(general, text));
  }

  private static String matches(Regex regex, String text) {
    Bytes found = new Bytes();
    regex.reset(new Bytes().append(text));
    for (int from = 0; from <= text.length() && regex.find(from); from++) {
      found.appendDecimal(regex.start());
      for (int group = 0; group <= regex.groups(); group++) {
        regex.appendGroup(group, found.append('|'));
      }
    }
    return found.toString();
  }

  @Test
  void aGroupEndsOnlyWhereTheTextDoes() {
    assertThat(
            TestRows.of(Column.text("s"), "é123", "é12")
                .printed("regexp_extract(s, '(\\d\\d$|\\d)', 1)"))
        .containsExactly("1", "12");
  }

  @Test
  void patternsThatBacktrackWithoutEndStillFinish() {
    TestRows rows = TestRows.of(Column.text("s"), "a".repeat(20_000), "a".repeat(20_000) + "b");
    assertThat(rows.printed("regexp_matches(s, 'a*a*a*a*a*a*b')")).containsExactly("false", "true");
    assertThat(rows.printed("regexp_matches(s, '^(a|aa)+$')")).containsExactly("true", "false");
    assertThat(rows.printed("s like '%a%a%a%a%a%a%b'")).containsExactly("false", "true");
  }

  @Test
  void aPatternMayDifferFromRowToRow() {
    assertThat(
            TestRows.of(Column.text("p"), "b+", "(", "", "b+")
                .printed("regexp_replace('abbc', p, '<\\0>')"))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("a<bb>c"),
            second -> assertThat(second).contains("failed", "RE2"),
            third -> assertThat(third).isEqualTo("<>abbc"),
            fourth -> assertThat(fourth).isEqualTo("a<bb>c"));
  }
}
