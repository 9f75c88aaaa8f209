package io.mrspec.core.spec;

import java.util.List;
import java.util.Map;

/**
 * One of a spec's own tests: lines in, parameters, and the lines that must come out.
 *
 * @param inputName of the file that holds {@code input}
 * @param files lines to read in place of each of some paths, as the spec writes them
 */
public record SpecTest(
    String name,
    List<String> input,
    String inputName,
    Map<String, List<String>> files,
    Map<String, String> params,
    List<String> output,
    Location at) {
  public SpecTest {
    input = List.copyOf(input);
    files = Map.copyOf(files);
    params = Map.copyOf(params);
    output = List.copyOf(output);
  }
}
