package io.mrspec.core.plugin;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One option of a part: how a spec names it, and how its text becomes a value. */
public record OptionField(String name, String description, String byDefault, Type type) {
  private static final Pattern CAPITAL = Pattern.compile("(?=\\p{Upper})");

  static OptionField of(RecordComponent component, String prefix) {
    Option option = component.getAnnotation(Option.class);
    String name =
        prefix + CAPITAL.matcher(component.getName()).replaceAll("-").toLowerCase(Locale.ROOT);
    return option == null
        ? new OptionField(name, "", "", component.getGenericType())
        : new OptionField(name, option.value(), option.byDefault(), component.getGenericType());
  }

  public boolean isRequired() {
    return byDefault.isEmpty() && !(type instanceof ParameterizedType);
  }

  /** The description, with the choices if there is a fixed set. */
  public String explanation() {
    return choices().isEmpty()
        ? description
        : description + " [" + String.join(", ", choices()) + "]";
  }

  /** The record of which its value is one, or a list; if it is such an option. */
  public Optional<Class<? extends Record>> record() {
    Class<?> element = elementType();
    return element.isRecord() ? Optional.of(element.asSubclass(Record.class)) : Optional.empty();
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

  /** {@code given} is a text, or a list or a map of such values. */
  Object parse(Object given) {
    return parse(given.equals("") ? byDefault : given, type);
  }

  private Object parse(Object value, Type wanted) {
    if (wanted instanceof ParameterizedType generic) {
      Type element = generic.getActualTypeArguments()[0];
      if (generic.getRawType() != List.class) {
        return value.equals("") ? Optional.empty() : Optional.of(parse(value, element));
      }
      return itemsOf(value)
          .map(item -> element instanceof ParameterizedType ? parse(item, element) : parseOne(item))
          .toList();
    }
    if (value.equals("")) {
      throw new IllegalArgumentException("option '" + name + "' is required: " + description);
    }
    return parseOne(value);
  }

  private Stream<?> itemsOf(Object value) {
    if (value instanceof Map<?, ?> pairs && elementType() == String.class) {
      return pairs.entrySet().stream().map(pair -> pair.getKey() + ": " + textOf(pair.getValue()));
    }
    if (value instanceof String text) {
      return text.isEmpty() ? Stream.of() : Arrays.stream(text.split(",", -1)).map(String::strip);
    }
    return value instanceof List<?> items ? items.stream() : Stream.of(value);
  }

  private Class<?> elementType() {
    Type element = type;
    while (element instanceof ParameterizedType generic) {
      element = generic.getActualTypeArguments()[0];
    }
    return (Class<?>) element;
  }

  private Object parseOne(Object value) {
    return record()
        .<Object>map(nested -> parseRecord(value, nested))
        .orElseGet(() -> parseText(textOf(value)));
  }

  private Record parseRecord(Object value, Class<? extends Record> nested) {
    List<String> known = Options.fields(nested).stream().map(OptionField::name).toList();
    String wanted = "a mapping with the keys " + String.join(", ", known);
    if (!(value instanceof Map<?, ?> given)) {
      throw refusal(value.toString(), wanted);
    }
    Map<String, Object> values = new HashMap<>();
    given.forEach(
        (key, each) -> {
          if (!known.contains(key.toString())) {
            throw refusal(key.toString(), wanted);
          }
          values.put(name + "." + key, each);
        });
    return Options.bind(nested, values, name + ".");
  }

  /** Where one text is wanted, a list is its items with commas between. */
  private String textOf(Object value) {
    if (value instanceof Map) {
      throw new IllegalArgumentException(
          "option '"
              + name
              + "' must be text here; quote it if it starts with { or has ': ' in it");
    }
    return value instanceof List<?> items
        ? items.stream().map(this::textOf).collect(Collectors.joining(", "))
        : value.toString();
  }

  private Object parseText(String text) {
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
