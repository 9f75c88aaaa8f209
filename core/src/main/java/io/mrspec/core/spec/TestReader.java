package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a spec's {@code tests}, in which no parameter is filled in. */
final class TestReader {
  private TestReader() {}

  static List<SpecTest> readAll(Fields spec, Problems problems) {
    List<SpecTest> tests = new ArrayList<>();
    for (Node node : spec.list("tests")) {
      tests.add(
          read(
              new Fields(node, "a test", problems).allowing(Keys.TEST),
              tests.size() + 1,
              problems));
    }
    return tests;
  }

  private static SpecTest read(Fields test, int number, Problems problems) {
    Map<String, String> params = new HashMap<>();
    test.fields("params")
        .values(Template::of)
        .forEach((name, value) -> params.put(name, value.known()));
    test.require("output");
    String inputName = test.rawText("input-name").orElse("input.txt");
    if (!inputName.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*")) {
      problems.add(test.at(), "'input-name' must be a plain name such as in.jsonl");
    }
    Fields paths = test.fields("files");
    Map<String, List<String>> files = new HashMap<>();
    paths.all().keySet().forEach(path -> files.put(path, lines(paths, path)));
    return new SpecTest(
        test.rawText("name").orElse("test " + number),
        lines(test, "input"),
        inputName,
        files,
        params,
        lines(test, "output"),
        test.at());
  }

  /** A list of lines, or one block of text. */
  private static List<String> lines(Fields test, String key) {
    if (test.get(key).orElse(null) instanceof Node.Scalar block) {
      return block.text().lines().toList();
    }
    return test.rawTexts(key).stream().map(Located::value).toList();
  }
}
