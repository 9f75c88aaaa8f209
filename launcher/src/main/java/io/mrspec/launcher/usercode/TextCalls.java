package io.mrspec.launcher.usercode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import org.apache.hadoop.io.Text;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes a class turn {@code Text} into {@code String} and back by a short way. Hadoop's goes
 * through a thread's coder and two buffers, which is a third of what a usual mapper does.
 */
public final class TextCalls {
  private static final String TEXT = Type.getInternalName(Text.class);
  private static final String OF_STRING = "(Ljava/lang/String;)V";
  private static final float BYTES_PER_CHAR = UTF_8.newEncoder().averageBytesPerChar();
  private static final VarHandle BYTES = field("bytes", byte[].class);
  private static final VarHandle LENGTH = field("length", int.class);

  private TextCalls() {}

  /** Called by changed classes, in place of {@code text.toString()}. */
  public static String decode(Text text) {
    return text.getClass() == Text.class
        ? new String(text.getBytes(), 0, text.getLength(), UTF_8)
        : text.toString();
  }

  /** In place of {@code text.set(value)}. The array is new, and as long as Hadoop's would be. */
  public static void set(Text text, @Nullable String value) {
    if (value == null || text.getClass() != Text.class || !setAscii(text, value)) {
      text.set(value);
    }
  }

  private static boolean setAscii(Text text, String value) {
    int length = value.length();
    byte[] bytes = new byte[(int) (length * BYTES_PER_CHAR)];
    for (int at = 0; at < length; at++) {
      char next = value.charAt(at);
      if (next >= 0x80) {
        return false;
      }
      bytes[at] = (byte) next;
    }
    text.clear();
    BYTES.set(text, bytes);
    LENGTH.set(text, length);
    return true;
  }

  /** The changed class file, if it makes any such call. */
  static Optional<byte[]> redirect(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (!namesText(reader)) {
      return Optional.empty();
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new Redirector(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return Optional.of(writer.toByteArray());
  }

  private static boolean namesText(ClassReader reader) {
    int classTag = 7;
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0
          && reader.readByte(at - 1) == classTag
          && reader.readUTF8(at, buffer).equals(TEXT)) {
        return true;
      }
    }
    return false;
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup())
          .findVarHandle(Text.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of Hadoop has no Text." + name, e);
    }
  }

  private static final class Redirector extends MethodVisitor {
    Redirector(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String types, boolean isInterface) {
      boolean isVirtual = opcode == Opcodes.INVOKEVIRTUAL;
      String call = owner.equals(TEXT) ? method + types : "";
      if (isVirtual && call.equals("toString()Ljava/lang/String;")) {
        requireReceiver();
        callOurs("decode", "(L" + TEXT + ";)Ljava/lang/String;");
      } else if (isVirtual && call.equals("set" + OF_STRING)) {
        super.visitInsn(Opcodes.SWAP);
        requireReceiver();
        super.visitInsn(Opcodes.SWAP);
        callOurs("set", "(L" + TEXT + ";Ljava/lang/String;)V");
      } else if (call.equals("<init>" + OF_STRING)) {
        super.visitInsn(Opcodes.DUP2);
        super.visitInsn(Opcodes.POP);
        super.visitMethodInsn(opcode, TEXT, method, "()V", false);
        callOurs("set", "(L" + TEXT + ";Ljava/lang/String;)V");
      } else {
        super.visitMethodInsn(opcode, owner, method, types, isInterface);
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 2, maxLocals);
    }

    /** Here, so that Java's message names the variable that is null. */
    private void requireReceiver() {
      super.visitInsn(Opcodes.DUP);
      super.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
      super.visitInsn(Opcodes.POP);
    }

    private void callOurs(String method, String types) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, Type.getInternalName(TextCalls.class), method, types, false);
    }
  }
}
