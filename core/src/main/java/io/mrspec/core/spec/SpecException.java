package io.mrspec.core.spec;

import java.util.List;
import java.util.stream.Collectors;

/** The command, the spec or its classes are wrong, and no job has run. */
public final class SpecException extends RuntimeException {
  private final List<Problem> problems;

  public SpecException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  /** A mistake in the command. */
  public SpecException(String message) {
    this(Location.COMMAND, message);
  }

  public SpecException(Location at, String message) {
    this(List.of(new Problem(at, message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
