package io.mrspec.core.expression;

import io.mrspec.core.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Two expressions that a join holds equal, each over the columns of one input.
 *
 * @param type what both are to be {@linkplain Expression#castTo cast} to
 */
public record JoinKey(Expression left, Expression right, Column.Type type) {
  /** Reads {@code a, b} or {@code a = x, b = y}. */
  public static List<JoinKey> listOf(String text, Scope left, Scope right) {
    List<JoinKey> keys = new ArrayList<>();
    for (Phrase phrase : Phrase.listOf(text)) {
      if (phrase.tokens().stream().noneMatch(JoinKey::isComparison)) {
        Function<Scope, Expression> side = scope -> scope.unnamed(phrase).expression();
        keys.add(of(side, side, left, right, phrase.first()));
        continue;
      }
      for (Syntax pair : phrase.parse().terms()) {
        if (!pair.isOperator("=")) {
          throw notEquality(pair.place());
        }
        keys.add(
            of(
                scope -> scope.binder().bind(pair.arguments().get(0)),
                scope -> scope.binder().bind(pair.arguments().get(1)),
                left,
                right,
                pair.place()));
      }
    }
    return keys;
  }

  private static JoinKey of(
      Function<Scope, Expression> leftSide,
      Function<Scope, Expression> rightSide,
      Scope leftScope,
      Scope rightScope,
      Token place) {
    Expression left = Groups.in("in the first input", () -> leftSide.apply(leftScope));
    Expression right = Groups.in("in the second input", () -> rightSide.apply(rightScope));
    if (left.isConstant() || right.isConstant()) {
      throw notEquality(place);
    }
    if (left.type() == Column.Type.TEXT || Signature.widens(left.type(), right.type())) {
      return new JoinKey(left, right, right.type());
    }
    if (right.type() == Column.Type.TEXT || Signature.widens(right.type(), left.type())) {
      return new JoinKey(left, right, left.type());
    }
    throw Signature.misfit("these must be of one type", List.of(left, right)).at(place);
  }

  private static boolean isComparison(Token token) {
    return token.depth() == 0
        && token.kind() == Token.Kind.SYNTAX
        && token.value().matches("[<>=!]+");
  }

  private static ExpressionException notEquality(Token place) {
    return place.mistake(
        "a join's key is a column of both inputs, or FIRST = SECOND; other conditions go in 'where'");
  }
}
