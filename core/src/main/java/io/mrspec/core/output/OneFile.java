package io.mrspec.core.output;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.mrspec.core.output.TableOutputFormat.Format;
import io.mrspec.core.parquet.ParquetParts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A result that is to be one file. Its job writes parts that make that file when laid end to end:
 * only the first has a header, and each task packs its own, as gzip and Zstandard allow.
 *
 * @param packing {@code .gz}, {@code .zst} or nothing
 */
public record OneFile(Format format, String packing) {
  private static final String KEY = "mrspec.rows.one-file";
  private static final String GZIP = ".gz";
  private static final String ZSTANDARD = ".zst";
  private static final int BUFFER_BYTES = 1 << 16;

  /** The kind of file that a name asks for, if it asks for one. */
  public static Optional<OneFile> named(String name) {
    for (Format format : Format.values()) {
      for (String packing : format == Format.PARQUET ? List.of("") : List.of("", GZIP, ZSTANDARD)) {
        if (name.toLowerCase(Locale.ROOT).endsWith(format.suffix() + packing)) {
          return Optional.of(new OneFile(format, packing));
        }
      }
    }
    return Optional.empty();
  }

  /** Has a job's {@link TableOutputFormat} write such parts, whatever its option {@code format}. */
  public void applyTo(Configuration conf) {
    conf.set(KEY, suffix());
  }

  /**
   * The files in a finished job's folder that make the one file, in order. It adds those that no
   * task could write.
   */
  public List<Path> pieces(Path folder, Configuration conf) throws IOException {
    List<Path> pieces = new ArrayList<>(TableCommitter.partsIn(folder, conf));
    Path last = new Path(folder, "last" + suffix());
    if (pieces.isEmpty()) {
      TableOutputFormat.writeEmpty(this, last, conf);
      pieces.add(last);
    } else if (format == Format.PARQUET && pieces.size() > 1) {
      ParquetParts.writeCommonFooter(pieces, last, conf);
      pieces.add(last);
    }
    return pieces;
  }

  public String suffix() {
    return format.suffix() + packing;
  }

  static Optional<OneFile> of(Configuration conf) {
    return named(conf.get(KEY, ""));
  }

  OutputStream create(Path file, Configuration conf) throws IOException {
    OutputStream out = file.getFileSystem(conf).create(file, false);
    return packing.isEmpty() ? out : Packers.pack(packing, out);
  }

  /** A class of its own, so that only a packed file loads these libraries. */
  private static final class Packers {
    static OutputStream pack(String packing, OutputStream out) throws IOException {
      return packing.equals(GZIP)
          ? new GZIPOutputStream(out, BUFFER_BYTES)
          : new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
    }
  }
}
