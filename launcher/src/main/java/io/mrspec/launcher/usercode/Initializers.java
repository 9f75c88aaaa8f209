package io.mrspec.launcher.usercode;

import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.FieldNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/**
 * Tells whether initializing a class does the same each time, and touches nothing but the class.
 */
final class Initializers {
  private static final Pattern REPEATABLE =
      Pattern.compile(
          String.join(
              "|",
              "java/lang/(Byte|Short|Integer|Long|Float|Double|Boolean|Character)\\.valueOf",
              "java/lang/Class\\.(desiredAssertionStatus|getName)",
              "java/lang/Enum\\.<init>",
              "java/nio/charset/(Charset\\.forName|StandardCharsets\\.\\w+)",
              "java/time/format/DateTimeFormatter\\.ofPattern",
              "java/util/((List|Set|Map)\\.of|Locale\\.[A-Z_]+|regex/Pattern\\.compile)",
              "org/(slf4j|apache/log4j|apache/commons/logging)/\\w+\\.getLog(ger)?",
              "org/apache/hadoop/io/(Text|[A-Za-z]+Writable)\\.(<init>|get)"));

  private static final String DEFINE = "org/apache/hadoop/io/WritableComparator.define";
  private static final Set<String> MAKE_AN_ENUM = Set.of("<init>", "$values");

  private Initializers() {}

  /** The constants of an enum that passes can't be changed either. */
  static boolean areRepeatable(ClassNode type) {
    boolean isEnum = (type.access & Opcodes.ACC_ENUM) != 0;
    if (isEnum && !type.fields.stream().allMatch(Initializers::isFixedInAConstant)) {
      return false;
    }
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>") || (isEnum && MAKE_AN_ENUM.contains(method.name))) {
        for (AbstractInsnNode step : method.instructions) {
          if (!isRepeatable(step, type, isEnum)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private static boolean isFixedInAConstant(FieldNode field) {
    return Modifier.isStatic(field.access)
        || (Modifier.isFinal(field.access)
            && (field.desc.length() == 1 || field.desc.equals("Ljava/lang/String;")));
  }

  private static boolean isRepeatable(AbstractInsnNode step, ClassNode type, boolean isEnum) {
    String own = type.name;
    if (step instanceof FieldInsnNode field) {
      // A field that it inherits is named as its own too.
      return (field.owner.equals(own)
              && type.fields.stream().anyMatch(declared -> declared.name.equals(field.name)))
          || REPEATABLE.matcher(field.owner + "." + field.name).matches();
    }
    if (step instanceof MethodInsnNode call) {
      return REPEATABLE.matcher(call.owner + "." + call.name).matches()
          || (isEnum && call.owner.equals(own) && MAKE_AN_ENUM.contains(call.name))
          || definesOwnComparator(call, own)
          || definesOwnComparator(call.getNext(), own);
    }
    return !(step instanceof InvokeDynamicInsnNode);
  }

  /** {@code define(Own.class, new Any())}. Hadoop demands that such a comparator keep no state. */
  private static boolean definesOwnComparator(AbstractInsnNode step, String own) {
    return step instanceof MethodInsnNode call
        && DEFINE.equals(call.owner + "." + call.name)
        && call.getPrevious() instanceof MethodInsnNode constructor
        && (constructor.name + constructor.desc).equals("<init>()V")
        && constructor.getPrevious().getOpcode() == Opcodes.DUP
        && constructor.getPrevious().getPrevious().getPrevious() instanceof LdcInsnNode key
        && key.cst.equals(Type.getObjectType(own));
  }
}
