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
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    Map<String, String> texts = new HashMap<>();
    for (OptionField field : fields(type)) {
      String encoded = conf.getRaw(key(type, field.name()));
      texts.put(field.name(), encoded == null ? "" : URLDecoder.decode(encoded, UTF_8));
    }
    return bind(type, texts);
  }

  /** Sets one option, as a spec does. A hand-written driver or a test can call it too. */
  public static void write(
      Configuration conf, Class<? extends Record> type, String name, String text) {
    // Hadoop expands ${...} in a value, and can't carry control characters.
    conf.set(key(type, name), URLEncoder.encode(text, UTF_8));
  }

  /** A record's options. A component that is a record with no {@link Option} lends its own. */
  public static List<OptionField> fields(Class<? extends Record> type) {
    List<OptionField> fields = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      fields.addAll(
          isShared(component)
              ? fields(component.getType().asSubclass(Record.class))
              : List.of(OptionField.of(component)));
    }
    return fields;
  }

  /**
   * Makes the record from its options' texts.
   *
   * @throws IllegalArgumentException with a message for the user, if a value is refused
   */
  public static <R extends Record> R bind(Class<R> type, Map<String, String> texts) {
    Object[] values =
        Arrays.stream(type.getRecordComponents()).map(each -> valueOf(each, texts)).toArray();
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

  private static Object valueOf(RecordComponent component, Map<String, String> texts) {
    if (isShared(component)) {
      return bind(component.getType().asSubclass(Record.class), texts);
    }
    OptionField field = OptionField.of(component);
    return field.parse(texts.getOrDefault(field.name(), ""));
  }

  private static boolean isShared(RecordComponent component) {
    return component.getType().isRecord() && !component.isAnnotationPresent(Option.class);
  }

  private static String key(Class<?> type, String name) {
    return PREFIX + type.getName() + "." + name;
  }
}
