package io.mrspec.core.spec;

import java.util.List;
import java.util.Optional;

/**
 * One thing that a job reads, and the mapper that reads it. With neither paths nor jobs it is the
 * default: the job before, or for the first job the pipeline's input.
 */
public record SourceSpec(
    List<Located<String>> input,
    List<Located<String>> from,
    Optional<PartSpec> mapper,
    Optional<PartSpec> inputFormat,
    Location at) {
  public SourceSpec {
    input = List.copyOf(input);
    from = List.copyOf(from);
  }
}
