package io.mrspec.launcher.trial.sample;

import io.mrspec.core.input.TextFile;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.prepare.PreparedJob;
import io.mrspec.launcher.submit.Splits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Chooses what to read of one source: windows from across its files, or all of it if it is small.
 * The same input always gives the same windows.
 */
final class Windows {
  /** A file that can't be split is read from its start, a whole block at least. */
  private static final int MAX_WHOLE_BLOCKS = 4;

  /** Parquet gets fewer and larger windows: each must unpack a whole page of every column. */
  private static final int PARQUET_SHARE = 4;

  private static final int FEW = 8;

  private static final int BYTES_PER_RECORD = 32;

  /** A format can start only at a split, so it is asked for this many for each staggered window. */
  private static final int SPLITS_PER_WINDOW = 4;

  /** The fractions of its multiples fall evenly, and in step with no pattern of the input. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private static final long MAX_RECORDS_READ_THROUGH = 1 << 23;
  private static final int READ_FOR_EACH_MAPPED = 16;

  private final PreparedJob job;
  private final int source;
  private final int count;
  private final int bytesEach;
  private final long bytes;
  private final boolean isSmall;
  private final boolean isPlainText;

  Windows(PreparedJob job, int source, int count, int bytesEach) {
    this.job = job;
    this.source = source;
    boolean isParquet =
        job.inputs().get(source).files().stream()
            .anyMatch(file -> file.getPath().getName().endsWith(".parquet"));
    this.count = isParquet ? Math.max(Math.min(count, FEW), count / PARQUET_SHARE) : count;
    this.bytesEach = bytesEach * (count / Math.max(1, this.count));
    PlannedSource planned = job.planned().sources().get(source);
    bytes = job.inputs().get(source).bytes();
    isSmall = bytes <= (long) count * bytesEach;
    isPlainText = planned.inputFormat().isEmpty() && !planned.readsRecords();
  }

  /** Evenly spaced, with the start of each file that has one: a mapper may need its header. */
  Selection even(JobConf conf) throws IOException, InterruptedException {
    return select(conf, count, false);
  }

  /** At uneven steps, since the starts of sorted files all have the lowest keys. */
  Selection staggered(JobConf conf) throws IOException, InterruptedException {
    return select(conf, isPlainText ? count : count * SPLITS_PER_WINDOW, true);
  }

  /** A thin share of whole splits, for a format that can't start within a block or a file. */
  Selection through(JobConf conf) throws IOException, InterruptedException {
    List<InputSplit> pieces =
        new Splits(job.inputs(), conf).pieces(source, bytes / count + 1, job.conf());
    // A row group belongs to one split alone, so the splits of a few files are all needed.
    List<InputSplit> chosen = pieces.size() <= 2 * count ? pieces : spread(pieces, true);
    SplittableRandom random = new SplittableRandom(1);
    return new Selection(
        source,
        chosen,
        false,
        MAX_RECORDS_READ_THROUGH
            / Math.max(1, Math.min(chosen.size(), job.inputs().get(source).files().size())),
        reader -> random.nextInt(READ_FOR_EACH_MAPPED) == 0);
  }

  private Selection select(JobConf conf, int pieces, boolean staggers)
      throws IOException, InterruptedException {
    List<InputSplit> all =
        new Splits(job.inputs(), conf)
            .pieces(source, isSmall ? Long.MAX_VALUE : bytes / pieces + 1, job.conf());
    List<InputSplit> chosen = spread(all, staggers);
    long windowsPerPiece = isSmall ? count : count / Math.max(1, chosen.size());
    return new Selection(
        source,
        isPlainText && !isSmall ? narrow(chosen, staggers, conf) : chosen,
        isSmall && chosen.size() == all.size(),
        isPlainText ? Long.MAX_VALUE : Math.max(1, windowsPerPiece) * bytesEach / BYTES_PER_RECORD,
        Selection.Filter.NONE);
  }

  /** Picks pieces at steps through the bytes, so that a large file gets its share. */
  private List<InputSplit> spread(List<InputSplit> pieces, boolean staggers)
      throws IOException, InterruptedException {
    if (pieces.size() <= count) {
      return pieces;
    }
    double total = 0;
    for (InputSplit piece : pieces) {
      total += piece.getLength() + 1;
    }
    List<InputSplit> chosen = new ArrayList<>();
    double passed = 0;
    for (InputSplit piece : pieces) {
      passed += piece.getLength() + 1;
      if (passed > total * (chosen.size() + offset(chosen.size(), staggers)) / count) {
        chosen.add(piece);
      }
    }
    return chosen;
  }

  private List<InputSplit> narrow(List<InputSplit> pieces, boolean staggers, JobConf conf) {
    // The source's encoding decides whether its files can be split.
    TaskSettings.enterSource(conf, source);
    List<InputSplit> windows = new ArrayList<>();
    List<InputSplit> unsplittable = new ArrayList<>();
    for (InputSplit piece : pieces) {
      FileSplit file = (FileSplit) piece;
      if (new TextFile(file.getPath(), conf).isSplittable()) {
        long length = Math.min(file.getLength(), bytesEach);
        long skipped = (long) ((file.getLength() - length) * offset(windows.size(), staggers));
        windows.add(
            new FileSplit(file.getPath(), file.getStart() + skipped, length, new String[0]));
      } else {
        unsplittable.add(file);
      }
    }
    windows.addAll(Spread.evenly(unsplittable, MAX_WHOLE_BLOCKS));
    return windows;
  }

  /** How far into its step a window lies, from 0 up to 1. The first always lies at 0. */
  private static double offset(int window, boolean staggers) {
    return staggers ? (window * GOLDEN_RATIO) % 1 : 0;
  }
}
