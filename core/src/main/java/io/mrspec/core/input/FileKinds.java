package io.mrspec.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;

/** Knows, by their first bytes, the files that people take for text though they are none. */
final class FileKinds {
  /** How many bytes it looks at. */
  static final int HEAD_BYTES = 1 << 10;

  private static final String EXPORT = ", not text; export it as CSV";
  private static final String UNPACK = ", not text; unpack it, and give the folder";
  private static final String TAR = "is a tar archive" + UNPACK;
  private static final String ZIP = "PK\3\4";
  private static final int TAR_MAGIC_AT = 257;

  private record Kind(String start, String refusal) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("\320\317\021\340", "is an Excel workbook or other Office file" + EXPORT),
          new Kind("PAR1", "is a Parquet file" + EXPORT + ", or name its input-format"),
          new Kind("ORC", "is an ORC file" + EXPORT + ", or name its input-format"),
          new Kind("Obj\1", "is an Avro file" + EXPORT + ", or name its input-format"),
          new Kind("SEQ\6", "is a Hadoop sequence file, not text; name its input-format"),
          new Kind("ARROW1", "is an Arrow or Feather file" + EXPORT),
          new Kind("SQLite format 3", "is an SQLite database" + EXPORT),
          new Kind("\211HDF", "is an HDF5 or NetCDF file" + EXPORT),
          new Kind("CDF\1", "is a NetCDF file" + EXPORT),
          new Kind("CDF\2", "is a NetCDF file" + EXPORT),
          new Kind("\223NUMPY", "is a NumPy array" + EXPORT),
          new Kind("$FL2", "is an SPSS file" + EXPORT),
          new Kind("7z\274\257", "is a 7-Zip archive" + UNPACK),
          new Kind("Rar!\032", "is a RAR archive" + UNPACK),
          new Kind("\037\235", "is packed by compress, not text; unpack it"),
          packed("\037\213", "gzip", "gz"),
          packed("BZh", "bzip2", "bz2"),
          packed("\3757zXZ", "xz", "xz"),
          packed("(\265/\375", "zstd", "zst"),
          packed("\4\"M\030", "lz4", "lz4"),
          packed(ZIP, "zip", "zip"),
          other("\211PNG", "a PNG image"),
          other("\377\330\377", "a JPEG image"),
          other("GIF8", "a GIF image"),
          other("\177ELF", "a program"),
          other("\312\376\272\276", "a program"));

  private FileKinds() {}

  static void requireText(byte[] firstBytes, Charset encoding) throws UnfitFileException {
    String head = new String(firstBytes, ISO_8859_1);
    if (head.startsWith("%PDF-1.") || head.startsWith("%PDF-2.")) {
      throw new UnfitFileException("is a PDF document, not text; export its text");
    }
    if (encoding.equals(UTF_8) && (head.startsWith("\377\376") || head.startsWith("\376\377"))) {
      String name = head.startsWith("\0\0", 2) ? "UTF-32" : "UTF-16";
      throw new UnfitFileException("is " + name + " text, not UTF-8; give --encoding " + name);
    }
    // A text may well start with "ORC" or "PAR1".
    if (!hasControlBytes(firstBytes)) {
      return;
    }
    if (head.startsWith("ustar", TAR_MAGIC_AT) || isOldTar(head)) {
      throw new UnfitFileException(TAR);
    }
    if (head.startsWith(ZIP)) {
      requireNoDocument(head);
    }
    for (Kind kind : KINDS) {
      if (head.startsWith(kind.start)) {
        throw new UnfitFileException(kind.refusal);
      }
    }
  }

  /** Office files are zip archives, known by the names of the files in them. */
  static void requireNoDocument(String names) throws UnfitFileException {
    if (names.contains("opendocument.spreadsheet")) {
      throw new UnfitFileException("is an OpenDocument workbook" + EXPORT);
    }
    if (names.contains("xl/work") || names.contains("xl/theme") || names.contains("xl/_rels")) {
      throw new UnfitFileException("is an Excel workbook" + EXPORT);
    }
    if (List.of("[Content_Types].xml", "docProps/", "_rels/.rels", "xl/drawings").stream()
        .anyMatch(names::contains)) {
      throw new UnfitFileException("is an Excel workbook or other Office file" + EXPORT);
    }
    if (names.contains("vnd.oasis.opendocument") || names.contains("META-INF/manifest.xml")) {
      throw new UnfitFileException("is a workbook or other OpenDocument file" + EXPORT);
    }
  }

  /** It has no magic number, but a padded name and then the mode and the owner in octal. */
  private static boolean isOldTar(String head) {
    return head.length() > TAR_MAGIC_AT && head.substring(99, 116).matches("\0([0-7 ]{7}\0){2}");
  }

  private static boolean hasControlBytes(byte[] bytes) {
    for (byte value : bytes) {
      if (value >= 0 && value < '\t') {
        return true;
      }
    }
    return false;
  }

  private static Kind packed(String start, String tool, String suffix) {
    return new Kind(
        start,
        "is packed by "
            + tool
            + ", not text; unpack it, or pack it once and end its name in ."
            + suffix);
  }

  private static Kind other(String start, String what) {
    return new Kind(start, "is " + what + ", not text; leave it out of the input");
  }
}
