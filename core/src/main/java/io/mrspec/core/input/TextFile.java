package io.mrspec.core.input;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * A text file on any Hadoop file system, perhaps compressed, in the job's encoding. It may also be
 * a zip archive of text files, or one of those.
 */
public final class TextFile {
  /** The setting that names the input's character set. Unset, it is UTF-8. */
  public static final String ENCODING = "mrspec.input.encoding";

  /** The setting that names the folder from which messages give a file's path. */
  public static final String SHOWN_FROM = "mrspec.input.shown-from";

  /** A folder whose files stand in for others. Messages give only what follows its name. */
  public static final String STAND_INS = "mrspec-stand-ins";

  private static final int LEAST_CHUNK_BYTES = 1 << 10;
  private static final int MOST_CHUNK_BYTES = 1 << 16;
  private static final Pattern LINE_SAFE_ENCODINGS =
      Pattern.compile("UTF-8|US-ASCII|ISO-8859-.*|windows-.*|KOI8-.*|GB.*|Big5.*|EUC-.*|Shift_JIS");

  private final StoredFile stored;
  private final Charset encoding;
  private final @Nullable ZipMember member;
  private final Optional<Compression.Unpacker> unpacker;

  public TextFile(Path path, Configuration conf) {
    this(new StoredFile(path, conf), null);
  }

  private TextFile(StoredFile stored, @Nullable ZipMember member) {
    this.stored = stored;
    this.member = member;
    encoding = Charset.forName(conf().get(ENCODING, "UTF-8"));
    unpacker = isWholeArchive() ? Optional.empty() : Compression.of(innerName(), conf());
  }

  /** Whether a file holds several files, which are read as its {@link #members}. */
  public static boolean isArchive(Path path) {
    return Compression.suffixOf(path.getName()).equals("zip");
  }

  public Path path() {
    return stored.path();
  }

  public Configuration conf() {
    return stored.conf();
  }

  /** The path as messages show it. */
  public String name() {
    return member == null ? stored.name() : stored.name() + "/" + BadRecord.excerpt(member.name());
  }

  /** The name that tells what it holds: for a file in an archive, that file's. */
  public String innerName() {
    return member == null ? path().getName() : member.name();
  }

  public boolean isCompressed() {
    return unpacker.isPresent() || isArchive(path());
  }

  /** Whether reading can start in the middle: a line end is then known by its byte alone. */
  public boolean isSplittable() {
    return !isCompressed() && LINE_SAFE_ENCODINGS.matcher(encoding.name()).matches();
  }

  /** Whether ranges of its stored bytes give whole lines, though at offsets that are not known. */
  public boolean isSplittableByBlocks() {
    return isBzip2() && LINE_SAFE_ENCODINGS.matcher(encoding.name()).matches();
  }

  boolean isBzip2() {
    return member == null && Compression.suffixOf(innerName()).equals("bz2");
  }

  /** The length of what is stored, which for a file in an archive is the archive's. */
  public long length() throws IOException {
    try {
      return stored.length();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Whether the stored bytes have a mark at both ends. */
  public boolean startsAndEndsWith(byte[] mark) throws IOException {
    try {
      return !isArchive(path()) && stored.startsAndEndsWith(mark);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** A split for each text file of an archive. */
  public List<FileSplit> members() throws IOException {
    try {
      return stored.members().values().stream()
          .map(
              each -> new FileSplit(path(), each.start(), each.end() - each.start(), new String[0]))
          .toList();
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  /** Reads the whole file. */
  public TextInput read(Cut cut, InputListener listener) throws IOException {
    return read(0, Long.MAX_VALUE, cut, listener);
  }

  /**
   * Reads what starts in bytes {@code [start, end)}. Ranges that tile the file give each byte once.
   * A file that can't be split is read whole by the range that starts at 0.
   */
  public TextInput read(long start, long end, Cut cut, InputListener listener) throws IOException {
    return new FileBlocks(range(start, end, 0, cut), cut, listener);
  }

  /** Reads a split's lines. As in Hadoop, a line that starts just at its end belongs to it. */
  public TextInput readAsHadoopDoes(FileSplit split, InputListener listener) throws IOException {
    long start = split.getStart();
    long end = start + split.getLength();
    TextRange range =
        range(start == 0 || isWholeArchive() ? start : start + 1, end + 1, end, Cut.LINE);
    return new FileBlocks(range, Cut.LINE, listener);
  }

  /** Fails if the file no longer reaches the end of a split that another reader has read. */
  public void requireReaches(FileSplit split) throws IOException {
    if (stored.length() < split.getStart() + split.getLength()) {
      throw unreadable(StoredRange.shrunk());
    }
  }

  /** The number of line ends before a place where the file may be cut. */
  public long linesBefore(long offset) throws IOException {
    return linesBetween(0, offset);
  }

  /** The number of line ends between two such places. */
  public long linesBetween(long start, long end) throws IOException {
    return linesBetween(start, end, Long.MAX_VALUE);
  }

  /** The same, but it reads no further once it has found so many. */
  long linesBetween(long start, long end, long most) throws IOException {
    long count = 0;
    byte[] chunk = new byte[(int) Math.max(LEAST_CHUNK_BYTES, Math.min(MOST_CHUNK_BYTES, most))];
    boolean afterReturn = false;
    try (InputStream text =
        isSplittableByBlocks()
            ? new TextRange(this, start, end, length()).open(opened -> {})
            : stored.open(start, end)) {
      for (int length; count < most && (length = text.readNBytes(chunk, 0, chunk.length)) > 0; ) {
        count += Lines.count(chunk, afterReturn && chunk[0] == '\n' ? 1 : 0, length);
        afterReturn = chunk[length - 1] == '\r';
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return Math.min(count, most);
  }

  public String invalidBytesReason() {
    return "the bytes are not valid "
        + encoding.name()
        + "; name the file's character set with --encoding, such as GBK, windows-1252 or UTF-16";
  }

  /** What starts in bytes {@code [start, end)}, if the file still has some length. */
  TextRange range(long start, long end, long leastLength, Cut cut) throws IOException {
    try {
      long length = stored.length();
      if (length < leastLength) {
        throw StoredRange.shrunk();
      }
      return TextRange.of(at(start, end), isWholeArchive() ? 0 : start, end, length, cut);
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  /** Itself, or for an archive the file in these of its bytes. */
  TextFile at(long start, long end) throws IOException {
    try {
      return isWholeArchive() ? new TextFile(stored, memberAt(start, end)) : this;
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  StoredFile stored() {
    return stored;
  }

  Optional<ZipMember> member() {
    return Optional.ofNullable(member);
  }

  Charset encoding() {
    return encoding;
  }

  /** What these bytes of the whole file hold, if its name says that they are packed. */
  InputStream unpack(InputStream bytes) throws IOException {
    return unpacker.isPresent() ? unpacker.get().unpack(bytes) : bytes;
  }

  /** What the user is told of a failure to read it. */
  IOException unreadable(Exception cause) {
    if (cause instanceof BadInputException told) {
      return told;
    }
    if (ExceptionUtils.getThrowableList(cause).stream()
        .anyMatch(WholeFileNeededException.class::isInstance)) {
      return new WholeFileNeededException(name());
    }
    if (cause instanceof UnfitFileException) {
      return new BadInputException(name() + " " + cause.getMessage());
    }
    String reason = Objects.requireNonNullElse(cause.getMessage(), "it ends too soon");
    boolean mayBeDamaged = isCompressed() && !(cause instanceof FileNotFoundException);
    String hint = mayBeDamaged ? "; the compressed file is damaged or cut short" : "";
    return new BadInputException(name() + ": can't be read: " + reason + hint, cause);
  }

  private ZipMember memberAt(long start, long end) throws IOException {
    var members = stored.members().subMap(start, true, end, true);
    if (members.size() != 1) {
      throw new UnfitFileException(
          start == 0
              ? "holds several files, where one is wanted"
              : "has changed since the run began");
    }
    return members.firstEntry().getValue();
  }

  private boolean isWholeArchive() {
    return member == null && isArchive(path());
  }
}
