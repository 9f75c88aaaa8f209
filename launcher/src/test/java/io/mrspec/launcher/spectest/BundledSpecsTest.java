package io.mrspec.launcher.spectest;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BundledSpecsTest {
  /** A join runs only from a spec that gives it two inputs, as in TableJobsTest. */
  static Stream<String> pipelines() {
    return new Catalogue(new UserCode(List.of(), new File("")))
        .pipelineNames().stream().filter(name -> !name.equals("join"));
  }

  @ParameterizedTest
  @MethodSource("pipelines")
  void passesItsOwnTestsWithNoWarning(String name) throws InterruptedException {
    assertThat(Pipeline.of(name).test().requirePassed().warnings()).isEmpty();
  }
}
