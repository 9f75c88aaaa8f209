package io.mrspec.core.expression;

import io.mrspec.core.record.Bytes;
import io.mrspec.core.row.BadRowException;
import java.util.List;

/** Functions that look into a text. */
enum TextSearch implements Operation {
  LENGTH,
  CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  /** A third argument is the escape character. */
  LIKE;

  private static final int NO_ESCAPE = Integer.MAX_VALUE;

  @Override
  public List<String> signatures() {
    return switch (this) {
      case LENGTH -> List.of("text -> number");
      case LIKE -> List.of("text, text -> boolean", "text, text, text -> boolean");
      default -> List.of("text, text -> boolean");
    };
  }

  @Override
  public Kernel kernel(Node node) {
    Node text = node.input(0);
    if (this == LENGTH) {
      return node.eachPresent(row -> node.setWhole(row, Utf8Text.characters(text.text(row))));
    }
    Node part = node.input(1);
    int escape = node.arity() == 3 ? escapeOf(node.setting(2, "the escape")) : NO_ESCAPE;
    long[] results = node.numbers().packed();
    return node.eachPresent(
        row -> results[row] = Logic.of(holds(text.text(row), part.text(row), escape)));
  }

  private static int escapeOf(String text) {
    if (text.length() > 1 || text.chars().anyMatch(character -> character > Byte.MAX_VALUE)) {
      throw new BadRowException("the escape must be one ASCII character");
    }
    return text.isEmpty() ? NO_ESCAPE : text.charAt(0);
  }

  private boolean holds(Bytes text, Bytes part, int escape) {
    return switch (this) {
      case CONTAINS -> Utf8Text.find(text, text.from(), part) >= 0;
      case STARTS_WITH -> Utf8Text.holdsAt(text, text.from(), part);
      case ENDS_WITH -> Utf8Text.holdsAt(text, text.to() - part.length(), part);
      default -> isLike(text, part, escape);
    };
  }

  /** After a mismatch only the last % need take one character more, so no pattern is slow. */
  private static boolean isLike(Bytes text, Bytes pattern, int escape) {
    int at = text.from();
    int next = 0;
    int afterWildcard = -1;
    int wildcardEnd = 0;
    while (next < pattern.length() || at < text.to()) {
      int wanted = next < pattern.length() ? pattern.byteAt(next++) : Integer.MIN_VALUE;
      boolean isEscaped = wanted == escape;
      if (isEscaped && next == pattern.length()) {
        throw new BadRowException("the pattern ends in its escape character");
      }
      wanted = isEscaped ? pattern.byteAt(next++) : wanted;
      if (wanted == '%' && !isEscaped) {
        if (next == pattern.length()) {
          return true;
        }
        afterWildcard = next;
        wildcardEnd = at;
      } else if (at == text.to()) {
        return false;
      } else if (wanted == '_' && !isEscaped) {
        at = Utf8Text.skip(text, at, 1);
      } else if (wanted == text.array()[at]) {
        at++;
      } else if (afterWildcard < 0) {
        return false;
      } else {
        at = wildcardEnd = nextTry(text, wildcardEnd, pattern.byteAt(afterWildcard), escape);
        next = afterWildcard;
      }
    }
    return true;
  }

  /** The first place after another at which the rest of a pattern, with this start, may match. */
  private static int nextTry(Bytes text, int tried, byte start, int escape) {
    int at = Utf8Text.skip(text, tried, 1);
    boolean isPlain = start != '%' && start != '_' && start != escape;
    while (isPlain && at < text.to() && text.array()[at] != start) {
      at++;
    }
    return at;
  }
}
