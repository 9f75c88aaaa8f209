package io.mrspec.launcher.usercode.quick;

import io.mrspec.launcher.usercode.guard.MethodCalls;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassTooLargeException;
import org.apache.xbean.asm9.MethodTooLargeException;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/**
 * Makes a class call stand-ins for some methods. A stand-in is a public static method of the same
 * name, which takes the receiver first if there is one.
 */
public final class QuickCalls {
  private static final String TEXT = "org/apache/hadoop/io/Text";
  private static final String OF_STRING = "(Ljava/lang/String;)V";

  private static final Map<String, StandIns> BY_OWNER =
      Map.of(
          TEXT,
          new StandIns(TextCalls.class),
          "java/lang/String",
          new StandIns(StringCalls.class),
          "java/lang/Double",
          new StandIns(DecimalCalls.class),
          "java/lang/Float",
          new StandIns(DecimalCalls.class),
          "java/io/DataOutput",
          new StandIns(BytesOutput.Calls.class),
          "java/io/DataInput",
          new StandIns(BytesInput.Calls.class),
          "org/apache/hadoop/io/WritableUtils",
          new StandIns(VariableLengthCalls.class));

  private QuickCalls() {}

  /** The changed class file, if it may make any such call. */
  public static Optional<byte[]> redirect(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    try {
      return MethodCalls.namesAny(reader, QuickCalls::mayHaveStandIn)
          ? Optional.of(MethodCalls.rewrite(reader, Redirector::new))
          : Optional.empty();
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      // It must still get the changes that it can't do without.
      return Optional.empty();
    }
  }

  private static boolean mayHaveStandIn(String owner, String method) {
    StandIns standIns = BY_OWNER.get(owner);
    return standIns != null && (owner.equals(TEXT) || standIns.names.contains(method));
  }

  private static final class StandIns {
    private final String owner;
    private final Set<String> names = new HashSet<>();
    private final Set<String> signatures = new HashSet<>();

    StandIns(Class<?> type) {
      owner = Type.getInternalName(type);
      for (Method method : type.getDeclaredMethods()) {
        if (Modifier.isPublic(method.getModifiers())) {
          names.add(method.getName());
          signatures.add(method.getName() + Type.getMethodDescriptor(method));
        }
      }
    }
  }

  private static final class Redirector extends MethodVisitor {
    Redirector(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String types, boolean isInterface) {
      StandIns standIns = BY_OWNER.get(owner);
      String withReceiver =
          opcode == Opcodes.INVOKESTATIC ? types : "(L" + owner + ";" + types.substring(1);
      if (standIns != null && owner.equals(TEXT) && (method + types).equals("<init>" + OF_STRING)) {
        emit(Opcodes.DUP2, Opcodes.POP);
        super.visitMethodInsn(opcode, TEXT, method, "()V", false);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, standIns.owner, "set", withReceiver, false);
      } else if (standIns != null
          && opcode != Opcodes.INVOKESPECIAL
          && standIns.signatures.contains(method + withReceiver)) {
        if (opcode == Opcodes.INVOKEVIRTUAL) {
          requireReceiver(Type.getArgumentTypes(types).length);
        }
        super.visitMethodInsn(Opcodes.INVOKESTATIC, standIns.owner, method, withReceiver, false);
      } else {
        super.visitMethodInsn(opcode, owner, method, types, isInterface);
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 2, maxLocals);
    }

    /**
     * Here, so that Java's message names the variable that is null. Two arguments at most lie above
     * it, and neither is a long or a double.
     */
    private void requireReceiver(int arguments) {
      switch (arguments) {
        case 0 -> emit(Opcodes.DUP);
        case 1 -> emit(Opcodes.DUP2, Opcodes.POP);
        default -> emit(Opcodes.DUP2_X1, Opcodes.POP2, Opcodes.DUP_X2);
      }
      super.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
      emit(Opcodes.POP);
    }

    private void emit(int... opcodes) {
      for (int opcode : opcodes) {
        super.visitInsn(opcode);
      }
    }
  }
}
