package io.mrspec.core.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * A file, or one split of it, that nobody has opened. Its reader takes it as {@link #text}, or
 * reads what starts in the stored bytes {@code [start, end)} in a way of its own.
 */
public final class FilePart implements Closeable {
  private final TextFile stored;
  private final long start;
  private final long end;
  private final InputListener listener;
  private TextInput.Gate gate = () -> true;
  private @Nullable TextInput text;
  private @Nullable TextFile file;
  private @Nullable StoredRange whole;
  private long recordCount;
  private float progress;

  public FilePart(TextFile file, FileSplit split, InputListener listener) {
    this(file, split.getStart(), split.getStart() + split.getLength(), listener);
  }

  public FilePart(TextFile file, long start, long end, InputListener listener) {
    this.stored = file;
    this.start = start;
    this.end = end;
    this.listener = listener;
  }

  public static FilePart whole(TextFile file, InputListener listener) throws IOException {
    return new FilePart(file, 0, file.length(), listener);
  }

  /** The whole file, or each file of an archive. */
  public static List<FilePart> allOf(TextFile file, InputListener listener) throws IOException {
    return TextFile.isArchive(file.path())
        ? file.members().stream().map(each -> new FilePart(file, each, listener)).toList()
        : List.of(whole(file, listener));
  }

  /** The part that another reader has opened as text. */
  FilePart openedAs(TextInput input) {
    text = input;
    return this;
  }

  /** The file, which for a zip archive is the one in it. */
  public TextFile file() throws IOException {
    file = file == null ? stored.at(start, end) : file;
    return file;
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  /** Whether it is the part that reads a file which can't be split. */
  public boolean isFirst() {
    return start == 0 || TextFile.isArchive(stored.path());
  }

  public InputListener listener() {
    return listener;
  }

  /** Opens it as text, which is closed with the part. */
  public TextInput text(Cut cut) throws IOException {
    if (text == null) {
      text = new FileBlocks(stored.range(start, end, end, cut), cut, listener);
      text.beforeEachBlock(gate);
    }
    return text;
  }

  /**
   * For a reader that does not take it as text, after each batch. False asks it to stop.
   *
   * @param records how many the batch held
   * @param fraction how much of the part has been read, from 0 to 1
   */
  public boolean advance(long records, float fraction) throws IOException {
    recordCount += records;
    progress = fraction;
    return gate.mayGoOn();
  }

  /** The same for a reader of {@link #openWhole}. */
  public boolean advance(long records) throws IOException {
    return advance(records, whole == null ? 1 : whole.progress());
  }

  /**
   * All of the file as UTF-8 that is not yet validated, whatever the part. The caller closes it.
   */
  public InputStream openWhole() throws IOException {
    return file().range(0, Long.MAX_VALUE, 0, Cut.LINE).open(opened -> whole = opened);
  }

  /** For the launcher, which reports progress here, and stops a task or a sample. */
  public void beforeEachBlock(TextInput.Gate asked) {
    gate = asked;
  }

  public long recordCount() {
    return recordCount + (text == null ? 0 : text.lineCount());
  }

  public float progress() {
    return text == null ? progress : text.progress();
  }

  @Override
  public void close() throws IOException {
    if (text != null) {
      text.close();
    }
  }
}
