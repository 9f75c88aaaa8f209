package io.mrspec.launcher.trial.sample;

import io.mrspec.launcher.usercode.UserClassLoader;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.io.ArrayWritable;
import org.jspecify.annotations.Nullable;

/**
 * What an object holds, as text: {@code {up=3, down=0}}. Objects that hold the same give the same
 * text, whatever their {@code toString} leaves out and whatever order their sets and maps are in.
 */
public final class Contents {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_VALUES = 2000;

  private static final ClassValue<Boolean> IS_CUSTOM =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !UserClassLoader.isShared(type.getName()) && type.getClassLoader() != null;
        }
      };

  private static final ClassValue<Boolean> HAS_TEXT =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("toString").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            return false;
          }
        }
      };

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; isCustom(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                  && !field.isSynthetic()
                  && field.trySetAccessible()) {
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private int values;

  private Contents() {}

  /** Empty if the object is too large to tell. */
  public static String of(Object item) {
    Contents contents = new Contents();
    try {
      String text = contents.describe(item, 0);
      return contents.values > MAX_VALUES ? "" : text;
    } catch (RuntimeException | LinkageError e) {
      return "";
    }
  }

  /** Whether the class has a {@code toString} that says more than its name and address. */
  public static boolean hasText(Class<?> type) {
    return HAS_TEXT.get(type);
  }

  /** The fields that hold an object's data, of those of its classes that are custom. */
  public static List<Field> fieldsOf(Object item) {
    return item instanceof Enum<?> ? List.of() : FIELDS.get(item.getClass());
  }

  /** What one of {@link #fieldsOf} holds. */
  public static @Nullable Object valueOf(Field field, Object item) {
    try {
      return field.get(item);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether the class is neither Java's, Hadoop's nor mrspec's own. */
  public static boolean isCustom(Class<?> type) {
    return IS_CUSTOM.get(type);
  }

  private String describe(@Nullable Object item, int depth) {
    if (item == null || ++values > MAX_VALUES || depth > MAX_DEPTH) {
      return item == null ? "null" : "...";
    }
    if (item instanceof Number && !isCustom(item.getClass())) {
      return item.toString();
    } else if (item instanceof Map<?, ?> map) {
      return describeAll(map.entrySet(), depth);
    } else if (item instanceof Map.Entry<?, ?> entry) {
      return describe(entry.getKey(), depth) + "=" + describe(entry.getValue(), depth);
    } else if (item instanceof Collection<?> collection) {
      return describeAll(collection, depth);
    } else if (item instanceof ArrayWritable array) {
      return describe(array.get(), depth);
    } else if (item.getClass().isArray()) {
      List<Object> elements = new ArrayList<>();
      for (int index = 0; index < Math.min(Array.getLength(item), MAX_VALUES); index++) {
        elements.add(Array.get(item, index));
      }
      return describeAll(elements, depth);
    }
    List<Field> fields = fieldsOf(item);
    if (fields.isEmpty()) {
      return hasText(item.getClass()) ? item.toString() : item.getClass().getSimpleName();
    }
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Field field : fields) {
      text.add(field.getName() + "=" + describe(valueOf(field, item), depth + 1));
    }
    return text.toString();
  }

  private String describeAll(Collection<?> items, int depth) {
    List<String> texts = new ArrayList<>();
    for (Object item : items) {
      texts.add(describe(item, depth + 1));
    }
    if (!(items instanceof List<?> || items instanceof Deque<?>)) {
      Collections.sort(texts);
    }
    return texts.toString();
  }
}
