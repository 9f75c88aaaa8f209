package io.mrspec.core.spec;

import java.util.List;

/**
 * Which checks a job opts out of.
 *
 * @param isStatic none of the job's code runs on a sample
 * @param skip names of laws
 */
public record ChecksSpec(boolean isStatic, List<Located<String>> skip) {
  public static final ChecksSpec ALL = new ChecksSpec(false, List.of());

  public ChecksSpec {
    skip = List.copyOf(skip);
  }
}
