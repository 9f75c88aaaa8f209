package io.mrspec.launcher.trial.check;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.checks.Specs;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.check.CheckResult;
import java.nio.file.Path;

/** Pieces of a job, in the words of {@link Specs}, and a way to check one. */
final class Jobs {
  static final String INTS = "mapper: ~Mappers$Ints, ";
  static final String NUMBERS = "mapper: ~Rankings$ByNumber, ";
  static final String SUM = "reducer: ~Reducers$Sum";
  static final String SCORE = scores("Score");
  static final String BY_NAME = "grouping: ~Comparators$ByName, ";
  static final String CASES = "Ann 1\nbob 2\nann 3\n";

  private Jobs() {}

  /** Fails if a law crashed, or could not be tried. */
  static CheckResult check(Path folder, String job, String input) throws Exception {
    Workbench bench = new Workbench(folder);
    CheckResult result =
        bench
            .pipeline(bench.write("spec.yaml", Specs.of(job)))
            .input(bench.write("in.txt", input))
            .check();
    assertThat(result.otherWarnings()).noneMatch(warning -> warning.contains("not tried"));
    return result;
  }

  static String scores(String keyClass) {
    return "mapper: ~Mappers$Scores, types: {map-key: ~" + keyClass + "}, ";
  }

  static String beans(String valueClass) {
    return "mapper: ~Mappers$Beans, types: {map-value: ~Values$" + valueClass + "}";
  }

  static String both(String reducer) {
    return INTS + "combiner: ~Reducers$" + reducer + ", reducer: ~Reducers$" + reducer;
  }
}
