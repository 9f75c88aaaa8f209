package io.mrspec.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Unpacks files by the suffixes of their names. */
public final class Compression {
  /** A regular expression for the suffix of a packed file's name, with its dot. */
  public static final String SUFFIX = "\\.(?:gz|gzip|bz2|xz|zstd?|lz4|snappy|deflate|zip)";

  private static final Set<String> PLAIN_SUFFIXES =
      Set.of("", "txt", "csv", "tsv", "log", "md", "json", "jsonl", "ndjson", "parquet");

  /** Turns stored bytes into what was packed. Reading fails if they are damaged or cut short. */
  interface Unpacker {
    InputStream unpack(InputStream stored) throws IOException;
  }

  private Compression() {}

  /** A file's content, unpacked if its name says that it is compressed. */
  public static InputStream open(Path file, Configuration conf) throws IOException {
    Unpacker unpacker = of(file.getName(), conf).orElse(stored -> stored);
    InputStream stored = file.getFileSystem(conf).open(file);
    try {
      return unpacker.unpack(stored);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  /** A class of each library that unpacking needs and Hadoop lacks. */
  public static List<Class<?>> libraries() {
    return Unpackers.libraries();
  }

  static Optional<Unpacker> of(String name, Configuration conf) {
    String suffix = suffixOf(name);
    // Finding the codecs means opening every jar, which most runs can do without.
    if (PLAIN_SUFFIXES.contains(suffix)) {
      return Optional.empty();
    }
    return switch (suffix) {
      // Hadoop's own bzip2 reader looks for block marks, and so passes over a damaged block.
      case "bz2", "tbz", "tbz2" -> Optional.of(Unpackers::bzip2);
      case "xz", "txz" -> Optional.of(Unpackers::xz);
      case "zst", "zstd", "tzst" -> Optional.of(Unpackers::zstd);
      case "lz4" -> Optional.of(stored -> Unpackers.lz4(stored, conf));
      case "gzip", "tgz" -> ofHadoop(".gz", conf);
      default -> ofHadoop(name, conf);
    };
  }

  /** The codec that Hadoop's own readers would take. */
  static Optional<CompressionCodec> hadoopsCodec(Path file, Configuration conf) {
    return PLAIN_SUFFIXES.contains(suffixOf(file.getName()))
            && conf.get(CommonConfigurationKeys.IO_COMPRESSION_CODECS_KEY) == null
        ? Optional.empty()
        : Optional.ofNullable(new CompressionCodecFactory(conf).getCodec(file));
  }

  static String suffixOf(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  private static Optional<Unpacker> ofHadoop(String name, Configuration conf) {
    // The factory passes over a name that is a suffix alone.
    Path path = new Path(null, null, "/file" + name.replace('/', '_'));
    return Optional.ofNullable(new CompressionCodecFactory(conf).getCodec(path))
        .map(codec -> stored -> Unpackers.byCodec(stored, codec));
  }
}
