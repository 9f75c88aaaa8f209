package io.mrspec.core.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Carries a part's options to its tasks, in the job's configuration. They are stored under their
 * record's name, so the parts of one job that name the same record share one set of values.
 */
public final class Options {
  private static final String PREFIX = "mrspec.options.";

  private Options() {}

  /** The job's options, with defaults for those not given. Call it once, in {@code setup}. */
  public static <R extends Record> R read(Configuration conf, Class<R> type) {
    Map<String, Object> values = new HashMap<>();
    for (OptionField field : fields(type)) {
      String encoded = conf.getRaw(key(type, field.name()));
      values.put(field.name(), encoded == null ? "" : decode(encoded));
    }
    return bind(type, values);
  }

  /** Sets one option, as a spec does. A hand-written driver or a test can call it too. */
  public static void write(
      Configuration conf, Class<? extends Record> type, String name, String text) {
    write(conf, type, name, (Object) text);
  }

  /** The same, for a text, or a {@code List} or a {@code Map} of such values. */
  public static void write(
      Configuration conf, Class<? extends Record> type, String name, Object value) {
    conf.set(key(type, name), encode(value));
  }

  /** A record's options. A component that is a record with no {@link Option} lends its own. */
  public static List<OptionField> fields(Class<? extends Record> type) {
    List<OptionField> fields = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      fields.addAll(
          isShared(component)
              ? fields(component.getType().asSubclass(Record.class))
              : List.of(OptionField.of(component, "")));
    }
    return fields;
  }

  /**
   * Makes the record from its options' values, each as {@link #write} takes it.
   *
   * @throws IllegalArgumentException with a message for the user, if a value is refused
   */
  public static <R extends Record> R bind(Class<R> type, Map<String, ?> given) {
    return bind(type, given, "");
  }

  /** In a nested record, each option's name starts with a prefix. */
  static <R extends Record> R bind(Class<R> type, Map<String, ?> given, String prefix) {
    Object[] values =
        Arrays.stream(type.getRecordComponents())
            .map(each -> valueOf(each, given, prefix))
            .toArray();
    Class<?>[] types =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<R> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IllegalArgumentException(cause.getMessage(), cause);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("can't construct " + type.getName(), e);
    }
  }

  private static Object valueOf(RecordComponent component, Map<String, ?> given, String prefix) {
    if (isShared(component)) {
      return bind(component.getType().asSubclass(Record.class), given, prefix);
    }
    OptionField field = OptionField.of(component, prefix);
    return field.parse(Objects.requireNonNullElse(given.get(field.name()), ""));
  }

  /**
   * Hadoop expands {@code ${...}} in a value, and can't carry control characters. A list is a
   * bracket and its items, and a map a brace and its keys and values: each encoded once more, and
   * followed by a comma.
   */
  private static String encode(Object value) {
    if (value instanceof Map<?, ?> map) {
      return "{"
          + encodeAll(
              map.entrySet().stream()
                  .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())));
    }
    return value instanceof List<?> list
        ? "[" + encodeAll(list.stream())
        : URLEncoder.encode(value.toString(), UTF_8);
  }

  private static String encodeAll(Stream<?> values) {
    return values.map(each -> encode(encode(each)) + ",").collect(Collectors.joining());
  }

  private static Object decode(String encoded) {
    if (!encoded.startsWith("[") && !encoded.startsWith("{")) {
      return URLDecoder.decode(encoded, UTF_8);
    }
    String[] parts = encoded.substring(1).split(",", -1);
    List<Object> items =
        Stream.of(parts)
            .limit(parts.length - 1)
            .map(part -> decode(URLDecoder.decode(part, UTF_8)))
            .toList();
    if (encoded.startsWith("[")) {
      return items;
    }
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int index = 0; index < items.size(); index += 2) {
      map.put(items.get(index), items.get(index + 1));
    }
    return map;
  }

  private static boolean isShared(RecordComponent component) {
    return component.getType().isRecord() && !component.isAnnotationPresent(Option.class);
  }

  private static String key(Class<?> type, String name) {
    return PREFIX + type.getName() + "." + name;
  }
}
