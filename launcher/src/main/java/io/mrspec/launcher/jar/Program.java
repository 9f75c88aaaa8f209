package io.mrspec.launcher.jar;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.plan.UserCode;
import io.mrspec.launcher.submit.Scratch;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.util.RunJar;

/**
 * A jar, a source file or a folder that is to be run, with its words.
 *
 * @param named the paths that the user gave for its code
 * @param unpacked the jars and the folder of classes that were inside its jar
 * @param classPath all that the driver and local tasks load from
 * @param shipped the part of that which a cluster is sent
 * @param installed the launcher's own jars that tasks need
 */
record Program(
    String mainClass,
    List<String> arguments,
    List<File> named,
    List<File> unpacked,
    List<File> classPath,
    List<File> shipped,
    List<File> installed) {
  /** What a program may expect as files of their own, since Hadoop unpacks its jar. */
  private static final Pattern UNPACKED =
      Pattern.compile("(?s)classes/.*|(?!META-INF/).*(?<!\\.class|/)");

  static Program of(JarRequest request, Scratch scratch) throws IOException {
    File file = request.file(request.program());
    if (!file.exists()) {
      throw new SpecException(request.program() + " does not exist");
    }
    List<File> environment = hadoopClassPath(request);
    boolean isJar = file.isFile() && !file.getName().endsWith(".java");
    List<String> paths = new ArrayList<>(List.of(request.program()));
    paths.addAll(request.jars());
    List<File> named = paths.stream().map(request::file).toList();
    if (!isJar) {
      environment.stream().filter(File::isFile).forEach(jar -> paths.add(jar.getPath()));
    }
    UserCode code = new UserCode(paths, request.workingFolder());
    List<File> shipped = new ArrayList<>(code.classPath());
    Set<File> classPath = new LinkedHashSet<>(request.confFolder().stream().toList());
    code.compiled().filter(classes -> !isJar).ifPresent(classPath::add);
    classPath.addAll(environment);
    List<File> unpacked = new ArrayList<>();
    if (isJar) {
      File folder = scratch.newFolder();
      RunJar.unJar(file, folder, UNPACKED);
      classPath.add(folder);
      Stream.of(new File(folder, "classes")).filter(File::exists).forEach(unpacked::add);
      unpacked.addAll(UserCode.filesIn(new File(folder, "lib"), "jar|zip"));
    }
    shipped.addAll(unpacked);
    classPath.addAll(shipped);

    List<String> words = new ArrayList<>(request.words());
    String mainClass;
    if (isJar) {
      mainClass = inManifest(file).orElseGet(() -> MainClasses.ofJar(file, classPath, words));
    } else {
      List<File> places = file.isFile() ? List.of() : List.of(file);
      mainClass =
          MainClasses.ofSources(
              file, Stream.concat(code.compiled().stream(), places.stream()).toList(), words);
    }
    return new Program(
        mainClass, words, named, unpacked, List.copyOf(classPath), shipped, code.installed());
  }

  private static Optional<String> inManifest(File file) throws IOException {
    try (JarFile jar = new JarFile(file)) {
      return Optional.ofNullable(jar.getManifest())
          .map(Manifest::getMainAttributes)
          .map(attributes -> attributes.getValue(Attributes.Name.MAIN_CLASS))
          .map(name -> name.strip().replace('/', '.'));
    }
  }

  /** As in any class path, an entry that does not exist is passed over. */
  private static List<File> hadoopClassPath(JarRequest request) {
    List<File> entries = new ArrayList<>();
    for (String entry :
        System.getenv().getOrDefault("HADOOP_CLASSPATH", "").split(File.pathSeparator, -1)) {
      File file = request.file(entry);
      if (file.getName().equals("*")) {
        entries.addAll(UserCode.jarsIn(file.getParentFile()));
      } else if (!entry.isEmpty() && file.exists()) {
        entries.add(file);
      }
    }
    return entries;
  }
}
