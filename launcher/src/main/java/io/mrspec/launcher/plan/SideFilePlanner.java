package io.mrspec.launcher.plan;

import io.mrspec.core.spec.JobEntry;
import io.mrspec.core.spec.Location;
import io.mrspec.core.spec.SideFileSpec;
import io.mrspec.launcher.job.CacheEntry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Gives each of a job's side files its name, and makes sure that no two share one. */
final class SideFilePlanner {
  private final Planner.Scope scope;

  private final boolean runsCommand;

  SideFilePlanner(Planner.Scope scope, boolean runsCommand) {
    this.runsCommand = runsCommand;
    this.scope = scope;
  }

  /**
   * Takes over, too, the cache files that a setting or {@code configure} has put in {@code conf}.
   */
  List<SideFile> plan(JobEntry job, JobConf conf) {
    List<SideFile> files = new ArrayList<>();
    for (SideFileSpec file : job.files()) {
      if (file instanceof SideFileSpec.FromJob result) {
        files.add(new SideFile.Result(result.as(), result.job(), result.file(), file.at()));
      } else {
        stored(((SideFileSpec.FromPath) file).path(), file.at()).forEach(files::add);
      }
    }
    for (String setting : List.of(MRJobConfig.CACHE_FILES, CacheEntry.GENERIC_FILES)) {
      for (String text : conf.getTrimmedStrings(setting)) {
        cached(text, job.at()).ifPresent(files::add);
      }
      conf.unset(setting);
    }
    Set<List<Object>> seen = new HashSet<>();
    // A glob may match a file that is named beside it.
    files.removeIf(
        file ->
            file instanceof SideFile.Stored stored
                && !seen.add(List.of(stored.name(), stored.path())));
    refuseSharedNames(job, files);
    return files;
  }

  private List<SideFile> stored(String typed, Location at) {
    try {
      PathResolver resolver = scope.resolverAt(at);
      int mark = typed.lastIndexOf('#');
      boolean isNamed = mark >= 0 && !exists(resolver.resolveLocal(typed));
      List<Path> paths = find(isNamed ? typed.substring(0, mark) : typed, resolver);
      if (isNamed && paths.size() > 1) {
        throw new IOException("it matches " + paths.size() + " files, which can't share a name");
      }
      List<SideFile> files = new ArrayList<>();
      for (Path path : paths) {
        files.add(named(isNamed ? typed.substring(mark + 1) : path.getName(), path, isNamed, at));
      }
      return files;
    } catch (IOException | IllegalArgumentException e) {
      scope.problems().add(at, "side file '" + typed + "': " + e.getMessage());
      return List.of();
    }
  }

  private List<Path> find(String typed, PathResolver resolver) throws IOException {
    if (scope.purpose() == Planner.Purpose.EXPLAIN) {
      return List.of(resolver.resolveLocal(typed));
    }
    Set<Path> paths = new LinkedHashSet<>();
    for (String each : standInsOf(typed, resolver)) {
      new InputLister(scope.conf())
          .find(each, resolver::resolveLocal)
          .forEach(file -> paths.add(file.getPath()));
    }
    return List.copyOf(paths);
  }

  private List<String> standInsOf(String typed, PathResolver resolver) throws IOException {
    return scope.standIns().ofSideFile(typed, resolver.onDisk(typed), scope.conf(), runsCommand);
  }

  private Optional<SideFile> cached(String text, Location at) {
    try {
      CacheEntry file = CacheEntry.parse(text, scope.conf());
      String typed = text.replaceFirst("#.*", "");
      PathResolver resolver = scope.resolverAt(at);
      String standIn = standInsOf(typed, resolver).get(0);
      if (!standIn.equals(typed)) {
        return Optional.of(
            named(file.name(), resolver.resolveLocal(standIn), file.isAliased(), at));
      }
      if (scope.purpose() != Planner.Purpose.EXPLAIN && !exists(file.path())) {
        throw new FileNotFoundException(file.path() + " does not exist");
      }
      return Optional.of(named(file.name(), file.path(), file.isAliased(), at));
    } catch (IOException | IllegalArgumentException e) {
      scope.problems().add(at, "cache file '" + text + "': " + e.getMessage());
      return Optional.empty();
    }
  }

  private static SideFile named(String name, Path path, boolean isAliased, Location at)
      throws IOException {
    if (name.matches("\\.{0,2}|.*/.*")) {
      throw new IOException("'" + name + "' can't be a file's name");
    }
    return new SideFile.Stored(name, path, isAliased, at);
  }

  private boolean exists(Path path) throws IOException {
    return path.getFileSystem(scope.conf()).exists(path);
  }

  /**
   * A repeated job's own result may share a name, with the file that stands in for it in round 1.
   */
  private void refuseSharedNames(JobEntry job, List<SideFile> files) {
    Set<String> first = new HashSet<>();
    Set<String> later = new HashSet<>();
    for (SideFile file : files) {
      boolean isOpenGlob =
          scope.purpose() == Planner.Purpose.EXPLAIN && InputLister.isGlob(file.name());
      if (!isOpenGlob && !(file.isResultOf(job.name()) ? later : first).add(file.name())) {
        scope
            .problems()
            .add(
                file.at(),
                "two side files are named '"
                    + file.name()
                    + "'; give one another name, as in PATH#NAME");
      }
    }
  }
}
