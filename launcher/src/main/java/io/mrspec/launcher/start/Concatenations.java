package io.mrspec.launcher.start;

import java.util.List;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/**
 * Has a class join its strings with a {@code StringBuilder}. Java 17 would generate several classes
 * for each shape of concatenation that a run meets, and can't archive them.
 */
final class Concatenations {
  /** Stands for an argument in the recipe of a {@code StringConcatFactory}. */
  private static final String ARGUMENT = "\1";

  private static final Type BUILDER = Type.getType(StringBuilder.class);
  private static final Type OBJECT = Type.getType(Object.class);

  private Concatenations() {}

  static void unlink(ClassNode type) {
    boolean isInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
    for (MethodNode method : List.copyOf(type.methods)) {
      for (AbstractInsnNode step : method.instructions.toArray()) {
        // Further constants are for a text that has the recipe's own marks in it.
        if (step instanceof InvokeDynamicInsnNode call
            && call.bsm.getName().equals("makeConcatWithConstants")
            && call.bsmArgs.length == 1) {
          Method joiner = new Method("concat$" + type.methods.size(), call.desc);
          addJoiner(type, joiner, (String) call.bsmArgs[0]);
          method.instructions.set(
              step,
              new MethodInsnNode(
                  Opcodes.INVOKESTATIC, type.name, joiner.getName(), call.desc, isInterface));
        }
      }
    }
  }

  private static void addJoiner(ClassNode type, Method joiner, String recipe) {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    GeneratorAdapter code = new GeneratorAdapter(access, joiner, null, null, type);
    code.newInstance(BUILDER);
    code.dup();
    code.invokeConstructor(BUILDER, Method.getMethod("void <init>()"));
    String[] texts = recipe.split(ARGUMENT, -1);
    for (int index = 0; index < texts.length; index++) {
      code.push(texts[index]);
      append(code, OBJECT);
      if (index < texts.length - 1) {
        code.loadArg(index);
        append(code, joiner.getArgumentTypes()[index]);
      }
    }
    code.invokeVirtual(BUILDER, Method.getMethod("String toString()"));
    code.returnValue();
    code.endMethod();
  }

  private static void append(GeneratorAdapter code, Type given) {
    Type taken =
        switch (given.getSort()) {
          case Type.BYTE, Type.SHORT -> Type.INT_TYPE;
          case Type.OBJECT, Type.ARRAY -> OBJECT;
          default -> given;
        };
    code.invokeVirtual(BUILDER, new Method("append", BUILDER, new Type[] {taken}));
  }
}
