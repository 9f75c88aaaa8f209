package io.mrspec.launcher.runtime.order;

import io.mrspec.launcher.runtime.order.Values.Sign;
import io.mrspec.launcher.runtime.order.Values.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One way in which the fields of two keys may stand to each other. */
final class Scenario {
  private final List<Integer> answers;
  private final Map<KeyField, Integer> signs = new LinkedHashMap<>();

  /** The fields that the code asks about get these signs in turn, and any later ones are equal. */
  Scenario(List<Integer> answers) {
    this.answers = answers;
  }

  /** How the first key's field stands to the second's, for each that was asked about. */
  Map<KeyField, Integer> signs() {
    return signs;
  }

  /** -1, 0 or 1. */
  int compare(Object left, Object right) {
    if (left instanceof Integer a && right instanceof Integer b) {
      return Integer.compare(a, b);
    } else if (left instanceof Sign sign && right.equals(0)) {
      return sign.sign();
    } else if (right instanceof Sign) {
      Unproven.unless(left.equals(0));
      return -compare(right, left);
    }
    Term a = Unproven.unlessIs(Term.class, left);
    Term b = Unproven.unlessIs(Term.class, right);
    Unproven.unless(a.side() != b.side() && a.field().equals(b.field()));
    if (a.field().kind().isNumber()) {
      a.field().value().asAmount();
    }
    int next = signs.size() < answers.size() ? answers.get(signs.size()) : 0;
    return a.side() * signs.computeIfAbsent(a.field(), field -> next);
  }
}
