package io.mrspec.launcher.usercode.guard;

import org.jspecify.annotations.Nullable;

/** What rewritten classes call. Each call goes to its caller's loader, on whichever thread. */
public final class Hooks {
  static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private Hooks() {}

  /** Throws if the call is not to be made. */
  public static void before(
      @Nullable Object receiver, @Nullable Object[] arguments, String owner, String method) {
    if (STACK.getCallerClass().getClassLoader() instanceof WatchingLoader loader) {
      loader.before(owner, method, receiver, arguments);
    }
  }

  public static void madeTemporary(Object file) {
    if (STACK.getCallerClass().getClassLoader() instanceof WatchingLoader loader) {
      loader.guard().ifPresent(guard -> guard.adopt(file));
    }
  }
}
