package io.mrspec.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.spec.SpecException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.apache.commons.codec.digest.DigestUtils;

/** The user's {@code .java} files, read once, so that what is compiled is what was hashed. */
final class JavaSources {
  private static final String SOURCE = ".java";
  private static final String CLASS = ".class";

  private final Map<File, Source> sources = new LinkedHashMap<>();
  private final List<File> classPath;

  /** {@code given} is the user's other code, which these may call. */
  JavaSources(List<File> files, List<File> given, File workingFolder) {
    try {
      for (File file : files) {
        String shown =
            workingFolder.getAbsoluteFile().toPath().relativize(file.toPath()).toString();
        sources.putIfAbsent(
            file.getCanonicalFile(),
            new Source(file, shown.startsWith("..") ? file.getPath() : shown));
      }
    } catch (IOException e) {
      throw new SpecException("a source can't be read: " + e);
    }
    Stream<File> ours =
        Stream.concat(
            Stream.of(UserCode.locationOf(UserCode.class), UserCode.locationOf(Plugin.class)),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(File::new));
    classPath = Stream.concat(given.stream(), ours).distinct().toList();
  }

  static boolean isSource(File file) {
    return file.getName().endsWith(SOURCE);
  }

  /** A hash of all that shapes the classes. Constants are copied into them from the class path. */
  String hash() {
    MessageDigest digest = DigestUtils.getSha256Digest();
    Consumer<String> add = text -> DigestUtils.updateDigest(digest, text.length() + ":" + text);
    add.accept(Runtime.version().toString());
    sources.forEach((file, source) -> List.of(file.getName(), source.text).forEach(add));
    classPath.stream()
        .flatMap(
            entry ->
                entry.isDirectory()
                    ? SourceFolder.filesIn(entry).filter(file -> file.getName().endsWith(CLASS))
                    : Stream.of(entry))
        .forEach(file -> add.accept(file + " " + file.length() + " " + file.lastModified()));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Throws the compiler's own report if there is an error. */
  void compileTo(Path folder) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new SpecException(
          "this Java has no compiler for .java files: set JAVA_HOME to a JDK, or give a jar");
    }
    String path =
        classPath.stream().map(File::getPath).collect(Collectors.joining(File.pathSeparator));
    // With no source path, nothing is compiled that the hash lacks.
    List<String> options =
        List.of(
            "-d",
            folder.toString(),
            "-cp",
            path,
            "-sourcepath",
            folder.toString(),
            "-proc:none",
            "-g",
            "-nowarn");
    StringWriter report = new StringWriter();
    try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
      if (!compiler.getTask(report, files, null, options, null, sources.values()).call()) {
        boolean lacksNames = report.toString().matches("(?s).*(symbol: +class|does not exist).*");
        throw new SpecException(
            report.toString().strip()
                + (lacksNames
                    ? "\nIf it needs other sources or jars, name them or their folder too."
                    : ""));
      }
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String shown;
    private final String text;

    Source(File file, String shown) throws IOException {
      super(file.toURI(), JavaFileObject.Kind.SOURCE);
      this.shown = shown;
      try {
        text =
            UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(Files.readAllBytes(file.toPath())))
                .toString()
                .replaceFirst("^\uFEFF", "");
      } catch (CharacterCodingException e) {
        throw new SpecException(shown + " is not valid UTF-8; save it as UTF-8");
      }
    }

    @Override
    public String getName() {
      return shown;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** As when Java itself runs a source, the file may have any name. */
    @Override
    public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
      return simpleName.endsWith("-info") ? super.isNameCompatible(simpleName, kind) : true;
    }
  }
}
