package io.mrspec.launcher.spectest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.input.Compression;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.spec.Argument;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.SourceSpec;
import io.mrspec.core.spec.SpecTest;
import io.mrspec.launcher.plan.StandIns;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** One test's {@code files}, saved in a folder, in the place of the paths that the spec names. */
final class TestFiles implements StandIns {
  private final SpecTest test;
  private final Path root;
  private final Map<String, String> params = new HashMap<>();
  private final Set<String> unused;
  private boolean readsOwnInput;
  private final Set<String> missing = new LinkedHashSet<>();

  TestFiles(SpecTest test, Path folder) {
    this.test = test;
    root = folder.resolve(TextFile.STAND_INS);
    unused = new TreeSet<>(test.files().keySet());
  }

  /** Learns the parameters, which a path under {@code files} may hold as the job's does. */
  void read(JobSpec spec) {
    readsOwnInput = spec.input().isEmpty() && spec.sources().anyMatch(SourceSpec::readsInput);
    spec.arguments().stream()
        .filter(Argument::isOwn)
        .forEach(each -> params.put("${params." + each.name() + "}", each.text()));
  }

  /** Saves the test's {@code input}, and returns its path. */
  String saveInput() throws IOException {
    Path file = root.resolveSibling("in").resolve(TextFile.STAND_INS).resolve(test.inputName());
    Files.createDirectories(file.getParent());
    return Files.write(file, test.input()).toString();
  }

  /** Whether a job reads the test's {@code input} even if that has no line. */
  boolean readsOwnInput() {
    return readsOwnInput;
  }

  /** What is wrong with the test's {@code files}, once the spec has been planned. */
  Optional<String> lack() {
    return missing.stream()
        .findFirst()
        .map(
            path ->
                "a test never reads the real '"
                    + path
                    + "'; give its lines in the test, as in files: {\""
                    + path
                    + "\": [...]}");
  }

  Optional<String> surplus() {
    return unused.stream()
        .findFirst()
        .map(path -> "no job names the path '" + path + "' of 'files'");
  }

  /**
   * A path is stood in for by its own entry, by those in it as a folder, or by those it matches.
   */
  @Override
  public synchronized List<String> ofInput(String typed, File local, Configuration conf)
      throws IOException {
    if (local.toPath().startsWith(root.getParent())) {
      return List.of(typed);
    }
    List<String> found = find(typed);
    if (found.isEmpty()) {
      missing.add(typed);
      throw new IOException("the test has nothing in its place");
    }
    return found;
  }

  /** A script is the job's code. A test with no {@code files} takes all side files as that. */
  @Override
  public synchronized List<String> ofSideFile(
      String typed, File local, Configuration conf, boolean mayBeScript) throws IOException {
    return (mayBeScript || test.files().isEmpty()) && find(typed).isEmpty()
        ? List.of(typed)
        : ofInput(typed, local, conf);
  }

  private List<String> find(String typed) throws IOException {
    String wanted = inRoot(typed);
    Set<String> found = new LinkedHashSet<>();
    for (String key : new TreeSet<>(test.files().keySet())) {
      String path =
          inRoot(
              StringUtils.replaceEach(
                  key,
                  params.keySet().toArray(String[]::new),
                  params.values().toArray(String[]::new)));
      Optional<String> named =
          path.equals(wanted) || path.startsWith(wanted + "#")
              ? Optional.of(path)
              : partNamedBy(wanted, path);
      if (named.isPresent()) {
        Path file = save(path, test.files().getOrDefault(key, List.of()));
        found.add((named.get().equals(path) ? file : root.resolve(named.get())).toString());
        unused.remove(key);
      }
    }
    return List.copyOf(found);
  }

  /** The path itself or the folder above it that a name or a glob means. */
  private static Optional<String> partNamedBy(String wanted, String path) {
    for (Path part = Path.of(path); part != null; part = part.getParent()) {
      if (part.toString().equals(wanted) || matches(wanted, part)) {
        return Optional.of(part.toString());
      }
    }
    return wanted.isEmpty() ? Optional.of("") : Optional.empty();
  }

  private static boolean matches(String glob, Path path) {
    try {
      return path.getFileSystem().getPathMatcher("glob:" + glob).matches(path);
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  /** Lines are saved as text or with gzip, so a name loses any suffix that says otherwise. */
  private Path save(String path, List<String> lines) throws IOException {
    Path file =
        root.resolve(
            path.replaceFirst("(?!\\.gz$)(?i)" + Compression.SUFFIX + "$", "")
                .replaceFirst("(?i)\\.parquet$", "$0.csv"));
    if (!Files.isRegularFile(file)) {
      Files.createDirectories(file.getParent());
      try (OutputStream stored = Files.newOutputStream(file);
          OutputStream out = path.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
        for (String line : lines) {
          out.write((line + "\n").getBytes(UTF_8));
        }
      }
    }
    return file;
  }

  /** Any path or address, as one that stays below a folder. */
  private static String inRoot(String path) {
    return Path.of(path.replaceFirst("^([a-zA-Z][\\w+.-]*):/", "$1/").replaceFirst("^/", "root/"))
        .normalize()
        .toString()
        .replaceAll("(?<=^|/)\\.\\.(?=/|$)", "up");
  }
}
