package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.core.record.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class Utf8Test {
  private static final int[] EDGES = {
    0, 'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED,
    0xEF, 0xF0, 0xF4, 0xF5, 0xFF
  };

  @Property(seed = "1", tries = 20_000)
  void findsWhatTheJdksDecoderFinds(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Bytes text = new Bytes();
    for (int piece = random.nextInt(6); piece >= 0; piece--) {
      text.append(List.of("x", "é", "温", "😀").get(random.nextInt(4)).repeat(random.nextInt(40)));
      for (int odd = random.nextInt(-6, 5); odd > 0; odd--) {
        text.append(EDGES[random.nextInt(EDGES.length)]);
      }
    }
    byte[] bytes = text.toArray();
    ByteBuffer decoded = ByteBuffer.wrap(bytes);
    UTF_8.newDecoder().decode(decoded, CharBuffer.allocate(bytes.length), true);
    assertThat(Utf8.firstInvalidOrMark(bytes, 0, bytes.length)).isEqualTo(decoded.position());
  }

  @Test
  void knowsUnicodesWhiteSpace() {
    Matcher whiteSpace = Pattern.compile("\\p{IsWhite_Space}").matcher("");
    for (int codePoint = 0; codePoint < 0x11000; codePoint++) {
      String character = Character.toString(codePoint);
      byte[] bytes = character.getBytes(UTF_8);
      assertThat(WhiteSpace.lengthAt(bytes, 0))
          .isEqualTo(whiteSpace.reset(character).matches() ? bytes.length : 0);
    }
  }
}
