package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  private static final List<String> ENDS = List.of("\n", "\r\n", "\r");

  @TempDir File folder;

  private final Configuration conf = new Configuration();
  private final List<BadRecord> rejected = new ArrayList<>();
  private final InputListener listener =
      new InputListener() {
        @Override
        public void reject(BadRecord record) {
          rejected.add(record);
        }
      };
  private long lineCount;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "UTF-16"})
  void anySplitsGiveEachLineOnceWithItsNumber(String encoding) throws IOException {
    conf.set(TextFile.ENCODING, encoding);
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 60; trial++) {
      StringBuilder text = new StringBuilder();
      int longest = trial % 10 == 0 ? 90_000 : 4;
      for (int line = random.nextInt(20); line > 0; line--) {
        text.append("a温 ".repeat(random.nextInt(longest))).append(ENDS.get(random.nextInt(3)));
      }
      text.append(random.nextBoolean() ? "last" : "");
      String mark = encoding.equals("UTF-8") && random.nextBoolean() ? "\uFEFF" : "";
      byte[] bytes = (mark + text).getBytes(Charset.forName(encoding));
      List<String> lines = text.toString().lines().toList();

      List<String> read =
          numberedLines(write("in.txt", bytes), bytes.length, 1 + random.nextInt(4 * longest));

      assertThat(read)
          .isEqualTo(
              IntStream.range(0, lines.size())
                  .mapToObj(n -> (n + 1) + ":" + lines.get(n))
                  .toList());
      assertThat(lineCount).isEqualTo(lines.size());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK"})
  void rejectsOnlyTheLineWithInvalidBytes(String encoding) throws IOException {
    conf.set(TextFile.ENCODING, encoding);
    byte[] bytes = "one\r\ntwo\rba\u00FFd\nfour\n\u00D6".getBytes(StandardCharsets.ISO_8859_1);
    for (int size = 1; size <= bytes.length; size++) {
      rejected.clear();
      assertThat(numberedLines(write("in.txt", bytes), bytes.length, size))
          .containsExactly("1:one", "2:two", "4:four");
      assertThat(rejected).extracting(BadRecord::line).containsExactly(3L, 5L);
      assertThat(rejected.get(0).reason()).contains(encoding, "--encoding");
    }
  }

  @Test
  void cutsOneLongLineAtAnyWhiteSpace() throws IOException {
    String line = "温度\u3000".repeat(200_000) + "ab cd ".repeat(200_000);
    byte[] bytes = line.getBytes(UTF_8);
    TextFile file = write("in.txt", bytes);
    List<String> blocks = new ArrayList<>();
    for (long start = 0; start < bytes.length; start += 700_001) {
      try (TextInput input = file.read(start, start + 700_001, Cut.WORD, listener)) {
        while (input.next()) {
          blocks.add(new String(input.bytes(), input.from(), input.to() - input.from(), UTF_8));
        }
        lineCount += input.lineCount();
      }
    }
    assertThat(String.join("", blocks).equals(line)).isTrue();
    assertThat(blocks)
        .hasSizeGreaterThan(8)
        .allMatch(block -> block.endsWith(" ") || block.endsWith("\u3000"));
    assertThat(lineCount).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "GB18030"})
  void dropsTheMarksOfJoinedFilesWhateverTheSplits(String encoding) throws IOException {
    conf.set(TextFile.ENCODING, encoding);
    byte[] bytes =
        "^a\r\n^^温\r^\nb^c\n^".replace('^', '\uFEFF').getBytes(Charset.forName(encoding));
    TextFile file = write("in.txt", bytes);

    for (int size = 1; size <= bytes.length; size++) {
      assertThat(numberedLines(file, bytes.length, size))
          .containsExactly("1:a", "2:温", "3:", "4:b\uFEFFc");
      assertThat(lineCount).isEqualTo(4);
    }
  }

  @Test
  void keepsAMarkInsideALineThatIsCutAtSpaces() throws IOException {
    String line = "a \uFEFF".repeat(300_000);
    byte[] bytes = line.getBytes(UTF_8);
    TextFile file = write("in.txt", bytes);
    StringBuilder read = new StringBuilder();

    for (long start = 0; start < bytes.length; start += 400_000) {
      try (TextInput input = file.read(start, start + 400_000, Cut.WORD, listener)) {
        while (input.next()) {
          read.append(new String(input.bytes(), input.from(), input.to() - input.from(), UTF_8));
        }
      }
    }
    assertThat(read.toString().equals(line)).isTrue();
  }

  @Test
  void failsIfTheFileShrinksBeforeOrWhileItIsRead() throws IOException {
    byte[] bytes = "line\n".repeat(200_000).getBytes(UTF_8);
    TextFile file = write("in.txt", bytes);
    FileSplit whole = new FileSplit(file.path(), 0, bytes.length, null);

    try (TextInput input = new FilePart(file, whole, listener).text(Cut.LINE)) {
      write("in.txt", Arrays.copyOf(bytes, 1000));
      assertThatThrownBy(input::next).hasMessageContaining("in.txt has shrunk");
    }
    assertThatThrownBy(() -> new FilePart(file, whole, listener).text(Cut.LINE))
        .hasMessageContaining("shrunk");
    assertThatThrownBy(() -> file.requireReaches(whole)).hasMessageContaining("shrunk");
  }

  @Test
  void aBadRecordThatIsNumberedLaterNeedsNoEarlierLines() throws IOException {
    List<String> heard = new ArrayList<>();
    InputListener deferring =
        new InputListener() {
          @Override
          public boolean rejectInSplit(BadRecord record, Path file, long splitStart) {
            return heard.add("line " + record.line() + " from " + splitStart);
          }

          @Override
          public void splitEnded(Path file, long start, long end, long lineEnds) {
            heard.add(lineEnds + " lines in " + start + "-" + end);
          }
        };
    TextFile file = write("in.txt", "a\nb\nc\n\377\nd\n".getBytes(StandardCharsets.ISO_8859_1));

    try (TextInput input = file.read(3, 8, Cut.LINE, deferring)) {
      assertThat(input.next()).isTrue();
      Files.delete(new File(folder, "in.txt").toPath());
      assertThat(input.next()).isFalse();
    }
    assertThat(heard).containsExactly("line 2 from 4", "2 lines in 4-8");
  }

  @Test
  void refusesALinePastTheLimit() throws IOException {
    byte[] bytes = new byte[TextInput.MAX_RECORD_BYTES + 3];
    bytes[1] = '\n';
    TextFile file = write("in.txt", bytes);
    assertThatThrownBy(() -> numberedLines(file, bytes.length, bytes.length))
        .hasMessageContaining("in.txt:2")
        .hasMessageContaining("64 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.gz", "in.bz2"})
  void readsJoinedArchivesAndRefusesOnesCutShort(String name) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    for (String text : List.of("a\n", "b\n")) {
      try (OutputStream out =
          name.endsWith("gz")
              ? new GZIPOutputStream(stored)
              : new BZip2CompressorOutputStream(stored)) {
        out.write(text.getBytes(UTF_8));
      }
    }
    byte[] bytes = stored.toByteArray();
    assertThat(numberedLines(write(name, bytes), bytes.length, 7)).containsExactly("1:a", "2:b");
    for (int length = 1; length < bytes.length; length++) {
      TextFile cut = write(name, Arrays.copyOf(bytes, length));
      if (length != bytes.length / 2) {
        // A split that meets damage asks for the whole file, whose reader then refuses it.
        assertThatThrownBy(() -> numberedLines(cut, cut.length(), 1), "cut to %d bytes", length)
            .isInstanceOfAny(BadInputException.class, WholeFileNeededException.class);
        assertThatThrownBy(() -> numberedLines(cut, 1, bytes.length), "cut to %d bytes", length)
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining(name);
      }
    }
  }

  @Test
  void aLargeArchiveIsReadAheadWholeOrRefused() throws IOException {
    List<String> lines = new SplittableRandom(1).longs(500_000).mapToObj(Long::toString).toList();
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(stored)) {
      out.write(String.join("\n", lines).getBytes(UTF_8));
    }
    byte[] bytes = stored.toByteArray();
    assertThat(bytes.length).isGreaterThan(TextRange.READ_AHEAD_FROM_BYTES + 100);

    List<String> read = numberedLines(write("in.gz", bytes), 1, 1);

    assertThat(
            read.stream().map(line -> line.substring(line.indexOf(':') + 1)).toList().equals(lines))
        .isTrue();
    TextFile cut = write("in.gz", Arrays.copyOf(bytes, bytes.length - 100));
    assertThatThrownBy(() -> numberedLines(cut, 1, 1)).hasMessageContaining("cut short");
  }

  private TextFile write(String name, byte[] bytes) throws IOException {
    File file = new File(folder, name);
    Files.write(file.toPath(), bytes);
    return new TextFile(new Path(file.toURI()), conf);
  }

  private List<String> numberedLines(TextFile file, long length, int splitSize) throws IOException {
    List<String> lines = new ArrayList<>();
    lineCount = 0;
    for (long start = 0; start < length; start += splitSize) {
      try (TextInput input = file.read(start, start + splitSize, Cut.LINE, listener)) {
        while (input.next()) {
          for (int at = input.from(); at < input.to(); ) {
            int end = Lines.end(input.bytes(), at, input.to());
            lines.add(input.lineOf(at) + ":" + new String(input.bytes(), at, end - at, UTF_8));
            at = Lines.next(input.bytes(), end, input.to());
          }
        }
        lineCount += input.lineCount();
      }
    }
    return lines;
  }
}
