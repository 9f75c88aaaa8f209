package io.mrspec.launcher.cli.explain;

import io.mrspec.core.spec.RepeatSpec;
import io.mrspec.core.spec.Template;
import io.mrspec.launcher.plan.Plan;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.plan.Secrets;
import io.mrspec.launcher.plan.SideFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The words for a plan's pieces that every format shares, with its secrets masked. */
final class Wording {
  private final Plan plan;
  private final Secrets secrets;

  Wording(Plan plan) {
    this.plan = plan;
    secrets = Secrets.of(plan);
  }

  /** A template as a spec would write it. */
  private String of(Template template) {
    StringBuilder text = new StringBuilder();
    for (Template.Piece piece : template.pieces()) {
      if (piece instanceof Template.Literal literal) {
        text.append(secrets.mask(literal));
      } else if (piece instanceof Template.CounterValue counter) {
        text.append("${counters.")
            .append(counter.job())
            .append('/')
            .append(counter.counter())
            .append('}');
      } else {
        text.append("${round}");
      }
    }
    return text.toString();
  }

  String masked(String text) {
    return secrets.maskValues(text);
  }

  Map<String, String> values(Map<String, Template> templates) {
    Map<String, String> texts = new LinkedHashMap<>();
    templates.forEach((key, template) -> texts.put(key, secrets.mask(key, of(template))));
    return texts;
  }

  static String of(RepeatSpec repeat) {
    return repeat
        .until()
        .map(
            until ->
                "until "
                    + until.counter()
                    + " is below "
                    + until.below()
                    + ", "
                    + repeat.max()
                    + " rounds at most")
        .orElse(repeat.max() + " rounds");
  }

  String origin(SideFile file) {
    return file instanceof SideFile.Result result
        ? result.file().orElse("the result") + " of job " + result.job()
        : secrets.mask(((SideFile.Stored) file).path().toString());
  }

  static String reducers(PlannedJob job) {
    return job.reducers().isPresent() ? Integer.toString(job.reducers().getAsInt()) : "auto";
  }

  /** The paths that a source reads, if they are known. */
  List<String> input(PlannedJob job, int source) {
    return plan.request().inputOf(job.entry().sources().get(source), plan.spec()).stream()
        .map(secrets::mask)
        .toList();
  }

  /** Where a job's result is published, if it is. */
  Optional<String> destination(PlannedJob job) {
    return plan.publishedAs(job).map(name -> name.isEmpty() ? "output" : "output/" + name);
  }
}
