package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Compressed files, archives, and files that are no text. */
class PackedFilesTest {
  /** Would set any number of bad records aside. */
  private static final InputListener LENIENT =
      new InputListener() {
        @Override
        public void reject(BadRecord record) {}
      };

  @TempDir File folder;
  private final Configuration conf = new Configuration();
  private int fileCount;

  @ParameterizedTest
  @ValueSource(strings = {"zst", "XZ", "lz4", "hadoop.lz4", "snappy"})
  void readsJoinedFilesAndRefusesOnesCutShort(String suffix) throws IOException {
    byte[] first = pack(suffix, "a\n".getBytes(UTF_8));
    byte[] both = join(first, pack(suffix, "b\n".getBytes(UTF_8)));
    String name = "in." + suffix;

    assertThat(read(name, both)).containsExactly(name + ":1:a", name + ":2:b");
    assertThat(read(name, join(pack(suffix, new byte[0]), first))).hasSize(1);
    assertThat(read(name, pack(suffix, "word\n".repeat(200_000).getBytes(UTF_8)))).hasSize(200_000);
    for (int length = 1; length < both.length; length++) {
      if (length != first.length) {
        assertRefused(name, Arrays.copyOf(both, length), "damaged or cut short");
      }
    }
  }

  @Test
  void readsEachTextFileOfAZipWithItsOwnLines() throws IOException {
    String packed = new String(pack("gz", "e".getBytes(UTF_8)), ISO_8859_1);
    byte[] zip =
        zip(
            "d/",
            "",
            "d/a.csv",
            "a\nb",
            "__MACOSX/d/._a.csv",
            "\0\5\26\7",
            "d/.DS_Store",
            "x",
            "d/empty",
            "",
            "./c.txt",
            "\357\273\277c\n",
            "e.gz",
            packed);

    assertThat(read("in.zip", zip))
        .containsExactly(
            "in.zip/d/a.csv:1:a", "in.zip/d/a.csv:2:b", "in.zip/./c.txt:1:c", "in.zip/e.gz:1:e");
    assertRefused("in.zip", zip("_SUCCESS", ""), "holds no file");
    assertRefused("in.zip", join(zip, zip), "other data before");
  }

  @Test
  void aZipThatIsCutOrDamagedNeverLosesALineSilently() throws IOException {
    byte[] zip = zip("a.txt", "one\n", "b.txt", "two\n");

    for (int at = 0; at < zip.length; at++) {
      assertRefused("in.zip", Arrays.copyOf(zip, at), "in.zip");
      byte[] damaged = zip.clone();
      damaged[at] ^= 4;
      try {
        assertThat(read("in.zip", damaged).stream().map(line -> line.replaceAll(".*:", "")))
            .as("damaged at %d", at)
            .containsExactly("one", "two");
      } catch (BadInputException e) {
        assertThat(e).hasMessageStartingWith("in.zip");
      }
    }
  }

  @Test
  void namesWhatIsNoText() throws IOException {
    ByteArrayOutputStream tar = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(tar)) {
      out.putArchiveEntry(new TarArchiveEntry("a.txt"));
      out.closeArchiveEntry();
    }
    byte[] workbook = zip("[Content_Types].xml", "<x/>", "xl/workbook.xml", "<x/>");
    byte[] parquet = "PAR1\25\4\25\n\377\n".repeat(99).getBytes(ISO_8859_1);

    assertRefused("in", tar.toByteArray(), "is a tar archive");
    assertRefused("in.tgz", pack("gz", tar.toByteArray()), "is a tar archive");
    assertRefused("in.tar.zst", pack("zst", tar.toByteArray()), "is a tar archive");
    assertRefused("in.csv", workbook, "is an Excel workbook");
    assertRefused("in.zip", workbook, "is an Excel workbook");
    assertRefused("in.zip", zip("b.xlsx", new String(workbook, ISO_8859_1)), "b.xlsx is an Excel");
    assertRefused("in.ods", zip("mimetype", "x", "META-INF/manifest.xml", ""), "workbook");
    assertRefused("in.xls", "\320\317\021\340\241\261\032\341\0".getBytes(ISO_8859_1), "workbook");
    assertRefused("in.txt", pack("gz", new byte[1]), "end its name in .gz");
    assertRefused("in.txt", "\377\376a\0\n\0b\0".getBytes(ISO_8859_1), "--encoding UTF-16");
    assertRefused("in.parquet", parquet, "is a Parquet file");
    assertThatThrownBy(() -> write("in", parquet).read(500, 600, Cut.LINE, LENIENT))
        .hasMessageContaining("is a Parquet file");
    assertThat(read("in", "PAR1,ORC".getBytes(UTF_8))).containsExactly("in:1:PAR1,ORC");
  }

  private void assertRefused(String name, byte[] bytes, String message) {
    assertThatThrownBy(() -> read(name, bytes), "%d bytes", bytes.length)
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(name)
        .hasMessageContaining(message);
  }

  private TextFile write(String name, byte[] bytes) throws IOException {
    File own = new File(folder, Integer.toString(fileCount++));
    Files.write(Files.createDirectory(own.toPath()).resolve(name), bytes);
    conf.set(TextFile.SHOWN_FROM, own.getPath());
    return new TextFile(new Path(new File(own, name).toURI()), conf);
  }

  private List<String> read(String name, byte[] bytes) throws IOException {
    TextFile file = write(name, bytes);
    List<String> lines = new ArrayList<>();
    for (FileSplit split :
        TextFile.isArchive(file.path())
            ? file.members()
            : List.of(new FileSplit(file.path(), 0, bytes.length, null))) {
      try (TextInput input = new FilePart(file, split, LENIENT).text(Cut.LINE)) {
        while (input.next()) {
          long number = input.lineOf(input.from());
          String block = new String(input.bytes(), input.from(), input.to() - input.from(), UTF_8);
          String shown = input.file().name();
          for (String line : block.lines().toList()) {
            lines.add(shown + ":" + number++ + ":" + line);
          }
        }
      }
    }
    return lines;
  }

  private byte[] pack(String suffix, byte[] content) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (suffix) {
          case "gz" -> new GZIPOutputStream(stored);
          case "zst" -> new ZstdOutputStream(stored);
          case "XZ" -> new XZOutputStream(stored, new LZMA2Options(0));
          case "lz4" -> new LZ4FrameOutputStream(stored, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
          case "snappy" ->
              ReflectionUtils.newInstance(SnappyCodec.class, conf).createOutputStream(stored);
          default -> ReflectionUtils.newInstance(Lz4Codec.class, conf).createOutputStream(stored);
        }) {
      out.write(content);
    }
    return stored.toByteArray();
  }

  private static byte[] zip(String... namesAndContents) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(stored)) {
      for (int index = 0; index < namesAndContents.length; index += 2) {
        ZipEntry entry = new ZipEntry(namesAndContents[index]);
        entry.setTime(0);
        out.putNextEntry(entry);
        out.write(namesAndContents[index + 1].getBytes(ISO_8859_1));
      }
    }
    return stored.toByteArray();
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
