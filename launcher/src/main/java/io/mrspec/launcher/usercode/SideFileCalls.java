package io.mrspec.launcher.usercode;

import io.mrspec.launcher.usercode.guard.MethodCalls;
import java.io.File;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes a class find side files by their bare names, though they are not in the working folder. A
 * process can't change that folder, and under the Java API it is the user's own.
 */
public final class SideFileCalls {
  /** Java's ways to a file whose first argument is a path, and which have at most one more. */
  private static final Pattern TAKES_PATH =
      Pattern.compile(
          "(java/io/(File|FileInputStream|FileReader|RandomAccessFile)\\.<init>"
              + "|java/util/(zip/Zip|jar/Jar)File\\.<init>"
              + "|java/nio/file/(Paths\\.get|Path\\.of|FileSystem\\.getPath))"
              + "\\(Ljava/lang/String;.*");

  private static final String START = "java/lang/ProcessBuilder.start";

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private SideFileCalls() {}

  /** Called by changed classes: the path to use in place of the one that they have given. */
  public static @Nullable String pathFor(@Nullable String path) {
    Optional<File> folder = folderOf(STACK.getCallerClass());
    if (path == null || folder.isEmpty()) {
      return path;
    }
    String first = path.replaceFirst("^(\\./)+", "").split("/", 2)[0];
    boolean isThere =
        !first.isEmpty() && !first.equals("..") && new File(folder.get(), first).exists();
    return isThere ? new File(folder.get(), path).getPath() : path;
  }

  /** Called by changed classes: a process starts among the side files, unless told otherwise. */
  public static ProcessBuilder amongSideFiles(ProcessBuilder process) {
    Optional<File> folder = folderOf(STACK.getCallerClass());
    return process.directory() == null ? process.directory(folder.orElse(null)) : process;
  }

  /** The changed class file, if it may make any such call. */
  static Optional<byte[]> redirect(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    return MethodCalls.namesAny(reader, (owner, method) -> mayTakePath(owner + "." + method))
        ? Optional.of(MethodCalls.rewrite(reader, Redirector::new))
        : Optional.empty();
  }

  private static Optional<File> folderOf(Class<?> caller) {
    return caller.getClassLoader() instanceof UserClassLoader loader
        ? loader.sideFolder()
        : Optional.empty();
  }

  private static boolean mayTakePath(String method) {
    return method.equals(START) || TAKES_PATH.matcher(method + "(Ljava/lang/String;").matches();
  }

  private static final class Redirector extends MethodVisitor {
    Redirector(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String types, boolean isInterface) {
      if (TAKES_PATH.matcher(owner + "." + method + types).matches()) {
        passThrough("pathFor", String.class, Type.getArgumentTypes(types).length > 1);
      } else if (START.equals(owner + "." + method)) {
        passThrough("amongSideFiles", ProcessBuilder.class, false);
      }
      super.visitMethodInsn(opcode, owner, method, types, isInterface);
    }

    private void passThrough(String method, Class<?> operand, boolean isUnderAnother) {
      int turnOver = isUnderAnother ? Opcodes.SWAP : Opcodes.NOP;
      Type type = Type.getType(operand);
      super.visitInsn(turnOver);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(SideFileCalls.class),
          method,
          Type.getMethodDescriptor(type, type),
          false);
      super.visitInsn(turnOver);
    }
  }
}
