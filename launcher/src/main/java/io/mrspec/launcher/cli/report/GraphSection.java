package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import io.mrspec.launcher.plan.InputFiles;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.PlannedPart;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.plan.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.hadoop.fs.Path;

/**
 * The page's job graph: a column of boxes in the plan's order. An edge between neighbours is a
 * short arrow, and any other goes round by the left, in a lane that it shares with none but the
 * other edges of its source.
 */
final class GraphSection {
  private static final int MAX_LANES = 6;
  private static final int MAX_NAMED_INPUTS = 3;

  private GraphSection() {}

  static Map<String, Object> of(Plan plan, List<JobTotals> jobs, Secrets secrets) {
    List<String> names = new ArrayList<>();
    double slowest = 0;
    for (JobTotals job : jobs) {
      names.add(job.name());
      slowest = Math.max(slowest, job.seconds());
    }
    List<Object> nodes = new ArrayList<>();
    for (int row = 0; row < jobs.size(); row++) {
      nodes.add(
          node(plan, jobs.get(row), row, row == 0 ? "" : names.get(row - 1), slowest, secrets));
    }
    List<Integer> laneEnds = new ArrayList<>();
    List<Object> edges = new ArrayList<>();
    for (int row = 0; row < names.size(); row++) {
      edges.addAll(edgesFrom(row, plan, names, laneEnds));
    }
    return Map.of("nodes", nodes, "edges", edges, "lanes", Math.min(laneEnds.size(), MAX_LANES));
  }

  private static Map<String, Object> node(
      Plan plan, JobTotals totals, int row, String above, double slowest, Secrets secrets) {
    PlannedJob job = plan.job(totals.name());
    return Map.of(
        "row", row,
        "name", job.name(),
        "timing", totals.timing(),
        "share", Figures.percent(Math.round(totals.seconds() * 1000), Math.round(slowest * 1000)),
        "follows", job.waitsFor().contains(above),
        "reads", reads(job, secrets),
        "parts", parts(job),
        "published",
            plan.publishedAs(job)
                .map(name -> name.isEmpty() ? "the result" : name + "/")
                .orElse(""));
  }

  /** The edges that skip a box. {@code laneEnds} has the row down to which each lane is taken. */
  private static List<Object> edgesFrom(
      int source, Plan plan, List<String> names, List<Integer> laneEnds) {
    int lane = 0;
    while (lane < laneEnds.size() && laneEnds.get(lane) >= source) {
      lane++;
    }
    List<Object> edges = new ArrayList<>();
    for (int target = source + 2; target < names.size(); target++) {
      if (plan.job(names.get(target)).waitsFor().contains(names.get(source))) {
        edges.add(Map.of("from", source, "to", target, "lane", lane % MAX_LANES + 1));
        if (lane == laneEnds.size()) {
          laneEnds.add(target);
        }
        laneEnds.set(lane, target);
      }
    }
    return edges;
  }

  private static String reads(PlannedJob job, Secrets secrets) {
    Set<String> others = new LinkedHashSet<>(job.waitsFor());
    List<String> read = new ArrayList<>();
    for (PlannedSource source : job.sources()) {
      read.addAll(source.from());
      source.from().forEach(others::remove);
      source.files().ifPresent(files -> read.add(describe(files, secrets)));
    }
    String reads = read.isEmpty() ? "Reads its input format" : "Reads " + String.join(", ", read);
    return others.isEmpty() ? reads : reads + "; waits for " + String.join(", ", others);
  }

  private static String describe(InputFiles input, Secrets secrets) {
    String size = Figures.bytes((double) input.bytes());
    String files = Counts.of(input.files().size(), "file");
    if (input.roots().isEmpty() || input.roots().size() > MAX_NAMED_INPUTS) {
      return files + " (" + size + ")";
    }
    StringJoiner names = new StringJoiner(", ");
    input.roots().forEach(root -> names.add(nameOf(root, secrets)));
    return names + " (" + (input.files().size() == 1 ? "" : files + ", ") + size + ")";
  }

  /** The whole path is masked first, since a secret may have slashes in it. */
  private static String nameOf(Path input, Secrets secrets) {
    String path = secrets.mask(Shown.path(input));
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static List<Object> parts(PlannedJob job) {
    List<PlannedPart> parts = new ArrayList<>();
    for (PlannedSource source : job.sources()) {
      source.inputFormat().ifPresent(parts::add);
      source.mapper().ifPresent(parts::add);
    }
    parts.addAll(job.parts().values());
    List<Object> shown = new ArrayList<>();
    for (PlannedPart part : parts) {
      String name = part.name().substring(part.name().lastIndexOf('.') + 1);
      shown.add(Map.of("role", part.role().key(), "name", name, "class", part.type().getName()));
    }
    return shown;
  }
}
