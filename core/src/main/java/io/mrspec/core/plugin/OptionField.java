package io.mrspec.core.plugin;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** One option of a part: how a spec names it, and how its text becomes a value. */
public record OptionField(String name, String description, String byDefault, Type type) {

  static OptionField of(RecordComponent component) {
    Option option = component.getAnnotation(Option.class);
    String name = component.getName().replaceAll("(?=\\p{Upper})", "-").toLowerCase(Locale.ROOT);
    return option == null
        ? new OptionField(name, "", "", component.getGenericType())
        : new OptionField(name, option.value(), option.byDefault(), component.getGenericType());
  }

  public boolean isRequired() {
    return byDefault.isEmpty() && !(type instanceof ParameterizedType);
  }

  /** The values that it takes, or none if they are not a fixed set. */
  public List<String> choices() {
    Class<?> element = elementType();
    if (element == boolean.class || element == Boolean.class) {
      return List.of("true", "false");
    }
    Object[] constants = element.isEnum() ? element.getEnumConstants() : new Object[0];
    return Arrays.stream(constants)
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
  }

  Object parse(String given) {
    String text = given.isEmpty() ? byDefault : given;
    if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
      Stream<String> items = text.isEmpty() ? Stream.of() : Arrays.stream(text.split(",", -1));
      return items.map(item -> parseOne(item.strip())).toList();
    }
    if (type instanceof ParameterizedType) {
      return text.isEmpty() ? Optional.empty() : Optional.of(parseOne(text));
    }
    if (text.isEmpty()) {
      throw new IllegalArgumentException("option '" + name + "' is required: " + description);
    }
    return parseOne(text);
  }

  private Class<?> elementType() {
    return (Class<?>)
        (type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : type);
  }

  private Object parseOne(String text) {
    Class<?> element = elementType();
    List<String> choices = choices();
    if (!choices.isEmpty()) {
      int index = choices.indexOf(text.strip().toLowerCase(Locale.ROOT));
      if (index < 0) {
        throw refusal(text, "one of " + String.join(", ", choices));
      }
      return element.isEnum() ? element.getEnumConstants()[index] : Boolean.valueOf(index == 0);
    }
    try {
      return switch (element.getSimpleName()) {
        case "String" -> text;
        case "int", "Integer" -> Integer.valueOf(text.strip());
        case "long", "Long" -> Long.valueOf(text.strip());
        case "double", "Double" -> Double.valueOf(text.strip());
        case "BigDecimal" -> new BigDecimal(text.strip());
        case "Pattern" -> Pattern.compile(text);
        default ->
            throw new IllegalArgumentException("option '" + name + "' can't be a " + element);
      };
    } catch (PatternSyntaxException e) {
      throw refusal(text, "a regular expression (" + e.getDescription() + ")");
    } catch (NumberFormatException e) {
      boolean whole = element.getSimpleName().matches("(?i)int.*|long");
      throw refusal(text, whole ? "a whole number" : "a number");
    }
  }

  private IllegalArgumentException refusal(String text, String wanted) {
    return new IllegalArgumentException(
        "option '" + name + "' must be " + wanted + ", not '" + text + "'");
  }
}
