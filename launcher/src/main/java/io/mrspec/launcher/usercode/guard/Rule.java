package io.mrspec.launcher.usercode.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A method whose calls are watched.
 *
 * @param owner its class, with slashes as in a class file
 * @param operands which of a call's values the effect concerns
 */
record Rule(Effect effect, List<String> operands, String owner, String method) {
  static final String CONSTRUCTOR = "<init>";

  /**
   * The rules in some resources, by the name of their method. The first that fits a call counts.
   */
  static Map<String, List<Rule>> read(String... resources) {
    Map<String, List<Rule>> rules = new HashMap<>();
    for (String resource : resources) {
      try (InputStream in = requireNonNull(Rule.class.getResourceAsStream(resource))) {
        for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
          if (!line.isBlank() && !line.startsWith("#")) {
            add(line.strip().split(" +", -1), rules);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return rules;
  }

  private static void add(String[] columns, Map<String, List<Rule>> rules) {
    Effect effect = Effect.valueOf(columns[0]);
    List<String> operands = List.of(columns[1].split(",", -1));
    for (int index = 3; index < columns.length; index++) {
      String method = columns[index].equals("new") ? CONSTRUCTOR : columns[index];
      rules
          .computeIfAbsent(method, name -> new ArrayList<>())
          .add(new Rule(effect, operands, columns[2].replace('.', '/'), method));
    }
  }
}
