package io.mrspec.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrspec.core.expression.Functions;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Plugin;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.record.RangePartitioner;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.Problems;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.SpecReader;
import io.mrspec.launcher.usercode.TaskFailure;
import io.mrspec.launcher.usercode.UserClassLoader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parts and pipelines of all plugins, by name. The one caller of {@code ServiceLoader}. */
public final class Catalogue {
  /** The part that {@code reducers: auto} partitions with. */
  static final Part RANGE =
      Part.of(
          "range",
          RangePartitioner.class,
          "Ranges of the sort order that keep groups whole, found from a sample");

  /** Goes before the name of one of core's parts or pipelines, if a plugin has taken that name. */
  private static final String OURS = "mrspec:";

  private static final Pattern HADOOPS_NAMES = Pattern.compile("[a-z-]+");

  private final Map<String, Part> parts = new TreeMap<>(Map.of(RANGE.name(), RANGE));
  private final Map<String, Part> functions = new TreeMap<>();
  private final Map<String, Class<?>> pipelines = new TreeMap<>();
  private final Map<String, File> claims = new HashMap<>();
  private final Map<String, String> renamed = new HashMap<>();
  private final Problems problems = new Problems();

  public Catalogue(UserCode code) {
    claims.put("part '" + RANGE.name() + "'", UserCode.locationOf(Plugin.class));
    try {
      List<Plugin> plugins = new ArrayList<>();
      ServiceLoader.load(Plugin.class, code.loader()).forEach(plugins::add);
      plugins.sort(Comparator.comparing(plugin -> isOfCore(plugin.getClass())));
      plugins.forEach(plugin -> add(plugin, code));
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      problems.add(Location.COMMAND, TaskFailure.of(e, "loading a plugin", "").explanation());
    }
    problems.throwIfAny();
  }

  /** Those of the plugins, and then Hadoop's own, of which several may have one name. */
  public List<Part> parts() {
    return Stream.concat(
            parts.values().stream(),
            HadoopParts.ALL.stream()
                .filter(own -> pluginPart(own.part().name(), own.role()).isEmpty())
                .map(HadoopParts.Entry::part))
        .toList();
  }

  /** The roles in which a part's name means that part. */
  public static List<Role> rolesOf(Part part) {
    return HadoopParts.ALL.stream()
        .filter(own -> own.part().equals(part))
        .findFirst()
        .map(own -> List.of(own.role()))
        .orElseGet(() -> Roles.of(part.type()));
  }

  public Optional<Part> part(String name) {
    return Optional.ofNullable(parts.get(name));
  }

  /** What a name means in a role, among classes of one API. */
  Optional<Part> part(String name, Role role, boolean isOldApi) {
    // Most names are settled without loading all of Hadoop's formats.
    return pluginPart(name, role)
        .or(
            () ->
                !HADOOPS_NAMES.matcher(name).matches()
                    ? Optional.empty()
                    : HadoopParts.ALL.stream()
                        .filter(own -> own.role() == role && own.part().name().equals(name))
                        .findFirst()
                        .map(own -> own.in(isOldApi)))
        .or(() -> part(name));
  }

  private Optional<Part> pluginPart(String name, Role role) {
    return part(name).filter(part -> Roles.fits(part.type(), role));
  }

  Optional<Part> partOfClass(String name) {
    return parts.values().stream().filter(part -> part.type().getName().equals(name)).findFirst();
  }

  public Collection<Part> functionParts() {
    return Collections.unmodifiableCollection(functions.values());
  }

  public Functions functions() {
    Map<String, Class<?>> classes = new HashMap<>();
    functions.forEach((name, function) -> classes.put(name, function.type()));
    return Functions.of(classes);
  }

  public Set<String> pipelineNames() {
    return Collections.unmodifiableSet(pipelines.keySet());
  }

  /** The spec of a plugin's pipeline. */
  public Optional<SpecReader> pipeline(String name) {
    Class<?> plugin = pipelines.get(name);
    if (plugin == null) {
      return Optional.empty();
    }
    String file = name.replace(OURS, "") + ".yaml";
    try (InputStream in = plugin.getResourceAsStream(file)) {
      if (in == null) {
        throw new SpecException(
            plugin.getName()
                + " offers the pipeline '"
                + name
                + "', but has no "
                + file
                + " beside it");
      }
      SpecReader spec = SpecReader.parse(in, file);
      boolean isBundled = plugin.getName().matches("io\\.mrspec\\.(core|jobs)\\..*");
      return Optional.of(isBundled ? spec.bundled(renamed) : spec);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(Plugin plugin, UserCode code) {
    File jar = UserCode.locationOf(plugin.getClass());
    boolean yields = isOfCore(plugin.getClass());
    for (Part part : plugin.parts()) {
      String name = yields && parts.containsKey(part.name()) ? OURS + part.name() : part.name();
      claim("part '" + name + "'", jar);
      parts.put(name, new Part(name, part.description(), part.type(), part.options()));
      renamed.put(part.name(), name);
    }
    for (Part function : plugin.functions()) {
      String name = function.name().toLowerCase(Locale.ROOT);
      claim("function '" + name + "'", jar);
      functions.put(name, function);
    }
    for (String own : plugin.pipelines()) {
      String name = yields && pipelines.containsKey(own) ? OURS + own : own;
      claim("pipeline '" + name + "'", jar);
      pipelines.put(name, plugin.getClass());
    }
    if (code.loader() instanceof UserClassLoader loader) {
      refuseCopies(plugin.getClass().getName(), loader);
    }
  }

  private static boolean isOfCore(Class<?> plugin) {
    return plugin.getName().startsWith("io.mrspec.core.");
  }

  private void claim(String name, File jar) {
    File earlier = claims.put(name, jar);
    if (earlier != null) {
      problems.add(
          Location.COMMAND,
          "two plugins offer the " + name + ": " + earlier + " and " + jar + "; remove one");
    }
  }

  /** {@code ServiceLoader} would take the first of two versions of a plugin, and say nothing. */
  private void refuseCopies(String plugin, UserClassLoader loader) {
    try {
      List<String> copies =
          Collections.list(loader.findResources(plugin.replace('.', '/') + ".class")).stream()
              .map(
                  url ->
                      URLDecoder.decode(
                          url.getPath().replaceAll("^file:|!/.*", "").replace("+", "%2B"), UTF_8))
              .toList();
      if (copies.size() > 1) {
        problems.add(
            Location.COMMAND,
            "the plugin "
                + plugin
                + " is in both "
                + String.join(" and ", copies)
                + "; remove one");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
