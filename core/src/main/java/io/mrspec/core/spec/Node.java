package io.mrspec.core.spec;

import java.util.List;

/** A value of a YAML or JSON document, with its line. Scalars stay text until they are read. */
sealed interface Node {
  int MAX_DEPTH = 32;
  int MAX_NODES = 100_000;
  int MAX_CHARACTERS = 16 << 20;

  Location at();

  record Scalar(String text, Location at) implements Node {}

  /** YAML's {@code null}, or a key with nothing after it. */
  record Empty(String text, Location at) implements Node {}

  record Sequence(List<Node> items, Location at) implements Node {}

  record Mapping(List<Entry> entries, Location at) implements Node {}

  /** A key, the key's line, and its value. */
  record Entry(String key, Location at, Node value) {}

  /** A copy in which everything stands at one place. */
  default Node movedTo(Location to) {
    if (this instanceof Sequence list) {
      return new Sequence(list.items().stream().map(item -> item.movedTo(to)).toList(), to);
    }
    if (this instanceof Mapping mapping) {
      return new Mapping(
          mapping.entries().stream()
              .map(entry -> new Entry(entry.key(), to, entry.value().movedTo(to)))
              .toList(),
          to);
    }
    return this instanceof Scalar scalar
        ? new Scalar(scalar.text(), to)
        : new Empty(((Empty) this).text(), to);
  }

  static void checkCharacters(long count, Location at) {
    if (count > MAX_CHARACTERS) {
      throw new SpecException(
          at, "the spec is past the limit of 16 MiB, with aliases and parameters expanded");
    }
  }

  /** Refuses a document past the limits, as its nodes are made. */
  static void checkLimits(int depth, int count, Location at) {
    if (depth > MAX_DEPTH) {
      throw new SpecException(at, "the spec is nested past the limit of " + MAX_DEPTH + " levels");
    }
    if (count > MAX_NODES) {
      throw new SpecException(
          at, "the spec is past the limit of 100,000 nodes, with its aliases expanded");
    }
  }
}
