package io.mrspec.launcher.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.report.RunResult;
import io.mrspec.launcher.report.RunTotals;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Makes {@code _report.html}. The page is published with the result, so it is given no setting, no
 * secret and no record but the result's. Its model is plain maps, which need no reflection.
 */
public final class HtmlReport {

  private static final int MAX_JOBS = 60;
  private static final int MAX_WARNINGS = 50;
  private static final int MAX_PARAMS = 50;
  private static final int MAX_TEXT_LENGTH = 2000;

  private HtmlReport() {}

  /** The page of a run whose published files are in {@code result}. */
  public static String render(
      Plan plan, RunResult run, Secrets secrets, FileSystem fs, Path result) {
    List<JobTotals> all = JobTotals.of(run, secrets);
    List<JobTotals> jobs = all.subList(0, Math.min(all.size(), MAX_JOBS));
    List<Object> sections = new ArrayList<>();
    for (JobTotals job : jobs) {
      sections.add(JobSection.of(job, sections.size()));
    }
    Map<String, Object> page = new HashMap<>();
    page.put("pipeline", run.pipeline());
    page.put("description", plan.spec().description());
    page.put("output", secrets.mask(Shown.path(run.output())));
    page.put("ended", now());
    page.put("totals", totals(plan, run.totals(), all));
    page.put("params", params(plan, secrets));
    page.put("warnings", warnings(run.warnings()));
    page.put("notes", run.notes().isEmpty() ? "" : Counts.of(run.notes().size(), "note"));
    page.put("graph", GraphSection.of(plan, jobs, secrets));
    page.put("jobs", sections);
    page.put("moreJobs", all.size() > MAX_JOBS ? Counts.of(all.size() - MAX_JOBS) : "");
    page.put("results", results(plan, secrets, fs, result));
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withFormatter(value -> Shown.text(Shown.start(value.toString(), MAX_TEXT_LENGTH)))
        .withLoader(name -> resource(name + ".mustache"))
        .compile(resource("page.mustache"))
        .execute(page);
  }

  private static List<Object> totals(Plan plan, RunTotals totals, List<JobTotals> jobs) {
    long written = 0;
    for (JobTotals job : jobs) {
      written += plan.publishedAs(plan.job(job.name())).isPresent() ? job.recordsOut() : 0;
    }
    return List.of(
        total("Records read", Counts.of(totals.inputRecords()), false),
        total("Records published", Counts.of(written), false),
        total("Bad records", Counts.of(totals.badRecords()), totals.badRecords() > 0),
        total("Elapsed time", Figures.duration(totals.seconds()), false));
  }

  private static Object total(String label, String figure, boolean isAlarming) {
    return Map.of("label", label, "figure", figure, "alarming", isAlarming);
  }

  private static List<Object> params(Plan plan, Secrets secrets) {
    List<Object> shown = new ArrayList<>();
    secrets
        .parametersOf(plan.spec())
        .forEach(
            (name, value) -> {
              if (!value.isEmpty() && !value.equals(Secrets.MASK) && shown.size() < MAX_PARAMS) {
                shown.add(Map.of("name", name, "value", value));
              }
            });
    return shown;
  }

  /** Only their headlines: the lines below those quote the records that were seen. */
  private static List<String> warnings(List<String> all) {
    List<String> shown = new ArrayList<>();
    all.stream().limit(MAX_WARNINGS).forEach(warning -> shown.add(warning.split("\\n", 2)[0]));
    if (all.size() > MAX_WARNINGS) {
      shown.add(Counts.of(all.size() - MAX_WARNINGS, "more warning"));
    }
    return shown;
  }

  private static List<Object> results(Plan plan, Secrets secrets, FileSystem fs, Path result) {
    List<Object> results = new ArrayList<>();
    for (PlannedJob job : plan.jobs()) {
      Optional<String> folder = plan.publishedAs(job);
      if (folder.isPresent() && results.size() < MAX_JOBS) {
        Path files = folder.get().isEmpty() ? result : new Path(result, folder.get());
        results.add(ResultSection.of(job, folder.get(), fs, files, plan.conf(), secrets));
      }
    }
    return results;
  }

  private static String now() {
    LocalDateTime now =
        LocalDateTime.ofEpochSecond(Instant.now().getEpochSecond(), 0, ZoneOffset.UTC);
    return now.toString().replace('T', ' ') + " UTC";
  }

  private static Reader resource(String name) {
    try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
      return new StringReader(new String(requireNonNull(in, name).readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
