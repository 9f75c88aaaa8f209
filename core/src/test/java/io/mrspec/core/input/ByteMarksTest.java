package io.mrspec.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.input.ByteMarks.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the loops over words to loops over bytes. */
class ByteMarksTest {
  private static final byte[] TELLING = {
    '\n',
    '\r',
    '"',
    ' ',
    '\t',
    8,
    14,
    0,
    (byte) 0x8A,
    (byte) 0x8D,
    (byte) 0xA2,
    (byte) 0xC2,
    (byte) 0xE3
  };

  @Property(seed = "1", tries = 300)
  void marksTheBytesOfAKind(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes = bytes(random, 6000);
    int to = bytes.length - TextInput.PADDING;
    int from = random.nextInt(to + 1);
    ByteMarks marks = new ByteMarks();
    int chunks = marks.load(bytes, from, to);
    long[] bits = new long[ByteMarks.CHUNKS];

    assertThat(chunks == ByteMarks.CHUNKS || from + chunks * Long.SIZE > to).isTrue();
    for (Kind kind :
        List.of(
            Kind.LINE_END,
            Kind.ASCII_SPACE,
            Kind.WIDE_SPACE_LEAD,
            Kind.of(0),
            Kind.of(0x7F),
            new Kind(0xC0, 0xFF, 0x80))) {
      marks.mark(kind, bits);
      int[] listed = new int[(chunks + 2) * Long.SIZE];
      int count = 0;
      for (int chunk = 0; chunk < chunks; chunk++) {
        count = ByteMarks.list(bits[chunk], from + chunk * Long.SIZE, listed, count);
      }
      assertThat(Arrays.copyOf(listed, count))
          .isEqualTo(
              IntStream.range(from, from + chunks * Long.SIZE)
                  .filter(at -> holds(kind, bytes[at] & 0xFF))
                  .toArray());
    }
  }

  @Property(seed = "2", tries = 200)
  void surveysABlock(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    BlockSurvey survey = new BlockSurvey();
    for (int block = 0; block < 2; block++) {
      byte[] bytes = bytes(random, random.nextInt(8) == 0 ? 400_000 : 5000);
      int to = bytes.length - TextInput.PADDING;
      String text = new String(bytes, 0, to, StandardCharsets.ISO_8859_1);

      survey.take(bytes, to);

      assertThat(survey.lineEnds()).isEqualTo((text + ".").lines().count() - 1);
      assertThat(survey.content())
          .isEqualTo(
              new TextInput.Content(
                  text.chars().allMatch(each -> each < 0x80), !text.contains("\"")));
    }
  }

  private static boolean holds(Kind kind, int value) {
    return (value >= kind.first() && value <= kind.last()) || value == kind.other();
  }

  /** Line feeds alone, or letters with a few or many other bytes among them; then padding. */
  private static byte[] bytes(SplittableRandom random, int most) {
    byte[] bytes = new byte[random.nextInt(most) + TextInput.PADDING];
    int rarity = 1 << random.nextInt(14);
    byte usual = (byte) (random.nextInt(4) == 0 ? '\n' : 'a');
    for (int at = 0; at < bytes.length; at++) {
      byte other =
          random.nextBoolean() ? TELLING[random.nextInt(TELLING.length)] : (byte) random.nextInt();
      bytes[at] = random.nextInt(rarity) == 0 ? other : usual;
    }
    return bytes;
  }
}
