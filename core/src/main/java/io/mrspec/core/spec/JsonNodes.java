package io.mrspec.core.spec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON into nodes. */
final class JsonNodes {
  private final JsonParser parser;
  private final String file;
  private int count;

  private JsonNodes(JsonParser parser, String file) {
    this.parser = parser;
    this.file = file;
  }

  static Node parse(String text, String file) {
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      return new JsonNodes(parser, file).document();
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      String reason = e.getOriginalMessage().replaceAll("(?s) ?\\([^(]*\\[Source.*", "");
      throw new SpecException(new Location(file, line), "not valid JSON: " + reason);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node document() throws IOException {
    Node root = parser.nextToken() == null ? new Node.Empty("", at()) : value(1);
    if (parser.nextToken() != null) {
      throw new SpecException(at(), "not valid JSON: there is more after the spec's end");
    }
    return root;
  }

  private Node value(int depth) throws IOException {
    Location at = at();
    Node.checkLimits(depth, ++count, at);
    return switch (parser.currentToken()) {
      case START_OBJECT -> new Node.Mapping(entries(depth), at);
      case START_ARRAY -> new Node.Sequence(items(depth), at);
      case VALUE_NULL -> new Node.Empty("null", at);
      default -> new Node.Scalar(parser.getText(), at);
    };
  }

  private List<Node.Entry> entries(int depth) throws IOException {
    List<Node.Entry> entries = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      Location at = at();
      parser.nextToken();
      entries.add(new Node.Entry(key, at, value(depth + 1)));
    }
    return entries;
  }

  private List<Node> items(int depth) throws IOException {
    List<Node> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(depth + 1));
    }
    return items;
  }

  private Location at() {
    return new Location(file, Math.max(1, parser.currentTokenLocation().getLineNr()));
  }
}
