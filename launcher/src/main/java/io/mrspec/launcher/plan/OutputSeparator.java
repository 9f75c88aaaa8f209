package io.mrspec.launcher.plan;

import io.mrspec.core.output.SeparatedCells;
import io.mrspec.core.output.TableOutputFormat;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.job.PartKeys;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** What Hadoop's separator of text output means for a job that writes cells or rows. */
public final class OutputSeparator {
  private static final String KEY = TextOutputFormat.SEPARATOR;

  private OutputSeparator() {}

  /** Has a job that writes cells put its separator between all of them. */
  public static void applyTo(PlannedJob job, Configuration conf) {
    if (separatesCells(job)) {
      SeparatedCells.applyTo(conf, job.typeOf(Role.REDUCER));
    }
  }

  /** Why a job can't obey its separator, with {@code conf} as its files will be written. */
  static Optional<String> objection(PlannedJob job, Configuration conf) {
    String separator = conf.get(KEY, "\t");
    if (separatesCells(job) && !separator.matches("[^\"\r\n]+")) {
      return Optional.of(KEY + " can't be empty, or hold a quote or a line break");
    }
    // One in a cluster's site files is meant for other jobs than these.
    boolean isGiven =
        job.settings().containsKey(KEY)
            || job.settings().containsKey("mapred.textoutputformat.separator");
    if (!isGiven || !job.writesTable()) {
      return Optional.empty();
    }
    TableOutputFormat.Format format = TableOutputFormat.formatOf(conf);
    boolean agrees =
        (format == TableOutputFormat.Format.CSV && separator.equals(","))
            || (format == TableOutputFormat.Format.TSV && separator.equals("\t"));
    return agrees
        ? Optional.empty()
        : Optional.of(
            KEY
                + " does not apply to rows, which are written as "
                + format
                + "; leave it out, and choose commas or tabs with format=csv or format=tsv, or by the name that -o gives");
  }

  private static boolean separatesCells(PlannedJob job) {
    Class<?> format =
        job.part(Role.OUTPUT_FORMAT)
            .<Class<?>>map(PlannedPart::type)
            .orElse(TextOutputFormat.class);
    return !job.conf().get(KEY, "\t").equals("\t")
        && format == TextOutputFormat.class
        && job.allParts()
            .noneMatch(
                part ->
                    part.role() == (job.isMapOnly() ? Role.MAPPER : Role.REDUCER)
                        && part.isOldApi())
        && !PartKeys.hasOwnCommitter(job.conf())
        && SeparatedCells.areWrittenBy(
            job.typeOf(Role.REDUCER),
            job.output().key().orElse(Object.class),
            job.output().value().orElse(Object.class));
  }
}
