package io.mrspec.core.spec;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that a job reads, and the mapper that reads it. With neither paths nor jobs it reads
 * the pipeline's input.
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

  public boolean readsInput() {
    return input.isEmpty() && from.isEmpty();
  }

  public Stream<PartSpec> parts() {
    return Stream.concat(mapper.stream(), inputFormat.stream());
  }
}
