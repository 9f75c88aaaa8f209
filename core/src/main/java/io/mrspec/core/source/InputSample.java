package io.mrspec.core.source;

import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.BadRecord;
import io.mrspec.core.input.FilePart;
import io.mrspec.core.input.InputListener;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.lines.PatternFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Reads windows from across an input's files, or all of a small input. It uses no chance. */
final class InputSample implements InputListener {
  private static final int WINDOWS = 16;
  private static final int WINDOW_BYTES = 16 << 10;
  private static final int MOST_SMALL_FILES = 64;

  /** Unpacking a file's start can take as long as sampling all the windows of a plain one. */
  private static final int MOST_PACKED_FILES = 8;

  /** For a file that can only be read from its start, in place of the bytes of one window. */
  private static final int RECORDS_PER_WINDOW = 256;

  /** With fewer, or with no value in a column that the job names, a wider sample is taken. */
  private static final int ENOUGH_RECORDS = 500;

  private static final int WIDER = 16;

  final FoundColumns found;
  final Set<Formats.Kind> kinds = EnumSet.noneOf(Formats.Kind.class);

  private final Formats formats;
  private final Configuration conf;
  private final int scale;
  private @Nullable BadRecord firstBad;
  private boolean hasAllFiles;
  private boolean isWhole;

  private InputSample(
      InputOptions options, Configuration conf, Predicate<String> isNamed, int scale) {
    this.found = new FoundColumns(options);
    this.formats = new Formats(options, isNamed);
    this.conf = conf;
    this.scale = scale;
  }

  static InputSample of(
      List<FileStatus> files, InputOptions options, Configuration conf, Predicate<String> isNamed)
      throws IOException {
    List<FileStatus> filled = files.stream().filter(file -> file.getLen() > 0).toList();
    InputSample sample = new InputSample(options, conf, isNamed, 1).read(filled, options);
    if (!sample.isWhole
        && !sample.found.areDeclared()
        && (sample.found.recordCount() < ENOUGH_RECORDS
            || sample.found.all().stream()
                .anyMatch(each -> each.isUnseen() && isNamed.test(each.name)))) {
      sample = new InputSample(options, conf, isNamed, WIDER).read(filled, options);
    }
    // Or the user would hear of an unknown column, and not of the cause.
    if (sample.firstBad != null && sample.found.recordCount() == 0) {
      throw sample.firstBad.toException();
    }
    return sample;
  }

  boolean hasAllFiles() {
    return hasAllFiles;
  }

  @Override
  public void reject(BadRecord record) {
    firstBad = firstBad == null ? record : firstBad;
  }

  @Override
  public boolean wantsLines() {
    return false;
  }

  private InputSample read(List<FileStatus> files, InputOptions options) throws IOException {
    if (options.pattern().isPresent()
        && formats.of(Formats.Kind.LINES) instanceof PatternFormat lines) {
      lines.describe(found);
    }
    List<FileStatus> chosen = choose(files);
    long bytes = chosen.stream().mapToLong(FileStatus::getLen).sum();
    hasAllFiles = chosen.size() == files.size();
    isWhole = hasAllFiles;
    for (FileStatus status : chosen) {
      int windows = (int) Math.max(1, Math.round((double) WINDOWS * status.getLen() / bytes));
      boolean isSmall = bytes <= (long) WINDOWS * WINDOW_BYTES * scale;
      read(new TextFile(status.getPath(), conf), status.getLen(), windows, isSmall);
    }
    if (kinds.contains(Formats.Kind.JSON)) {
      found.dropNullObjects();
    }
    return this;
  }

  /** The first and the last, some at even steps between, and the largest. */
  private List<FileStatus> choose(List<FileStatus> files) {
    if (files.isEmpty()) {
      return files;
    }
    long average = files.stream().mapToLong(FileStatus::getLen).sum() / files.size();
    long count =
        new TextFile(files.get(0).getPath(), conf).isCompressed()
            ? MOST_PACKED_FILES
            : Math.max(WINDOWS, Math.min(MOST_SMALL_FILES, WINDOWS * WINDOW_BYTES / average));
    Set<Integer> indexes = new TreeSet<>(spread(files.size(), (int) count * (scale == 1 ? 1 : 4)));
    indexes.add(
        files.indexOf(
            files.stream().max(Comparator.comparingLong(FileStatus::getLen)).orElseThrow()));
    return indexes.stream().map(files::get).toList();
  }

  private void read(TextFile file, long length, int windows, boolean isSmall) throws IOException {
    if (TextFile.isArchive(file.path())) {
      List<FilePart> members = FilePart.allOf(file, this);
      for (int index : spread(members.size(), windows)) {
        readStart(members.get(index), Math.max(1, windows / members.size()));
      }
      return;
    }
    long windowBytes = (long) WINDOW_BYTES * scale;
    if (isSmall && !file.isCompressed()) {
      read(new FilePart(file, 0, length, this), Integer.MAX_VALUE);
    } else if (!file.isSplittable()
        || formats.kindOf(file) == Formats.Kind.PARQUET
        || !isSplit(file)) {
      readStart(new FilePart(file, 0, length, this), windows);
    } else if (length <= windows * windowBytes) {
      read(new FilePart(file, 0, length, this), Integer.MAX_VALUE);
    } else {
      isWhole = false;
      for (int window = 0; window < windows; window++) {
        long start = (long) ((double) (length - windowBytes) * window / Math.max(1, windows - 1));
        read(new FilePart(file, start, start + windowBytes, this), Integer.MAX_VALUE);
      }
    }
  }

  private boolean isSplit(TextFile file) throws IOException {
    return formats.of(formats.kindOf(file)).isSplit(new FilePart(file, 0, 0, this));
  }

  private void readStart(FilePart part, int windows) throws IOException {
    int[] blocksLeft = {1 + windows * scale / WINDOWS};
    part.beforeEachBlock(() -> blocksLeft[0]-- > 0);
    int before = found.recordCount();
    int most = windows * scale * RECORDS_PER_WINDOW;
    read(part, most);
    isWhole &= blocksLeft[0] >= 0 && found.recordCount() - before < most / 2;
  }

  private void read(FilePart part, int mostRecords) throws IOException {
    try (part) {
      Formats.Kind kind = formats.kindOf(part.file());
      kinds.add(kind);
      formats.of(kind).sample(part, mostRecords, found);
    }
  }

  /** So many indexes below a size, or all of them. */
  private static List<Integer> spread(int size, int count) {
    List<Integer> indexes = new ArrayList<>();
    for (int step = 0, steps = Math.min(size, count); step < steps; step++) {
      indexes.add((int) ((size - 1L) * step / Math.max(1, steps - 1)));
    }
    return indexes;
  }
}
