package io.mrspec.core.spec;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML into nodes, with aliases and merge keys expanded. It constructs no objects. */
final class YamlNodes {
  private final String file;
  private int count;
  private long characters;

  private YamlNodes(String file) {
    this.file = file;
  }

  static Node parse(String text, String file) {
    return new YamlNodes(file).document(text);
  }

  private Node document(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(Node.MAX_NODES);
    options.setNestingDepthLimit(Node.MAX_DEPTH);
    try {
      ParserImpl parser = new ParserImpl(new StreamReader(new StringReader(text)), options);
      var root = new Composer(parser, new Resolver(), options).getSingleNode();
      return root == null ? new Node.Empty("", new Location(file, 1)) : convert(root, 1);
    } catch (MarkedYAMLException e) {
      String context = e.getContext() == null ? "" : e.getContext() + ": ";
      throw new SpecException(
          at(e.getProblemMark()), "not valid YAML: " + context + e.getProblem());
    } catch (YAMLException e) {
      throw new SpecException(new Location(file, 0), "can't be read as YAML: " + e.getMessage());
    }
  }

  private Node convert(org.yaml.snakeyaml.nodes.Node node, int depth) {
    Location at = at(node.getStartMark());
    Node.checkLimits(depth, ++count, at);
    if (node instanceof ScalarNode scalar) {
      countText(scalar);
      return scalar.getTag().equals(Tag.NULL)
          ? new Node.Empty(scalar.getValue(), at)
          : new Node.Scalar(scalar.getValue(), at);
    }
    if (node instanceof SequenceNode sequence) {
      return new Node.Sequence(
          sequence.getValue().stream().map(item -> convert(item, depth + 1)).toList(), at);
    }
    return mapping((MappingNode) node, depth, at);
  }

  private Node mapping(MappingNode mapping, int depth, Location at) {
    List<Node.Entry> entries = new ArrayList<>();
    List<Node.Entry> merged = new ArrayList<>();
    for (NodeTuple tuple : mapping.getValue()) {
      Location keyAt = at(tuple.getKeyNode().getStartMark());
      if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
        throw new SpecException(keyAt, "a key must be text; quote a value that holds { or [");
      }
      countText(key);
      Node value = convert(tuple.getValueNode(), depth + 1);
      if (key.getTag().equals(Tag.MERGE)) {
        addMerged(value, merged);
      } else {
        entries.add(new Node.Entry(key.getValue(), keyAt, value));
      }
    }
    Set<String> keys =
        entries.stream().map(Node.Entry::key).collect(Collectors.toCollection(HashSet::new));
    merged.stream().filter(entry -> keys.add(entry.key())).forEachOrdered(entries::add);
    return new Node.Mapping(entries, at);
  }

  private void countText(ScalarNode scalar) {
    characters += scalar.getValue().length();
    Node.checkCharacters(characters, at(scalar.getStartMark()));
  }

  private static void addMerged(Node value, List<Node.Entry> merged) {
    for (Node item : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
      if (!(item instanceof Node.Mapping mapping)) {
        throw new SpecException(item.at(), "'<<' merges a mapping, or a list of mappings");
      }
      merged.addAll(mapping.entries());
    }
  }

  private Location at(@Nullable Mark mark) {
    return new Location(file, mark == null ? 0 : mark.getLine() + 1);
  }
}
