package io.mrspec.launcher.usercode.guard;

import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/** Finds and changes the calls in a class file. */
public final class MethodCalls {
  private static final int METHOD_TAG = 10;
  private static final int INTERFACE_METHOD_TAG = 11;

  private MethodCalls() {}

  /**
   * Whether a test passes the owner and name of any method that the class refers to. It reads only
   * the constant pool, which is all that most classes cost.
   */
  public static boolean namesAny(ClassReader reader, BiPredicate<String, String> test) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      int tag = at == 0 ? 0 : reader.readByte(at - 1);
      if (tag == METHOD_TAG || tag == INTERFACE_METHOD_TAG) {
        String method = reader.readUTF8(reader.getItem(reader.readUnsignedShort(at + 2)), buffer);
        if (test.test(reader.readClass(at, buffer), method)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The class file with each method passed through a filter, which must add no branch. */
  public static byte[] rewrite(ClassReader reader, UnaryOperator<MethodVisitor> filter) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return filter.apply(super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }
}
