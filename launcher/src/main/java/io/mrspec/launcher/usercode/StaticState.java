package io.mrspec.launcher.usercode;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldNode;

/**
 * Tells whether a loader's classes are as a new loader would make them: their {@link Initializers}
 * are repeatable, and their static fields still hold what those put there.
 */
final class StaticState {
  /** The types of which no instance can be changed, or none in a way that matters. */
  private static final Pattern UNCHANGING =
      Pattern.compile(
          "java\\.(nio\\.charset\\.Charset|time\\.format\\.DateTimeFormatter|util\\.regex\\.Pattern)"
              + "|org\\.(slf4j|apache\\.log4j|apache\\.commons\\.logging)\\.Log(ger)?");

  /** The classes whose {@code equals} looks at all that they hold. */
  private static final Pattern VALUE =
      Pattern.compile(
          String.join(
              "|",
              "\\[+([ZBCSIJFD]|Ljava\\.lang\\.String;)",
              "java\\.lang\\.(String|Byte|Short|Integer|Long|Float|Double|Boolean|Character)",
              "java\\.util\\.(Locale|ImmutableCollections\\$\\w+)",
              "org\\.apache\\.hadoop\\.io\\.(Text|(Null|Boolean|Byte|Short|V?Int|V?Long)Writable)"));

  private final List<String> withFields = new ArrayList<>();
  private volatile boolean isKnown = true;

  /** Takes note of a class that the loader is about to define. */
  synchronized void add(byte[] classFile) {
    if (!isKnown) {
      return;
    }
    // It stays so if the file can't be read.
    isKnown = false;
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    List<FieldNode> fields =
        type.fields.stream().filter(field -> Modifier.isStatic(field.access)).toList();
    boolean isTableOfSwitches =
        !fields.isEmpty()
            && fields.stream().allMatch(field -> field.name.startsWith("$SwitchMap$"));
    if (!fields.isEmpty() && !isTableOfSwitches) {
      withFields.add(type.name.replace('/', '.'));
    }
    isKnown = isTableOfSwitches || Initializers.areRepeatable(type);
  }

  /** Compares the loader's classes with those of one that no task has used. */
  boolean isAsNew(ClassLoader loader, ClassLoader unused) {
    try {
      // Looking at a class may load more of them.
      for (int index = 0; isKnown && index < count(); index++) {
        for (Field field : loader.loadClass(nameAt(index)).getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers()) && !isAsNew(field, unused)) {
            return false;
          }
        }
      }
      return isKnown;
    } catch (ReflectiveOperationException | LinkageError e) {
      return false;
    }
  }

  private static boolean isAsNew(Field field, ClassLoader unused)
      throws ReflectiveOperationException {
    Class<?> owner = field.getDeclaringClass();
    if (field.isEnumConstant()
        || (owner.isEnum() && field.getName().equals("$VALUES"))
        || (Modifier.isFinal(field.getModifiers())
            && (field.getType().isPrimitive()
                || field.getType() == String.class
                || UNCHANGING.matcher(field.getType().getName()).matches()))) {
      return true;
    }
    Object value = FieldUtils.readStaticField(field, true);
    return (value == null || VALUE.matcher(value.getClass().getName()).matches())
        && Objects.deepEquals(
            value,
            FieldUtils.readDeclaredStaticField(
                unused.loadClass(owner.getName()), field.getName(), true));
  }

  private synchronized int count() {
    return withFields.size();
  }

  private synchronized String nameAt(int index) {
    return withFields.get(index);
  }
}
