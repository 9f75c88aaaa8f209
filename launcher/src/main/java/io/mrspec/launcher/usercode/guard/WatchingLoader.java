package io.mrspec.launcher.usercode.guard;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Optional;
import java.util.jar.Manifest;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * A loader whose classes show it some of their calls before they make them. It turns an exit into a
 * failure of the task: on a cluster the call ends one container, but in a local run it would end
 * the launcher, perhaps with status 0. In a sample, it also shows the calls to a {@link Guard}.
 */
public abstract class WatchingLoader extends URLClassLoader {
  /** A subclass must load this class as a copy. */
  protected static final String DRIVERS = "io.mrspec.launcher.usercode.guard.JdbcDrivers";

  private final Optional<Guard> guard;
  private final Rules rules;
  private volatile @Nullable Error exit;

  static {
    registerAsParallelCapable();
  }

  @SuppressWarnings("this-escape") // the rules load nothing before a class is asked for
  protected WatchingLoader(String name, URL[] classPath, Optional<Guard> guard) {
    super(name, classPath, WatchingLoader.class.getClassLoader());
    this.guard = guard;
    rules = new Rules(this, guard.isPresent());
  }

  /** Throws again if a class tried to exit, which it may have caught, or done on another thread. */
  public final void requireNoExit() {
    Error tried = exit;
    if (tried != null) {
      throw tried;
    }
  }

  /** Takes this loader's drivers from {@code DriverManager}, until they are next asked for. */
  protected final void releaseDrivers() {
    if (guard.isEmpty() && findLoadedClass("java.sql.DriverManager") != null) {
      tellDrivers("release");
    }
  }

  protected final Optional<Guard> guard() {
    return guard;
  }

  @Override
  protected final Class<?> findClass(String name) throws ClassNotFoundException {
    URL resource = findResource(fileOf(name));
    if (resource == null) {
      throw new ClassNotFoundException(name);
    }
    return define(name, resource, true);
  }

  /** Defines a class of this loader's own from the launcher's file of it, if there is one. */
  protected final Class<?> defineCopy(String name) throws ClassNotFoundException {
    URL resource = getParent().getResource(fileOf(name));
    return resource == null || resource.getProtocol().equals("jrt")
        ? super.loadClass(name, false)
        : define(name, resource, false);
  }

  /** A class file as the subclass has changed it, if it has. */
  protected abstract Optional<byte[]> adapt(byte[] classFile);

  /** Whether a class may end the process, by a method of this name. */
  protected boolean allowsExit(String method, @Nullable Object status) {
    return false;
  }

  protected static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  final void before(
      String owner, String method, @Nullable Object receiver, @Nullable Object[] arguments) {
    Rule rule = rules.find(owner, method).orElse(null);
    if (rule == null || (rule.effect() == Effect.HANDLE && !namesWatchedCall(arguments))) {
      return;
    }
    if (rule.effect() == Effect.EXIT) {
      if (allowsExit(method, arguments[0])) {
        return;
      }
      String call = owner.substring(owner.lastIndexOf('/') + 1) + "." + method;
      Error refusal = new Refusal("it called " + call + "(" + arguments[0] + ")");
      exit = refusal;
      throw refusal;
    } else if (rule.effect() == Effect.REFLECT && receiver instanceof Executable target) {
      before(
          ownerOf(target),
          nameOf(target),
          target instanceof Constructor ? null : arguments[0],
          arguments[arguments.length - 1] instanceof Object[] passed ? passed : new Object[0]);
    } else if (guard.isPresent()) {
      guard.get().check(new Call(rule, receiver, Arrays.asList(arguments)));
    } else {
      tellDrivers("register");
    }
  }

  /** For the arguments of a {@code Lookup}: a method, or a class or receiver and then a name. */
  private boolean namesWatchedCall(@Nullable Object[] arguments) {
    Object first = arguments[0];
    if (first instanceof Executable target) {
      return rules.find(ownerOf(target), nameOf(target)).isPresent();
    }
    String name =
        arguments[arguments.length > 1 ? 1 : 0] instanceof String given ? given : Rule.CONSTRUCTOR;
    return first != null
        && rules
            .find(
                Type.getInternalName(first instanceof Class<?> type ? type : first.getClass()),
                name)
            .isPresent();
  }

  private static String ownerOf(Executable target) {
    return Type.getInternalName(target.getDeclaringClass());
  }

  private static String nameOf(Executable target) {
    return target instanceof Constructor ? Rule.CONSTRUCTOR : target.getName();
  }

  private void tellDrivers(String method) {
    try {
      loadClass(DRIVERS).getMethod(method).invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("can't " + method + " the JDBC drivers", e);
    }
  }

  private Class<?> define(String name, URL resource, boolean isOwn) throws ClassNotFoundException {
    try {
      ClassFile file = new ClassFile(resource);
      byte[] bytes = file.read();
      Optional<byte[]> changed = name.equals(DRIVERS) ? Optional.empty() : rewrite(bytes);
      if (isOwn && changed.isEmpty()) {
        return super.findClass(name);
      }
      ClassFile.Origin origin = file.origin(name);
      if (origin.manifest().isPresent()) {
        definePackageOf(name, origin.manifest().get(), origin.source().getLocation());
      }
      bytes = changed.orElse(bytes);
      return defineClass(name, bytes, 0, bytes.length, origin.source());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private Optional<byte[]> rewrite(byte[] classFile) {
    try {
      Optional<byte[]> adapted = adapt(classFile);
      return ClassRewriter.rewrite(adapted.orElse(classFile), rules).or(() -> adapted);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // It is damaged, which Java will say, or too new or too large for ASM.
      guard.ifPresent(watching -> watching.stop("loaded code that can't be watched"));
      return Optional.empty();
    }
  }

  private void definePackageOf(String className, Manifest manifest, URL location) {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    try {
      if (!name.isEmpty() && getDefinedPackage(name) == null) {
        definePackage(name, manifest, location);
      }
    } catch (IllegalArgumentException ignored) {
      // Another thread has just defined it.
    }
  }
}
