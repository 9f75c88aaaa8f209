package io.mrspec.launcher.runtime.order;

import static io.mrspec.launcher.runtime.order.Unproven.unless;
import static io.mrspec.launcher.runtime.order.Unproven.unlessIs;
import static io.mrspec.launcher.runtime.order.Values.UNKNOWN;

import io.mrspec.launcher.runtime.order.KeyField.Kind;
import io.mrspec.launcher.runtime.order.Read.Form;
import io.mrspec.launcher.runtime.order.Values.Input;
import io.mrspec.launcher.runtime.order.Values.Instance;
import io.mrspec.launcher.runtime.order.Values.KeyArray;
import io.mrspec.launcher.runtime.order.Values.Sign;
import io.mrspec.launcher.runtime.order.Values.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** What the methods of Java and Hadoop do that read and compare fields. */
final class KnownCalls {
  private static final String CONTENT = "content";

  private final List<Read> reads = new ArrayList<>();

  /** All that has been read from keys, in the order of their {@linkplain Sum numbers}. */
  List<Read> reads() {
    return reads;
  }

  /** The result, or null if the method is to be followed. Its receiver is its first argument. */
  @Nullable Object call(Class<?> owner, String name, List<Object> arguments, Scenario scenario) {
    Object first = arguments.isEmpty() ? UNKNOWN : arguments.get(0);
    return switch (owner.getName()) {
      case "java.io.DataInput" -> ofInput(name, unlessIs(Input.class, first));
      case "java.lang.Object" -> name.equals("<init>") ? UNKNOWN : null;
      case "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double",
          "java.lang.String" ->
          ofPlainValue(owner, name, arguments, scenario);
      case "org.apache.hadoop.io.Text", "org.apache.hadoop.io.BinaryComparable" ->
          ofText(name, arguments, scenario);
      case "org.apache.hadoop.io.WritableUtils" -> ofVariable(name, first);
      case "org.apache.hadoop.io.WritableComparator" -> ofArray(name, arguments, scenario);
      default -> null;
    };
  }

  /** {@code array[place]}. */
  Term byteAt(Object array, Object place) {
    return readAt(array, place, Form.BYTE, Kind.INT);
  }

  private Term ofInput(String name, Input in) {
    return switch (name) {
      case "readBoolean" -> next(in, Form.BOOLEAN, Kind.INT);
      case "readByte" -> next(in, Form.BYTE, Kind.INT);
      case "readUnsignedByte" -> next(in, Form.UNSIGNED_BYTE, Kind.INT);
      case "readShort" -> next(in, Form.SHORT, Kind.INT);
      case "readUnsignedShort", "readChar" -> next(in, Form.UNSIGNED_SHORT, Kind.INT);
      case "readInt" -> next(in, Form.INT, Kind.INT);
      case "readLong" -> next(in, Form.LONG, Kind.LONG);
      case "readFloat" -> next(in, Form.INT, Kind.FLOAT);
      case "readDouble" -> next(in, Form.LONG, Kind.DOUBLE);
      case "readUTF" -> nextRun(in, Form.UNSIGNED_SHORT, Kind.MODIFIED_UTF8);
      default -> throw new Unproven();
    };
  }

  private static Object ofPlainValue(
      Class<?> owner, String name, List<Object> arguments, Scenario scenario) {
    unless(!arguments.isEmpty());
    Term first = unlessIs(Term.class, arguments.get(0));
    boolean isNumber = first.field().kind().isNumber();
    String unboxing = owner == Integer.class ? "intValue" : owner.getSimpleName() + "Value";
    if (isNumber && owner != String.class && arguments.size() == 1) {
      unless(name.equals("valueOf") || name.equalsIgnoreCase(unboxing));
      return first;
    }
    // Boxes of two classes are never equal, whatever they hold.
    unless(arguments.size() == 2 && isNumber == (owner != String.class));
    unless(!(isNumber && name.equals("equals")));
    return compared(name, first, arguments.get(1), scenario);
  }

  private Object ofText(String name, List<Object> arguments, Scenario scenario) {
    if (name.equals("readString") && arguments.size() == 1) {
      return nextRun(unlessIs(Input.class, arguments.get(0)), Form.VARIABLE, Kind.STRING);
    }
    Instance text = textOf(arguments.get(0));
    if (name.equals("<init>")) {
      return UNKNOWN;
    } else if (name.equals("readFields") && arguments.size() == 2) {
      Input in = unlessIs(Input.class, arguments.get(1));
      text.fields.put(CONTENT, nextRun(in, Form.VARIABLE, Kind.BYTES));
      return UNKNOWN;
    }
    Term content = contentOf(text);
    if (name.equals("toString")) {
      return new Term(content.side(), content.field().as(Kind.STRING));
    } else if (name.equals("getLength")) {
      return Term.ofInt(content.side(), content.field().length());
    }
    unless(arguments.size() == 2);
    return compared(name, content, contentOf(textOf(arguments.get(1))), scenario);
  }

  private Term ofVariable(String name, Object argument) {
    if (name.equals("decodeVIntSize")) {
      Term first = unlessIs(Term.class, argument);
      int index = first.field().value().factors().size() - 1 - Sum.FIRST_READ;
      unless(index >= 0 && reads.get(index).form() == Form.BYTE);
      unless(first.field().value().equals(Sum.of(Sum.FIRST_READ + index)));
      return Term.ofInt(first.side(), read(Form.VARIABLE_SIZE, reads.get(index).place()));
    }
    unless(name.equals("readVInt") || name.equals("readVLong"));
    Kind kind = name.equals("readVInt") ? Kind.INT : Kind.LONG;
    return next(unlessIs(Input.class, argument), Form.VARIABLE, kind);
  }

  private @Nullable Object ofArray(String name, List<Object> arguments, Scenario scenario) {
    if (name.equals("compareBytes")) {
      return compared("compare", runAt(arguments, 0), runAt(arguments, 3), scenario);
    } else if (!name.startsWith("read")) {
      return null;
    }
    Object array = arguments.get(0);
    Object place = arguments.get(1);
    return switch (name) {
      case "readUnsignedShort" -> readAt(array, place, Form.UNSIGNED_SHORT, Kind.INT);
      case "readInt" -> readAt(array, place, Form.INT, Kind.INT);
      case "readLong" -> readAt(array, place, Form.LONG, Kind.LONG);
      case "readFloat" -> readAt(array, place, Form.INT, Kind.FLOAT);
      case "readDouble" -> readAt(array, place, Form.LONG, Kind.DOUBLE);
      case "readVInt" -> readAt(array, place, Form.VARIABLE, Kind.INT);
      case "readVLong" -> readAt(array, place, Form.VARIABLE, Kind.LONG);
      default -> throw new Unproven();
    };
  }

  private static Object compared(String name, Term left, Object right, Scenario scenario) {
    unless(name.equals("equals") || name.equals("compare") || name.equals("compareTo"));
    int sign = scenario.compare(left, right);
    if (name.equals("equals")) {
      return sign == 0 ? 1 : 0;
    }
    return sign == 0 ? 0 : new Sign(sign);
  }

  private static Instance textOf(Object value) {
    Instance text = unlessIs(Instance.class, value);
    unless(text.type == Text.class);
    return text;
  }

  private static Term contentOf(Instance text) {
    return unlessIs(Term.class, text.fields.getOrDefault(CONTENT, UNKNOWN));
  }

  private static Term runAt(List<Object> arguments, int first) {
    int side = unlessIs(KeyArray.class, arguments.get(first)).side();
    Sum place = Values.sumOf(arguments.get(first + 1), side).asPlace();
    Sum length = Values.sumOf(arguments.get(first + 2), side).asAmount();
    return new Term(
        side, new KeyField(length.mayBeNegative() ? Kind.CUT_BYTES : Kind.BYTES, place, length));
  }

  private Term readAt(Object array, Object place, Form form, Kind kind) {
    int side = unlessIs(KeyArray.class, array).side();
    return new Term(side, KeyField.number(kind, read(form, Values.sumOf(place, side).asPlace())));
  }

  private Term next(Input in, Form form, Kind kind) {
    Sum place = in.place;
    in.place =
        form == Form.VARIABLE
            ? place.plus(1, read(Form.VARIABLE_SIZE, place))
            : place.plus(form.bytes);
    return new Term(in.side, KeyField.number(kind, read(form, place)));
  }

  private Term nextRun(Input in, Form lengthForm, Kind kind) {
    Sum length = next(in, lengthForm, Kind.INT).field().value();
    KeyField run = new KeyField(kind, in.place, length);
    in.place = in.place.plus(1, length);
    return new Term(in.side, run);
  }

  private Sum read(Form form, Sum place) {
    Read read = new Read(form, place);
    if (!reads.contains(read)) {
      reads.add(read);
    }
    return Sum.of(Sum.FIRST_READ + reads.indexOf(read));
  }
}
