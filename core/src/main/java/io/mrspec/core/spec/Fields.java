package io.mrspec.core.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The keys of one mapping. Reading them notes each mistake and goes on, so all are reported. */
final class Fields {
  private final Map<String, Node> values = new LinkedHashMap<>();
  private final Map<String, Location> keys = new HashMap<>();
  private final String what;
  private final Location at;
  private final Problems problems;
  private boolean isMapping = true;

  /** Takes a mapping with any keys; {@code what} names it in messages. */
  Fields(Node node, String what, Problems problems) {
    this.what = what;
    this.at = node.at();
    this.problems = problems;
    if (node instanceof Node.Mapping mapping) {
      mapping.entries().forEach(this::add);
    } else if (!(node instanceof Node.Empty)) {
      isMapping = false;
      problems.add(at, what + " must be a mapping of keys to values");
    }
  }

  /** Refuses every key but these. */
  Fields allowing(Keys allowed) {
    List<String> known = allowed.names();
    for (String key : List.copyOf(values.keySet())) {
      if (!known.contains(key)) {
        // Read as what it most likely means, so that its absence causes no further complaints.
        Spelling.nearest(key, known).ifPresent(meant -> values.putIfAbsent(meant, values.get(key)));
        problems.add(
            at(key), "unknown key '" + key + "' in " + what + Spelling.suggest(key, known));
      }
    }
    return this;
  }

  Location at() {
    return at;
  }

  Location at(String key) {
    return keys.getOrDefault(key, at);
  }

  Map<String, Node> all() {
    return values;
  }

  boolean has(String key) {
    return get(key).isPresent();
  }

  Optional<Node> get(String key) {
    return Optional.ofNullable(values.get(key)).filter(node -> !(node instanceof Node.Empty));
  }

  Optional<Node> require(String key) {
    if (isMapping && !has(key)) {
      problems.add(at, what + " needs '" + key + "'");
    }
    return get(key);
  }

  /** The mapping under a key, which is empty if the key is absent. */
  Fields fields(String key) {
    return new Fields(get(key).orElse(new Node.Empty("", at)), "'" + key + "'", problems);
  }

  /** The list under a key. One value stands for a list of one. */
  List<Node> list(String key) {
    return get(key)
        .map(node -> node instanceof Node.Sequence sequence ? sequence.items() : List.of(node))
        .orElse(List.of());
  }

  /** A value that must be text, as it was typed. */
  Located<String> text(Node node, String key) {
    if (node instanceof Node.Scalar scalar) {
      return new Located<>(scalar.text(), node.at());
    }
    if (node instanceof Node.Empty empty) {
      return new Located<>(empty.text(), node.at());
    }
    problems.add(node.at(), "'" + key + "' must be text here; quote it if it starts with [ or {");
    return new Located<>("", node.at());
  }

  Optional<String> rawText(String key) {
    return get(key).map(node -> text(node, key).value());
  }

  List<Located<String>> rawTexts(String key) {
    return list(key).stream().map(node -> text(node, key)).toList();
  }

  /** A text, a list or a mapping, each of whose texts goes through {@code leaf}. */
  Template value(String key, Function<Located<String>, Template> leaf) {
    return value(get(key).orElse(new Node.Empty("", at)), key, at(key), leaf);
  }

  private Template value(
      Node node, String key, Location where, Function<Located<String>, Template> leaf) {
    if (node instanceof Node.Sequence list) {
      List<Template> items = new ArrayList<>();
      for (Node each : list.items()) {
        Template item = value(each, key, each.at(), leaf);
        // A parameter that is a list lends its items.
        items.addAll(
            each instanceof Node.Scalar && !item.items().isEmpty() ? item.items() : List.of(item));
      }
      return Template.ofItems(items, where);
    }
    return node instanceof Node.Mapping
        ? Template.ofFields(new Fields(node, "'" + key + "'", problems).values(leaf), where)
        : leaf.apply(new Located<>(text(node, key).value(), where));
  }

  Map<String, Template> values(Function<Located<String>, Template> leaf) {
    Map<String, Template> all = new LinkedHashMap<>();
    values.keySet().forEach(key -> all.put(key, value(key, leaf)));
    return all;
  }

  private void add(Node.Entry entry) {
    Location first = keys.putIfAbsent(entry.key(), entry.at());
    if (first == null) {
      values.put(entry.key(), entry.value());
    } else {
      problems.add(
          entry.at(), "'" + entry.key() + "' is repeated; it is also on line " + first.line());
    }
  }
}
