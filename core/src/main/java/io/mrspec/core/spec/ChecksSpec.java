package io.mrspec.core.spec;

import java.util.List;

/**
 * Which checks a job opts out of.
 *
 * @param isStatic none of the job's code runs on a sample
 * @param skip names of laws
 * @param isBundled the job has the classes and reducers that a bundled pipeline gives it
 */
public record ChecksSpec(boolean isStatic, List<Located<String>> skip, boolean isBundled) {
  public static final ChecksSpec ALL = new ChecksSpec(false, List.of());

  public ChecksSpec {
    skip = List.copyOf(skip);
  }

  public ChecksSpec(boolean isStatic, List<Located<String>> skip) {
    this(isStatic, skip, false);
  }
}
