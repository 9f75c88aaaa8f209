package io.mrspec.launcher.usercode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

final class TextCallsTest {
  private static final int[] BYTES = {
    0, 'a', 0x7F, 0x80, 0x8F, 0x90, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5, 0xFF
  };

  private final SplittableRandom random = new SplittableRandom(1);

  /** Tells all that can be seen of each call. */
  public static final class Caller implements BiFunction<Text, String, List<Object>> {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public List<Object> apply(Text text, String value) {
      String before = text.toString();
      byte[] array = text.getBytes();
      text.set(value);
      Text made = new Text(value);
      return List.of(
          before,
          text,
          made,
          text.getTextLength(),
          text.getBytes() == array,
          new Text(text.getBytes()),
          new Text(made.getBytes()));
    }
  }

  @Test
  void aChangedClassSeesWhatItWouldHave() throws Exception {
    var changed = changedCaller();
    for (int round = 0; round < 30_000; round++) {
      byte[] bytes = new byte[random.nextInt(8)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) BYTES[random.nextInt(BYTES.length)];
      }
      StringBuilder value = new StringBuilder();
      random.ints(random.nextInt(40), 0, 0x81).forEach(value::appendCodePoint);
      value.append(List.of("", "", "é", "\uD83D").get(round % 4));
      assertThat(changed.apply(new Text(bytes), value.toString()))
          .isEqualTo(new Caller().apply(new Text(bytes), value.toString()));
    }
  }

  @Test
  void aSubclassKeepsItsMethodsAndANullItsName() throws Exception {
    var changed = changedCaller();
    Text own =
        new Text() {
          @Override
          public String toString() {
            return "own";
          }

          @Override
          public void set(String value) {
            super.set(value + "!");
          }
        };
    assertThat(changed.apply(own, "a")).startsWith("own", new Text("a!"));
    assertThatThrownBy(() -> changed.apply(null, "a")).hasMessageContaining("\"text\" is null");
  }

  @SuppressWarnings("unchecked")
  private static BiFunction<Text, String, List<Object>> changedCaller() throws Exception {
    try (InputStream in = Caller.class.getResourceAsStream("TextCallsTest$Caller.class")) {
      byte[] file = TextCalls.redirect(in.readAllBytes()).orElseThrow();
      Class<?> type =
          new ClassLoader(Caller.class.getClassLoader()) {
            Class<?> define() {
              return defineClass(null, file, 0, file.length);
            }
          }.define();
      return (BiFunction<Text, String, List<Object>>) type.getConstructor().newInstance();
    }
  }
}
