package io.mrspec.jobs.wordcount;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.input.Emitter;
import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.record.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class WordsTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "Zb",
          "@[",
          "x".repeat(70),
          "É",
          "温",
          "😀",
          "\u00A9",
          "\u2019",
          "\u3001",
          "\0",
          "\u001F",
          " ",
          " ",
          "\t",
          "\n",
          "\r\n",
          "\u000B",
          "\u0085",
          "\u00A0",
          "\u1680",
          "\u200A",
          "\u2028",
          "\u3000");

  @Property(seed = "1", tries = 1500)
  void splitsAsARegularExpressionDoes(@ForAll long seed, @ForAll boolean lowercase)
      throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    String text = text(random, random.nextInt(40) == 0 ? 20_000 : 150);

    assertThat(runs(new SpacedWords(), lowercase, 0, text, random.nextInt(9)))
        .isEqualTo(
            Pattern.compile("\\P{IsWhite_Space}+")
                .matcher(text)
                .results()
                .map(word -> lowercase ? word.group().toLowerCase(Locale.ROOT) : word.group())
                .toList());
  }

  @Property(seed = "3", tries = 600)
  void aPatternOfClassesFindsWhatItsMatcherDoes(@ForAll long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> classes =
        List.of("\\w", "\\p{L}", "[A-Z]", "[a-z温]", "[^x\\s]", "\\s", "\\S", "@", "x", "[\\[😀]");
    String first = random.nextBoolean() ? "" : classes.get(random.nextInt(classes.size()));
    Pattern pattern =
        Pattern.compile(
            first
                + classes.get(random.nextInt(classes.size()))
                + List.of("+", "*", "{0,}", "{3,}").get(random.nextInt(4)));
    ClassPattern fast = ClassPattern.of(pattern).orElseThrow();
    String text = text(random, random.nextInt(20) == 0 ? 5000 : 150);

    assertThat(runs(fast, false, fast.shortest(), text, random.nextInt(9)))
        .isEqualTo(
            text.lines()
                .flatMap(line -> pattern.matcher(line).results())
                .map(match -> match.group())
                .filter(word -> !word.isEmpty())
                .toList());
  }

  @Test
  void leavesOtherPatternsToTheMatcher() {
    assertThat(
            Stream.of(
                "\\w+?",
                "\\w++",
                "abc+",
                "\\w+x",
                "a|b+",
                "(?i)a+",
                ".+",
                "\\w{2,3}",
                "\\b+",
                "[a][b][c]+",
                "[a[b]]+",
                "[^]a]+"))
        .allMatch(pattern -> ClassPattern.of(Pattern.compile(pattern)).isEmpty());
  }

  private static List<String> runs(
      WordRuns.Classes classes, boolean lowercase, int shortest, String text, int from)
      throws Exception {
    Bytes block = new Bytes().append("x".repeat(from)).append(text);
    int to = block.length();
    block.append("y\u3000 ".repeat(TextInput.PADDING));
    List<String> found = new ArrayList<>();
    Emitter<Text, LongWritable> out =
        new ObjectEmitter<>((word, one) -> found.add(word.toString()), LongWritable.class);
    new WordRuns(classes).find(block.array(), from, to, new WordSink(out, lowercase, shortest));
    return found;
  }

  @Property(seed = "2", tries = 3000)
  void comparatorsAgreeWithTheOrderOfTheWords(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String shared = text(random, 4);
    Text a = new Text(shared + text(random, 3));
    Text b = new Text(shared + text(random, 3));
    Comparator<Text> byLength =
        Comparator.<Text>comparingLong(word -> word.toString().codePoints().count())
            .thenComparingInt(word -> word.toString().codePoints().sum())
            .thenComparing(Comparator.naturalOrder());
    Comparator<Text> byInitial =
        Comparator.comparingInt(word -> word.toString().codePoints().findFirst().orElse(-1));

    assertThat(Integer.signum(new ReversedOrder().compare(a, b)))
        .isEqualTo(Integer.signum(b.compareTo(a)));
    assertThat(Integer.signum(new LengthOrder().compare(a, b)))
        .isEqualTo(Integer.signum(byLength.compare(a, b)));
    assertThat(Integer.signum(new InitialGrouping().compare(a, b)))
        .isEqualTo(Integer.signum(byInitial.compare(a, b)));
  }

  @Test
  void filesWordsByTheirFirstLetter() {
    LetterPartitioner<Object> partitioner = new LetterPartitioner<>();
    assertThat(
            Stream.of("A", "f", "G", "n", "o", "T", "u", "@", "`", "1", "é", "")
                .map(word -> partitioner.getPartition(new Text(word), 1, 4)))
        .containsExactly(0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3);
  }

  private static String text(SplittableRandom random, int most) {
    return random
        .ints(random.nextInt(most), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
