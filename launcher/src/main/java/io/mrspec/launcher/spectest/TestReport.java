package io.mrspec.launcher.spectest;

import java.util.List;
import java.util.stream.Collectors;

/**
 * How a spec's tests went.
 *
 * @param warnings from the checks that each test's run starts with
 */
public record TestReport(List<TestResult> results, List<String> warnings) {
  public TestReport {
    results = List.copyOf(results);
    warnings = List.copyOf(warnings);
  }

  public boolean passed() {
    return results.stream().allMatch(TestResult::passed);
  }

  /**
   * Returns this report, if there were tests and all passed.
   *
   * @throws AssertionError with the diffs, which fails the caller's own test
   */
  public TestReport requirePassed() {
    if (results.isEmpty() || !passed()) {
      throw new AssertionError(toString());
    }
    return this;
  }

  /** A line for each test, a diff for each that failed, and the count of both. */
  @Override
  public String toString() {
    if (results.isEmpty()) {
      return "The spec has no 'tests'.";
    }
    long passed = results.stream().filter(TestResult::passed).count();
    return results.stream().map(result -> result + "\n").collect(Collectors.joining())
        + passed
        + " passed, "
        + (results.size() - passed)
        + " failed";
  }
}
