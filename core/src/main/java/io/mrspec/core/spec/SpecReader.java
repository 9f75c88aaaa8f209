package io.mrspec.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A parsed YAML or JSON document, from which a {@link JobSpec} is read for given parameters. */
public final class SpecReader {
  private static final int MAX_BYTES = 1 << 20;

  /** What each use of a spec counts for besides its text, so that uses of uses are bounded. */
  private static final int CHARACTERS_OF_A_USE = 1000;

  private final Node root;
  private final int characters;
  private final Map<String, String> partNames;
  private final boolean isBundled;

  private SpecReader(Node root, int characters, Map<String, String> partNames, boolean isBundled) {
    this.isBundled = isBundled;
    this.root = root;
    this.characters = characters;
    this.partNames = partNames;
  }

  /**
   * Parses UTF-8 text.
   *
   * @param file the name for messages; one that ends in {@code .json} means JSON
   * @throws SpecException if it is no such document, or is past the limits
   */
  public static SpecReader parse(InputStream in, String file) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new SpecException(new Location(file, 0), "the spec is past the limit of 1 MiB");
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      String body = text.startsWith("\uFEFF") ? text.substring(1) : text;
      boolean isJson = file.toLowerCase(Locale.ROOT).endsWith(".json");
      return new SpecReader(
          isJson ? JsonNodes.parse(body, file) : YamlNodes.parse(body, file),
          body.length(),
          Map.of(),
          false);
    } catch (CharacterCodingException e) {
      throw new SpecException(
          new Location(file, 0), "the spec is not valid UTF-8; save it as UTF-8");
    }
  }

  /** The same spec as a bundled pipeline, in which these names of parts stand for others. */
  public SpecReader bundled(Map<String, String> others) {
    return new SpecReader(root, characters, others, true);
  }

  public String description() {
    return new Fields(root, "a spec", new Problems()).rawText("description").orElse("");
  }

  public List<Parameter> parameters(Library library) {
    Reading reading = new Reading(root.at().file(), library, Map.of(), new Problems());
    return new Parameters(open(root, reading), this::partName, reading).all();
  }

  /** The spec's own tests, which need no parameter's value. */
  public List<SpecTest> tests(Problems problems) {
    return TestReader.readAll(new Fields(root, "a spec", problems), problems);
  }

  /**
   * Reads the spec, noting each mistake. If there is one, the result serves only to find more.
   *
   * @throws SpecException if there is a mistake that leaves nothing to go on with
   */
  public JobSpec read(Map<String, String> params, Library library, Problems problems) {
    return read(params, library, problems, spec -> {});
  }

  /** The same, and tells of what was read before any mistake is thrown. */
  public JobSpec read(
      Map<String, String> params, Library library, Problems problems, Consumer<JobSpec> hearer) {
    Map<String, Template> given = new LinkedHashMap<>();
    params.forEach(
        (name, text) -> given.put(name, Template.of(text, Location.ofCommand("-p " + name))));
    Map<String, String> results = new HashMap<>();
    Reading reading = new Reading(root.at().file(), library, results, problems);
    JobSpec spec = read(given, reading);
    if (!results.isEmpty() && !reading.isBroken()) {
      // A job may name a later one, whose result was not known yet.
      reading = new Reading(reading.root, library, results, problems);
      spec = read(given, reading);
    }
    hearer.accept(spec);
    if (reading.isBroken()) {
      problems.throwIfAny();
    }
    return spec;
  }

  private JobSpec read(Map<String, Template> given, Reading reading) {
    Fields top = open(root, reading);
    JobList list = new JobList(top, this::partName, given, Optional.empty(), reading);
    List<JobEntry> jobs = jobsOf(list);
    return new JobSpec(
        top.rawText("name").orElse(root.at().file().replaceAll("^.*/|\\.[^.]*$", "")),
        top.rawText("description").orElse(""),
        list.values().texts(top, "input"),
        list.values().text(top, "output"),
        reading.arguments,
        list.values().conf(top),
        jobs,
        tests(reading.problems),
        top.at());
  }

  /**
   * The spec's jobs for a job that uses it, each with the settings that they share.
   *
   * @param isInstalled everything in the spec is to count as written where it is used
   */
  List<JobEntry> jobsFor(
      Located<String> user, Map<String, Template> given, boolean isInstalled, Reading reading) {
    reading.count(characters + CHARACTERS_OF_A_USE, user.at());
    if (reading.open.size() == Node.MAX_DEPTH) {
      throw new SpecException(
          user.at(), "specs use each other past the limit of " + Node.MAX_DEPTH + " levels");
    }
    reading.open.add(this);

    Fields top = open(isInstalled ? root.movedTo(user.at()) : root, reading);
    JobList list = new JobList(top, this::partName, given, Optional.of(user), reading);
    List<JobEntry> jobs = jobsOf(list);
    Map<String, Template> shared = list.values().conf(top);
    reading.count(100 * jobs.size() * shared.size(), user.at());
    reading.open.remove(this);
    return jobs.stream().map(job -> job.sharing(shared)).toList();
  }

  private List<JobEntry> jobsOf(JobList list) {
    return list.read().stream().map(job -> isBundled ? job.bundled() : job).toList();
  }

  private static Fields open(Node spec, Reading reading) {
    Fields top = new Fields(spec, "a spec", reading.problems).allowing(Keys.SPEC);
    reading.library.add(top.rawTexts("jars"));
    return top;
  }

  private String partName(String name) {
    return partNames.getOrDefault(name, name);
  }
}
