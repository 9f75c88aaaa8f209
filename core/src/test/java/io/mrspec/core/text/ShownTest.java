package io.mrspec.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShownTest {
  private static final String ODD = "é\t\033[2J\u009B\177\u202E\r\n";

  @Test
  void replacesWhatATerminalWouldObey() {
    assertThat(Shown.text(ODD)).isEqualTo("é\t�[2J����\n");
    assertThat(Shown.line(ODD)).isEqualTo("é\t�[2J�����");
  }

  @Test
  void escapesAsJsonDoes() {
    assertThat(Shown.escaped(ODD)).isEqualTo("é\\t\\u001B[2J\\u009B\\u007F\\u202E\\r\\n");
  }

  @Test
  void cutsBetweenCharacters() {
    assertThat(Shown.start("😀😀", 2)).isEqualTo("😀😀");
    assertThat(Shown.start("😀😀😀", 2)).isEqualTo("😀😀...");
  }
}
