package io.mrspec.launcher.run.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replaces a result in each kind of place, on a disk that fails at each step. */
class ExchangeTest {
  private static final List<String> OLD = List.of("old", "old", "old");
  private static final List<String> NEW = List.of("new", "new");

  private final Configuration conf = new Configuration();
  private Workbench bench;
  private Path out;

  enum Place {
    PLAIN,
    MOUNT_POINT,
    READ_ONLY_PARENT
  }

  private final class Disk extends LocalStorage {
    private final Place place;
    private final List<String> events = new ArrayList<>();
    private int changesLeft = Integer.MAX_VALUE;
    private boolean staysDown;
    private boolean diesDeletingTheOld;

    Disk(Place place) throws IOException {
      super(FileSystem.getLocal(conf));
      this.place = place;
    }

    @Override
    Optional<OutputLock> lock(Path folder) throws IOException {
      if (place == Place.READ_ONLY_PARENT && !isInside(folder)) {
        throw new IOException("permission denied");
      }
      return super.lock(folder);
    }

    @Override
    boolean move(Path from, Path to) throws IOException {
      if (place != Place.PLAIN && !(isInside(from) && isInside(to))) {
        throw new IOException("no rename leads out of the folder");
      }
      change();
      return super.move(from, to);
    }

    @Override
    void delete(Path folder) throws IOException {
      if (!exists(folder)) {
        return;
      }
      if (diesDeletingTheOld && folder.getName().equals("left")) {
        changesLeft = 0;
        staysDown = true;
      }
      // Part of a folder goes before the fault.
      if (changesLeft >= 0 && fs.delete(new Path(folder, "part-00000"), false)) {
        events.add("delete " + folder.getName());
      }
      change();
      super.delete(folder);
    }

    @Override
    void sync(List<Entry> entries) throws IOException, InterruptedException {
      entries.forEach(entry -> events.add("sync " + entry.name()));
      super.sync(entries);
    }

    private void change() throws IOException {
      int left = changesLeft--;
      if (left == 0 || (left < 0 && staysDown)) {
        throw new IOException("the disk is gone");
      }
    }

    private boolean isInside(Path path) {
      return path.toUri().getPath().startsWith(out.toUri().getPath() + "/");
    }
  }

  @BeforeEach
  void open(@TempDir File folder) throws IOException {
    bench = new Workbench(folder.toPath().toRealPath());
    out = new Path(Files.createDirectory(bench.folder().resolve("out")).toUri().getPath());
    QuickLocalFileSystem.install(conf, folder);
  }

  @ParameterizedTest
  @EnumSource
  void aDeathAtAnyStepLeavesOneWholeResult(Place place) throws Exception {
    Set<List<String>> outcomes = new HashSet<>();
    for (int step = 0; ; step++) {
      publish(new Disk(place), OLD);
      Disk dying = new Disk(place);
      dying.changesLeft = step;
      dying.staysDown = true;
      publishOrFail(dying);
      boolean isMarkedWhole = Files.exists(bench.folder().resolve("out/_SUCCESS"));
      if (isMarkedWhole || (place == Place.PLAIN && bench.names("").contains("out"))) {
        assertThat(bench.output()).as("before mending step %d", step).isIn(OLD, NEW);
      }

      claim(new Disk(place)).close();

      assertThat(bench.output()).as("after mending step %d", step).isIn(OLD, NEW);
      assertThat(bench.names("")).containsExactly("out");
      assertThat(bench.names("out")).contains("_SUCCESS").doesNotContain(Exchange.HIDDEN);
      outcomes.add(bench.output());
      if (dying.changesLeft >= 0) {
        break;
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder(OLD, NEW);
  }

  @ParameterizedTest
  @EnumSource
  void aSingleFaultLosesNoFinishedResult(Place place) throws Exception {
    for (int step = 0; ; step++) {
      publish(new Disk(place), OLD);
      Disk faulty = new Disk(place);
      Optional<Path> kept = Optional.empty();
      try (OutputFolder output = claim(faulty)) {
        Path result = write(output, NEW);
        faulty.changesLeft = step;
        try {
          output.publish(result);
        } catch (IOException e) {
          kept = output.keep(result);
        }
      }

      claim(new Disk(place)).close();

      assertThat(bench.output()).as("step %d", step).isEqualTo(kept.isPresent() ? OLD : NEW);
      if (kept.isPresent()) {
        assertThat(bench.names(kept.get().toUri().getPath()))
            .containsExactly("_SUCCESS", "part-00000", "part-00001");
      }
      if (faulty.changesLeft >= 0) {
        break;
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFaultInTidyingUpIsOnlyAWarning(Place place) throws Exception {
    publish(new Disk(place), OLD);
    Disk disk = new Disk(place);
    List<String> warnings = new ArrayList<>();
    try (OutputFolder output =
        OutputFolder.claim(disk, out, true, new ReadFiles(List.of(), conf), warnings::add)) {
      disk.diesDeletingTheOld = true;
      output.publish(write(output, NEW));
    }

    assertThat(bench.output()).isEqualTo(NEW);
    assertThat(warnings).isNotEmpty().allMatch(each -> each.endsWith("the disk is gone"));
  }

  @Test
  void syncsTheNewResultAndItsFolderBeforeItDeletesTheOld() throws Exception {
    Disk disk = new Disk(Place.PLAIN);
    publish(disk, OLD);
    assertThat(disk.events).isEmpty();

    publish(disk, NEW);

    assertThat(disk.events)
        .containsExactly(
            "sync result",
            "sync _SUCCESS",
            "sync part-00000",
            "sync part-00001",
            "sync out",
            "delete left");
  }

  @Test
  void twoContainersThatShareOnlyTheFolderExcludeEachOther() throws Exception {
    OutputFolder first = claim(new Disk(Place.MOUNT_POINT));
    try (first) {
      assertThatThrownBy(() -> claim(new Disk(Place.READ_ONLY_PARENT)))
          .hasMessageContaining("another run");
    }
    assertThat(bench.names("out")).isEmpty();
  }

  private void publishOrFail(Disk disk) throws InterruptedException {
    try {
      publish(disk, NEW);
    } catch (IOException e) {
      assertThat(e).hasMessage("the disk is gone");
    }
  }

  private void publish(Disk disk, List<String> parts) throws IOException, InterruptedException {
    try (OutputFolder output = claim(disk)) {
      output.publish(write(output, parts));
    }
  }

  private OutputFolder claim(Disk disk) throws IOException, InterruptedException {
    return OutputFolder.claim(disk, out, true, new ReadFiles(List.of(), conf), warning -> {});
  }

  private Path write(OutputFolder output, List<String> parts) throws IOException {
    Path result = new Path(output.temporary(), "result");
    for (int index = 0; index < parts.size(); index++) {
      bench.write(result.toUri().getPath() + "/part-0000" + index, parts.get(index) + "\n");
    }
    bench.write(result.toUri().getPath() + "/_SUCCESS", "");
    return result;
  }
}
