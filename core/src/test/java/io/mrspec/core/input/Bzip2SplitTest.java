package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Bzip2SplitTest {
  private final Configuration conf = new Configuration();
  private final Random random = new Random(5);
  @TempDir File folder;

  @Test
  void splitsOfJoinedStreamsTileTheTextWhereverLinesEnd() throws IOException {
    for (int round = 0; round < 40; round++) {
      String[] streams = new String[1 + random.nextInt(8)];
      Arrays.setAll(streams, unused -> text(random.nextInt(6), "aab\r\n"));
      TextFile file = file(packed(streams));

      assertThat(inSplits(file, 10 + random.nextInt(60))).isEqualTo(String.join("", streams));
    }
  }

  @Test
  void blocksThatStartAtAnyBitAreSharedAmongTheSplits() throws IOException {
    String text = text(750_000, "abcdefghijklmnopqrstuvwxyz \n");
    TextFile file = file(packed(text));
    long half = file.length() / 2;

    assertThat(inSplits(file, 70_000)).isEqualTo(text);
    assertThat(read(file, 0, half).length()).isBetween(300_000, 500_000);
    assertThat(file.linesBefore(half)).isEqualTo(read(file, 0, half).lines().count());
  }

  @Test
  void noDamageIsPassedOver() throws IOException {
    String[] streams = {"one\ntwo\n", "three\nfour\n", "five\n"};
    byte[] whole = packed(streams);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      try {
        // Some bits mean nothing.
        assertThat(inSplits(file(damaged), 40)).isEqualTo(String.join("", streams));
      } catch (WholeFileNeededException | BadInputException noticed) {
        assertThat(noticed).hasMessageContaining("in.bz2");
      }
    }
    TextFile cut = file(Arrays.copyOf(whole, whole.length - 3));
    assertThatThrownBy(() -> inSplits(cut, 40)).isInstanceOf(WholeFileNeededException.class);
  }

  @Test
  void aWholeFileIsUnpackedOnAllCoresInItsOrder() throws IOException {
    String[] streams = {text(1_450_000, "abcdefgh \n"), "", "a".repeat(12 << 20), "end"};
    byte[] whole = packed(streams);

    assertThat(ahead(whole, new byte[0])).isEqualTo(String.join("", streams));
  }

  @Test
  void afterADoubtfulBlockTheRestIsUnpackedInTurn() throws IOException {
    String text = text(950_000, "ab\n");
    byte[] whole = packed(text);
    byte[] damaged = whole.clone();
    damaged[whole.length - 100] ^= 0x10;

    assertThat(ahead(damaged, whole)).isEqualTo(text);
    assertThatThrownBy(() -> ahead(damaged, damaged)).isInstanceOf(IOException.class);
    byte[] cut = Arrays.copyOf(whole, whole.length / 2);
    assertThatThrownBy(() -> ahead(cut, cut)).isInstanceOf(IOException.class);
  }

  private static String ahead(byte[] stored, byte[] storedAgain) throws IOException {
    try (InputStream text =
        new Bzip2Ahead(
            new ByteArrayInputStream(stored), () -> new ByteArrayInputStream(storedAgain))) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  private static String inSplits(TextFile file, int step) throws IOException {
    StringBuilder text = new StringBuilder();
    for (long start = 0; start < file.length(); start += step) {
      String split = read(file, start, Math.min(start + step, file.length()));
      if (!split.isEmpty() && !text.isEmpty()) {
        assertThat(text.substring(text.length() - 1) + split.charAt(0)).matches("(?s)\n.|\r[^\n]");
      }
      text.append(split);
    }
    return text.toString();
  }

  private static String read(TextFile file, long start, long end) throws IOException {
    StringBuilder text = new StringBuilder();
    try (TextInput input = file.read(start, end, Cut.LINE, InputListener.STRICT)) {
      while (input.next()) {
        text.append(new String(input.bytes(), input.from(), input.to() - input.from(), UTF_8));
      }
    }
    return text.toString();
  }

  private String text(int length, String letters) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, letters.length()).forEach(at -> text.append(letters.charAt(at)));
    return text.toString();
  }

  private static byte[] packed(String... streams) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String text : streams) {
      try (OutputStream out = new BZip2CompressorOutputStream(all, 1)) {
        out.write(text.getBytes(UTF_8));
      }
    }
    return all.toByteArray();
  }

  private TextFile file(byte[] bytes) throws IOException {
    File file = new File(folder, "in.bz2");
    Files.write(file.toPath(), bytes);
    return new TextFile(new Path(file.toURI()), conf);
  }
}
