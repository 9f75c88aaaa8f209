package io.mrspec.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.mrspec.core.format.FileFormat.Findings;
import io.mrspec.core.format.Names;
import io.mrspec.core.record.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Shows a survey the fields of records. */
final class JsonSample implements JsonWalk.Visitor {
  private static final Bytes ARRAY = new Bytes().append("[]");

  private record Value(String name, Consumer<Findings.Cells> shown) {}

  private final Member root = new Member();
  private final List<Value> values = new ArrayList<>();

  /** By each folded name, its first spelling. */
  private final Map<String, String> spellings = new HashMap<>();

  private final Set<String> twins = new HashSet<>();

  /** A damaged record shows nothing. */
  void take(byte[] bytes, int from, int to, Findings findings) {
    values.clear();
    JsonWalk.walk(bytes, from, to, root, this);
    for (Value value : values) {
      String first = spellings.computeIfAbsent(Names.fold(value.name), unused -> value.name);
      if (!first.equals(value.name) && values.stream().anyMatch(each -> each.name.equals(first))) {
        twins.add(value.name);
      }
      value.shown.accept(
          findings.column(twins.contains(value.name) ? value.name + JsonSyntax.TWIN : value.name));
    }
  }

  int nameCount() {
    return spellings.size();
  }

  @Override
  public void scalar(Member member, int from, JsonParser parser) throws IOException {
    if (member.name != null) {
      JsonToken token = parser.currentToken();
      String text = parser.getText();
      Bytes cell =
          new Bytes().append(token.isNumeric() && text.endsWith("Infinity") ? "inf" : text);
      values.add(
          new Value(
              member.name,
              switch (token) {
                case VALUE_NULL -> cells -> {};
                case VALUE_STRING -> cells -> cells.addString(cell);
                default -> cells -> cells.add(cell);
              }));
    }
  }

  @Override
  public void container(Member member, int from, int to, boolean isArray) {
    if (member.name != null && isArray) {
      values.add(new Value(member.name, cells -> cells.addString(ARRAY)));
    }
  }
}
