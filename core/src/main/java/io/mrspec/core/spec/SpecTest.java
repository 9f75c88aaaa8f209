package io.mrspec.core.spec;

import java.util.List;
import java.util.Map;

/** One of a spec's own tests: lines in, parameters, and the lines that must come out. */
public record SpecTest(
    String name, List<String> input, Map<String, String> params, List<String> output, Location at) {
  public SpecTest {
    input = List.copyOf(input);
    params = Map.copyOf(params);
    output = List.copyOf(output);
  }
}
