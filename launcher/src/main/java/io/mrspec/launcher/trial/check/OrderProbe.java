package io.mrspec.launcher.trial.check;

import io.mrspec.core.text.Counts;
import io.mrspec.launcher.runtime.engine.KeyOrder;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Sandbox;
import io.mrspec.launcher.trial.sample.Spread;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;

/** Asks one comparator about a few keys, and says how its answers contradict each other. */
final class OrderProbe {
  private static final String BY_FIELDS =
      "Compare field by field with Integer.compare and its like, going on to the next only on a tie.";

  /** In a task a key lies amid other records, never alone at the start of an array. */
  private static final int MARGIN = 11;

  private static final int MAX_PARTNERS = 16;

  private final KeyOrder order;
  private final Culprit culprit;
  private final boolean onlyEqualityCounts;

  /** Hadoop asks a grouping only whether two keys are equal, so it may answer 0 or 1. */
  OrderProbe(KeyOrder order, Culprit culprit, boolean onlyEqualityCounts) {
    this.order = order;
    this.culprit = culprit;
    this.onlyEqualityCounts = onlyEqualityCounts;
  }

  boolean isOrderByConstruction() {
    return order.hasSortBytes();
  }

  /** One fault needs no keys to show. */
  Optional<Breach> withoutKeys() {
    try {
      order.compare(new byte[0], new byte[0]);
      return Optional.empty();
    } catch (RuntimeException e) {
      return lacksInstances(e) ? thrown(e, "any two keys") : Optional.empty();
    }
  }

  /** Looks for the keys on which a sort has thrown. */
  Optional<Breach> throwsOnSomePair(List<SampledRecord> keys, Throwable fromSort) {
    for (SampledRecord partner : Spread.evenly(keys, MAX_PARTNERS)) {
      for (SampledRecord key : keys) {
        try {
          Keys.compare(order, partner, key);
          Keys.compare(order, key, partner);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
          return thrown(e, Evidence.of(partner.key()) + " and " + Evidence.of(key.key()));
        }
      }
    }
    return thrown(fromSort, Counts.of(keys.size(), "key"));
  }

  /** Compares each key with a copy of itself, which may throw. */
  Optional<Breach> eachAlone(List<SampledRecord> keys) {
    for (SampledRecord key : keys) {
      try {
        Keys.compare(order, key, key);
      } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
        return thrown(e, Evidence.of(key.key()) + " with itself");
      }
    }
    return Optional.empty();
  }

  Optional<Breach> eachAgainstEach(List<SampledRecord> records) {
    int count = records.size();
    Item[] keys = new Item[count];
    int[][] signs = new int[count][count];
    for (int a = 0; a < count; a++) {
      keys[a] = records.get(a).key();
      for (int b = 0; b < count; b++) {
        Item other = records.get(b).key();
        try {
          signs[a][b] = Integer.signum(order.compare(keys[a].array(), other.array()));
          int amid = compareAmidOthers(keys[a], other);
          if (amid != signs[a][b]) {
            return unsteady(keys[a], signs[a][b], amid, other);
          }
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
          return thrown(e, Evidence.of(keys[a]) + " and " + Evidence.of(other));
        }
      }
    }
    return contradiction(keys, signs);
  }

  /** Makes up a key from the model by each change, and compares those. */
  Optional<Breach> contradictionAmong(Item model, List<KeyNumbers> changes, Sandbox sandbox) {
    Item[] keys = new Item[changes.size()];
    int[][] signs = new int[keys.length][keys.length];
    try {
      for (int a = 0; a < keys.length; a++) {
        Writable key = model.copy(sandbox);
        changes.get(a).visit(key);
        keys[a] = Item.of(key);
      }
      for (int a = 0; a < keys.length; a++) {
        for (int b = 0; b < keys.length; b++) {
          signs[a][b] = Integer.signum(order.compare(keys[a].array(), keys[b].array()));
        }
      }
    } catch (IOException | RuntimeException | AssertionError refused) {
      // A class need not take a key that its mapper never writes.
      return Optional.empty();
    }
    return contradiction(keys, signs);
  }

  private Optional<Breach> contradiction(Item[] keys, int[][] signs) {
    // A ranking that never returns 0 answers for a tie as it does for a key and itself.
    for (int a = 0; a < keys.length; a++) {
      int tie = signs[a][a];
      for (int b = 0; b <= a; b++) {
        if (signs[a][b] == tie && signs[b][a] == tie && (a == b || !onlyEqualityCounts)) {
          signs[a][b] = 0;
          signs[b][a] = 0;
        }
      }
    }
    Optional<Breach> breach = asymmetry(keys, signs);
    return breach.isPresent() ? breach : intransitivity(keys, signs);
  }

  private int compareAmidOthers(Item one, Item other) {
    byte[] first = one.array();
    byte[] second = other.array();
    int secondFrom = 2 * MARGIN + first.length;
    byte[] buffer = new byte[secondFrom + second.length + MARGIN];
    Arrays.fill(buffer, MARGIN, secondFrom, (byte) 1);
    System.arraycopy(first, 0, buffer, MARGIN, first.length);
    System.arraycopy(second, 0, buffer, secondFrom, second.length);
    return Integer.signum(
        order.compare(
            buffer, MARGIN, MARGIN + first.length, buffer, secondFrom, secondFrom + second.length));
  }

  private Optional<Breach> asymmetry(Item[] keys, int[][] signs) {
    for (int a = 0; a < keys.length; a++) {
      for (int b = 0; b < a; b++) {
        if (onlyEqualityCounts
            ? (signs[a][b] == 0) != (signs[b][a] == 0)
            : signs[a][b] != -signs[b][a]) {
          return Breach.error(
              culprit,
              "is not antisymmetric",
              List.of(
                  Evidence.comparison(keys[b], signs[b][a], keys[a])
                      + ", but "
                      + Evidence.comparison(keys[a], signs[a][b], keys[b])),
              "Swapping the keys must swap the sign, and a tie must be 0. " + BY_FIELDS);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Breach> intransitivity(Item[] keys, int[][] signs) {
    for (int a = 0; a < keys.length; a++) {
      for (int b = 0; b < keys.length; b++) {
        for (int c = 0; c < keys.length && signs[a][b] <= 0; c++) {
          if (!follows(signs[a][b], signs[b][c], signs[a][c])) {
            return Breach.error(
                culprit,
                "is not transitive",
                List.of(
                    Evidence.comparison(keys[a], signs[a][b], keys[b])
                        + " and "
                        + Evidence.comparison(keys[b], signs[b][c], keys[c])
                        + ", but "
                        + Evidence.comparison(keys[a], signs[a][c], keys[c])),
                BY_FIELDS
                    + " A subtraction can overflow, and a cast or a tolerance makes false ties.");
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Whether a to c is what a to b and b to c demand, given that a is not after b. */
  private boolean follows(int ab, int bc, int ac) {
    if (onlyEqualityCounts) {
      return ab != 0 || bc != 0 || ac == 0;
    }
    return bc > 0 || ac == Math.min(ab, bc);
  }

  private Optional<Breach> unsteady(Item one, int first, int second, Item other) {
    if (onlyEqualityCounts && first != 0 && second != 0) {
      return Optional.empty();
    }
    return Breach.error(
        culprit,
        "gives two answers for the same keys",
        List.of(
            Evidence.comparison(one, first, other)
                + ", and then, at another place in a buffer, "
                + Evidence.comparison(one, second, other)),
        "A raw comparator reads each key from its own offset, for its own length, and keeps no state.");
  }

  private Optional<Breach> thrown(Throwable e, String keys) {
    String cure =
        lacksInstances(e)
            ? "A WritableComparator that compares objects must call super(YourKey.class, true) in its constructor."
            : "Make it take every key that the mapper writes. A raw comparator gets the key's bytes, length prefix included.";
    return Breach.error(
        culprit, "throws", List.of(TaskFailure.of(e, "comparing " + keys, "").explanation()), cure);
  }

  private static boolean lacksInstances(Throwable e) {
    return e instanceof NullPointerException
        && e.getStackTrace().length > 0
        && e.getStackTrace()[0].getClassName().equals(WritableComparator.class.getName())
        && e.getStackTrace()[0].getMethodName().equals("compare");
  }
}
