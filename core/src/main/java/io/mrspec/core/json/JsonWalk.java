package io.mrspec.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.mrspec.core.input.TextInput;
import io.mrspec.core.row.BadRowException;
import io.mrspec.core.text.Counts;
import io.mrspec.core.text.Shown;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The general way to read a record: Jackson shows a visitor each of its values. */
final class JsonWalk {
  private static final int MAX_DEPTH = 1000;
  static final String TOO_DEEP =
      "the JSON is nested past the limit of " + Counts.of(MAX_DEPTH, "level");

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // Python writes NaN and Infinity.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(TextInput.MAX_RECORD_BYTES)
                  .build())
          .build();

  /** Hears of the values of a record, each once it has ended. Places are indexes into the block. */
  interface Visitor {
    /** The parser stands on it. */
    void scalar(Member member, int from, JsonParser parser) throws IOException;

    void container(Member member, int from, int to, boolean isArray);
  }

  private final JsonParser parser;
  private final int base;
  private final Visitor visitor;

  private JsonWalk(JsonParser parser, int base, Visitor visitor) {
    this.parser = parser;
    this.base = base;
    this.visitor = visitor;
  }

  /**
   * Walks the one object in {@code [from, to)}.
   *
   * @throws BadRowException if there is none
   */
  static void walk(byte[] bytes, int from, int to, Member root, Visitor visitor) {
    try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRowException("the record is not a JSON object, which starts with {");
      }
      JsonWalk walk = new JsonWalk(parser, from, visitor);
      walk.fields(root);
      if (parser.nextToken() != null) {
        throw new BadRowException(
            "more JSON follows the object; put each record on a line of its own");
      }
    } catch (JsonProcessingException e) {
      throw new BadRowException(reasonOf(e));
    } catch (IOException e) {
      throw new UncheckedIOException("the record is in memory", e);
    }
  }

  /** Where the object or array that starts at {@code from} ends. */
  static int endOf(byte[] bytes, int from, int limit) throws IOException {
    try (JsonParser parser = FACTORY.createParser(bytes, from, limit - from)) {
      parser.nextToken();
      return from + (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1;
    }
  }

  static String reasonOf(JsonProcessingException e) {
    String message = String.valueOf(e.getOriginalMessage());
    if (e instanceof StreamConstraintsException && message.contains("nesting depth")) {
      return TOO_DEEP;
    }
    // The rest speaks of Jackson's own settings.
    String gist =
        message
            .split(
                "\n|: expected close| \\(start marker| \\(for \\w+ starting|: enable |, from `|\\(not recognized as",
                2)[0];
    return "the JSON is damaged: " + Shown.text(Shown.start(gist.strip(), 200));
  }

  private void fields(Member object) throws IOException {
    for (String key; (key = parser.nextFieldName()) != null; ) {
      value(object.field(key), parser.nextToken());
    }
  }

  private void value(Member member, JsonToken token) throws IOException {
    int from = tokenStart();
    if (token == JsonToken.START_OBJECT) {
      fields(member);
    } else if (token == JsonToken.START_ARRAY) {
      for (JsonToken item; (item = parser.nextToken()) != JsonToken.END_ARRAY; ) {
        value(member.items(), item);
      }
    } else {
      visitor.scalar(member, from, parser);
      return;
    }
    visitor.container(member, from, tokenStart() + 1, token == JsonToken.START_ARRAY);
  }

  private int tokenStart() {
    return base + (int) parser.currentTokenLocation().getByteOffset();
  }
}
