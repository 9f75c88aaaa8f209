package io.mrspec.core.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tokens of one item of a list. There is at least one. */
record Phrase(List<Token> tokens) {
  /** Cuts a list at its commas, of which one may stand at the end. */
  static List<Phrase> listOf(String text) {
    List<Token> tokens = Tokens.of(text);
    List<Phrase> phrases = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.get(at).is(",") && tokens.get(at).depth() == 0) {
        if (at == start) {
          throw tokens.get(at).mistake("an item is missing before this comma");
        }
        phrases.add(new Phrase(tokens.subList(start, at)));
        start = at + 1;
      }
    }
    if (start < tokens.size()) {
      phrases.add(new Phrase(tokens.subList(start, tokens.size())));
    }
    return phrases;
  }

  /** The text of a condition. */
  static Phrase one(String text) {
    List<Phrase> phrases = listOf(text);
    if (phrases.isEmpty()) {
      throw new ExpressionException("the condition is empty");
    }
    if (phrases.size() > 1) {
      throw phrases.get(1).first().mistake("join conditions with 'and' or 'or', not a comma");
    }
    return phrases.get(0);
  }

  Token first() {
    return tokens.get(0);
  }

  /** As it was typed. */
  String text() {
    return first().source().substring(first().from(), fromEnd(1).to());
  }

  Syntax parse() {
    return Parser.parse(tokens);
  }

  Optional<String> alias() {
    boolean hasAlias =
        tokens.size() > 2
            && fromEnd(2).is("as")
            && fromEnd(2).depth() == 0
            && fromEnd(1).isOperand();
    if (hasAlias && fromEnd(1).value().isEmpty()) {
      throw fromEnd(1).mistake("a name can't be empty");
    }
    return hasAlias ? Optional.of(fromEnd(1).value()) : Optional.empty();
  }

  Phrase withoutAlias() {
    return alias().isPresent() ? withoutLast(2) : this;
  }

  boolean isDescending() {
    return withoutNullsLast().fromEnd(1).is("desc");
  }

  Phrase withoutDirection() {
    Phrase rest = withoutNullsLast();
    return rest.fromEnd(1).is("asc") || rest.fromEnd(1).is("desc") ? rest.withoutLast(1) : rest;
  }

  private Phrase withoutNullsLast() {
    if (tokens.size() < 3 || !fromEnd(2).is("nulls")) {
      return this;
    }
    if (!fromEnd(1).isName("last")) {
      throw fromEnd(2)
          .mistake(
              "missing values sort last; to have them first, begin the order with 'x is not null'");
    }
    return withoutLast(2);
  }

  private Phrase withoutLast(int count) {
    return new Phrase(tokens.subList(0, tokens.size() - count));
  }

  private Token fromEnd(int distance) {
    return tokens.get(tokens.size() - distance);
  }
}
