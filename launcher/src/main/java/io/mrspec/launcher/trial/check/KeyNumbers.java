package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.Contents;
import java.lang.reflect.Field;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;

/** Finds the numbers in a key, in its fields and in its text, and can replace them. */
final class KeyNumbers {
  /** Is shown each whole number in turn, and returns what is to stand in its place. */
  interface Visitor {
    long visit(long number, boolean isLongField);
  }

  private static final Pattern NUMBER = Pattern.compile("(?:(?<!\\w)-)?(?<!\\d)\\d{1,18}(?!\\d)");
  private static final Pattern FRACTION =
      Pattern.compile("(?:(?<!\\w)-)?(?<![\\d.])\\d{1,18}\\.\\d{1,30}(?:E-?\\d{1,2})?(?![\\d.])");
  private static final int MAX_DEPTH = 4;

  private final Visitor visitor;
  private final DoubleUnaryOperator fractions;

  private KeyNumbers(Visitor visitor, DoubleUnaryOperator fractions) {
    this.visitor = visitor;
    this.fractions = fractions;
  }

  static KeyNumbers whole(Visitor visitor) {
    return new KeyNumbers(visitor, DoubleUnaryOperator.identity());
  }

  /** For floating-point numbers, and those with a point in a text. */
  static KeyNumbers fractions(DoubleUnaryOperator visitor) {
    return new KeyNumbers((number, isLongField) -> number, visitor);
  }

  void visit(Writable key) {
    visit(key, 0);
  }

  /** Returns a changed copy of what can't be changed in place. */
  @SuppressWarnings("JavaUtilDate") // the user's key holds it
  private Object visit(Object item, int depth) {
    if (item instanceof Long number) {
      return visitor.visit(number, true);
    } else if (item instanceof Integer number) {
      return (int) visitor.visit(number, false);
    } else if (item instanceof Double number) {
      return fractions.applyAsDouble(number);
    } else if (item instanceof Float number) {
      return (float) fractions.applyAsDouble(number);
    } else if (item instanceof String text) {
      return FRACTION
          .matcher(NUMBER.matcher(text).replaceAll(digits -> visitDigits(digits.group())))
          .replaceAll(digits -> visitFraction(digits.group()));
    } else if (item instanceof DoubleWritable number) {
      number.set(fractions.applyAsDouble(number.get()));
    } else if (item instanceof FloatWritable number) {
      number.set((float) fractions.applyAsDouble(number.get()));
    } else if (item instanceof Text text) {
      text.set((String) visit(text.toString(), depth));
    } else if (item instanceof LongWritable number) {
      number.set(visitor.visit(number.get(), true));
    } else if (item instanceof VLongWritable number) {
      number.set(visitor.visit(number.get(), true));
    } else if (item instanceof IntWritable number) {
      number.set((int) visitor.visit(number.get(), false));
    } else if (item instanceof VIntWritable number) {
      number.set((int) visitor.visit(number.get(), false));
    } else if (item instanceof java.util.Date date) {
      date.setTime(visitor.visit(date.getTime(), true));
    } else if (depth < MAX_DEPTH) {
      Contents.fieldsOf(item).forEach(field -> visitField(item, field, depth + 1));
    }
    return item;
  }

  private String visitDigits(String digits) {
    long number = Long.parseLong(digits);
    long other = visitor.visit(number, false);
    return other == number ? digits : String.valueOf(other);
  }

  private String visitFraction(String digits) {
    double number = Double.parseDouble(digits);
    double other = fractions.applyAsDouble(number);
    return other == number ? digits : String.valueOf(other);
  }

  private void visitField(Object item, Field field, int depth) {
    Object held = Contents.valueOf(field, item);
    try {
      if (held != null) {
        field.set(item, visit(held, depth));
      }
    } catch (IllegalAccessException ignored) {
      // A record's number stays as it is, and its keys then all tie.
    }
  }
}
