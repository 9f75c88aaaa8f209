package io.mrspec.launcher.runtime.order;

import static io.mrspec.launcher.runtime.order.Unproven.unless;

import io.mrspec.core.record.SortBytesComparator;
import io.mrspec.launcher.runtime.order.OrderCompiler.Order;
import io.mrspec.launcher.runtime.order.OrderCompiler.Part;
import io.mrspec.launcher.runtime.order.Values.Input;
import io.mrspec.launcher.runtime.order.Values.Instance;
import io.mrspec.launcher.runtime.order.Values.KeyArray;
import io.mrspec.launcher.runtime.order.Values.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConfigurable;

/**
 * Proves from its code that a comparator orders keys by some of their fields in turn. The code is
 * followed, not run: each time it compares a field of one key with the same field of the other, the
 * three outcomes are tried. Every path must end with the sign that the first unequal field gives.
 * No sample has a part in this.
 */
public final class OrderProof {
  private static final int MAX_PATHS = 1000;
  private static final String OF_OBJECTS =
      "(Lorg/apache/hadoop/io/WritableComparable;Lorg/apache/hadoop/io/WritableComparable;)I";

  /** Kept with whichever of the two classes may be unloaded sooner, and found by the other. */
  private static final ClassValue<Map<Class<?>, Optional<Order>>> PROVEN =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, Optional<Order>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private final Code code = new Code();
  private final KnownCalls known = new KnownCalls();
  private final List<Object> arguments = new ArrayList<>();

  private OrderProof() {}

  /** The same order as sort bytes, if the code proves it. Each call gives a new instance. */
  public static Optional<SortBytesComparator> of(RawComparator<?> comparator, Class<?> keyClass) {
    Class<?> type = comparator.getClass();
    boolean ofObjects = deserializes(comparator, keyClass);
    if (ofObjects ? !hasKeys(comparator) : inheritsRawCompare(type)) {
      return Optional.empty();
    }
    boolean isHadoops = RawComparator.class.getClassLoader().equals(type.getClassLoader());
    return PROVEN
        .get(isHadoops ? keyClass : type)
        .computeIfAbsent(isHadoops ? type : keyClass, other -> attempt(type, keyClass, ofObjects))
        .map(OrderCompiler::newInstance);
  }

  /** Whether each comparison would deserialize both keys, and compare the objects. */
  public static boolean deserializes(RawComparator<?> comparator, Class<?> keyClass) {
    return inheritsRawCompare(comparator.getClass())
        && inherits(comparator.getClass(), "newKey")
        && ((WritableComparator) comparator).getKeyClass() == keyClass;
  }

  private static boolean inheritsRawCompare(Class<?> comparator) {
    Class<?>[] raw = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
    return inherits(comparator, "compare", raw);
  }

  private static boolean inherits(Class<?> comparator, String method, Class<?>... parameters) {
    try {
      return comparator.getMethod(method, parameters).getDeclaringClass()
          == WritableComparator.class;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A comparator that was not told to make its keys fails in Hadoop, and so must here. */
  private static boolean hasKeys(RawComparator<?> comparator) {
    try {
      Object key =
          FieldUtils.readField(
              FieldUtils.getDeclaredField(WritableComparator.class, "key1", true), comparator);
      return key != null && key.getClass() == ((WritableComparator) comparator).getKeyClass();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Optional<Order> attempt(Class<?> comparator, Class<?> key, boolean ofObjects) {
    try {
      return Optional.of(new OrderProof().prove(comparator, key, ofObjects));
    } catch (Unproven | LinkageError e) {
      return Optional.empty();
    }
  }

  private Order prove(Class<?> comparator, Class<?> key, boolean ofObjects) {
    arguments.add(new Instance(comparator));
    for (int side : new int[] {1, -1}) {
      if (ofObjects) {
        arguments.add(read(key, side));
      } else {
        arguments.add(new KeyArray(side));
        arguments.add(Term.ofInt(side, Sum.of(Sum.START)));
        arguments.add(Term.ofInt(side, Sum.of(Sum.LENGTH)));
      }
    }
    Code.Method compare = code.find(comparator, "compare", ofObjects ? OF_OBJECTS : "([BII[BII)I");
    List<Part> parts = new ArrayList<>();
    directions(compare).forEach((field, sign) -> parts.add(new Part(field, sign < 0)));
    return new Order(known.reads(), parts);
  }

  private Instance read(Class<?> type, int side) {
    unless(!Configurable.class.isAssignableFrom(type));
    unless(!JobConfigurable.class.isAssignableFrom(type));
    Instance key = new Instance(type);
    key.isInAField = true;
    Scenario none = new Scenario(List.of());
    Interpreter reading = new Interpreter(code, known, none, true);
    reading.run(code.find(type, "<init>", "()V"), List.of(key));
    key.forgetContents();
    reading.run(
        code.find(type, "readFields", "(Ljava/io/DataInput;)V"), List.of(key, new Input(side)));
    return key;
  }

  /** The first path is that of equal keys, and so asks about every field, in its order. */
  private Map<KeyField, Integer> directions(Code.Method compare) {
    Map<KeyField, Integer> directions = new LinkedHashMap<>();
    List<List<Integer>> paths = new ArrayList<>(List.of(List.of()));
    for (int index = 0; index < paths.size(); index++) {
      Scenario scenario = new Scenario(paths.get(index));
      Object result = new Interpreter(code, known, scenario, false).run(compare, arguments);
      if (index == 0) {
        scenario.signs().keySet().forEach(field -> directions.put(field, 0));
      }
      requireAgreement(scenario.signs(), scenario.compare(result, 0), directions);
      for (int equal = 0; equal < scenario.signs().size() - paths.get(index).size(); equal++) {
        for (int sign : new int[] {1, -1}) {
          List<Integer> other = new ArrayList<>(paths.get(index));
          other.addAll(Collections.nCopies(equal, 0));
          other.add(sign);
          paths.add(other);
        }
      }
      unless(paths.size() < MAX_PATHS);
    }
    return directions;
  }

  /** A field's direction is 0 until a path has shown it. */
  private static void requireAgreement(
      Map<KeyField, Integer> signs, int result, Map<KeyField, Integer> directions) {
    for (Map.Entry<KeyField, Integer> field : directions.entrySet()) {
      unless(signs.containsKey(field.getKey()));
      int sign = signs.getOrDefault(field.getKey(), 0);
      if (sign != 0) {
        unless(result != 0 && field.getValue() != -sign * result);
        field.setValue(sign * result);
        return;
      }
    }
    unless(result == 0);
  }
}
