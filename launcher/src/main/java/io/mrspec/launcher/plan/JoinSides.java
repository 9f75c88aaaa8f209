package io.mrspec.launcher.plan;

import io.mrspec.core.parts.JoinRows;
import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Located;
import io.mrspec.core.spec.SourceSpec;
import java.util.List;
import java.util.stream.Stream;

/** Lets a join do without {@code inputs}, where it reads just two paths or two jobs. */
final class JoinSides {
  private JoinSides() {}

  /** Such a join with a source for each side. Any other job is returned as it is. */
  static JobEntry apart(JobEntry job, List<Located<String>> pipelineInput, Catalogue catalogue) {
    SourceSpec both = job.sources().get(0);
    if (job.sources().size() > 1 || !isJoin(both, catalogue)) {
      return job;
    }
    List<Located<String>> paths = both.readsInput() ? pipelineInput : both.input();
    List<SourceSpec> sides =
        Stream.concat(
                paths.stream().map(path -> side(both, List.of(path), List.of())),
                both.from().stream().map(from -> side(both, List.of(), List.of(from))))
            .toList();
    return sides.size() == 2 ? job.reading(sides) : job;
  }

  private static boolean isJoin(SourceSpec source, Catalogue catalogue) {
    return source
        .mapper()
        .flatMap(mapper -> catalogue.part(mapper.use()))
        .filter(part -> part.type() == JoinRows.class)
        .isPresent();
  }

  private static SourceSpec side(
      SourceSpec both, List<Located<String>> input, List<Located<String>> from) {
    return new SourceSpec(input, from, both.mapper(), both.inputFormat(), both.at());
  }
}
