package io.mrspec.launcher.run.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.QuickLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Publishes on a store that copies to rename, keeps no times, and goes down at each step. */
class StoreExchangeTest {
  private static final Map<String, String> OLD =
      Map.of(
          "_SUCCESS", "", "part-r-00000", "old", "part-r-00001", "old", "part-r-00002/data", "old");
  private static final Map<String, String> NEW =
      Map.of(
          "_SUCCESS",
          "",
          "part-r-00000",
          "new",
          "part-r-00002",
          "new",
          "b/_SUCCESS",
          "",
          "b/part-r-00000",
          "new");

  private final Configuration conf = new Configuration();
  private final AtomicInteger changesLeft = new AtomicInteger(Integer.MAX_VALUE);
  @TempDir File folder;

  private final class Store extends FilterFileSystem {
    Store() throws IOException {
      super(FileSystem.get(URI.create("file:///"), conf));
    }

    @Override
    public boolean hasPathCapability(Path path, String capability) {
      return false;
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) {}

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      change();
      Files.copy(local(from), local(to));
      return delete(from, false);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      if (!path.getName().startsWith("lock-")) {
        change();
      }
      return super.delete(path, recursive);
    }

    private void change() throws IOException {
      if (changesLeft.decrementAndGet() < 0) {
        throw new IOException("the store is down");
      }
    }
  }

  StoreExchangeTest() {
    QuickLocalFileSystem.install(conf, new File("/"));
  }

  @Test
  void whereverARunDiesTheNextFindsOneWholeResult() throws Exception {
    int torn = 0;
    boolean hadFault = true;
    for (int changes = 0; hadFault; changes++) {
      Path out = new Path(new File(folder, changes + "/out").toURI());
      write(OLD, out);
      try (OutputFolder output = claim(out)) {
        Path result = new Path(output.temporary(), "result");
        write(NEW, result);
        changesLeft.set(changes);
        output.publish(result);
        assertThat(read(out)).isEqualTo(NEW);
      } catch (IOException e) {
        assertThat(e).hasMessageContaining("the store is down");
      }
      hadFault = changesLeft.getAndSet(Integer.MAX_VALUE) < 0;
      Map<String, String> left = read(out);
      if (left.containsKey("_SUCCESS")) {
        assertThat(left).isIn(OLD, NEW);
      } else {
        torn++;
      }

      claim(out).close();

      assertThat(read(out)).isIn(left.equals(OLD) ? List.of(OLD, NEW) : List.of(NEW));
    }
    assertThat(torn).isGreaterThan(5);
  }

  @Test
  void aLiveRunKeepsItsLock() throws Exception {
    Path out = new Path(new File(folder, "out").toURI());
    try (OutputFolder first = claim(out)) {
      assertThatThrownBy(() -> claim(out))
          .isInstanceOf(SpecException.class)
          .hasMessageContaining("another run is writing");
      write(NEW, new Path(first.temporary(), "result"));
      first.publish(new Path(first.temporary(), "result"));
    }

    assertThat(read(out)).isEqualTo(NEW);
    assertThat(folder.list()).containsExactly("out");
  }

  private OutputFolder claim(Path out) throws Exception {
    return OutputFolder.claim(
        Storage.of(new Store()), out, true, new ReadFiles(List.of(), conf), warning -> {});
  }

  private static void write(Map<String, String> files, Path into) throws IOException {
    for (var file : files.entrySet()) {
      var path = local(into).resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }

  private static Map<String, String> read(Path from) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (var all = Files.walk(local(from))) {
      for (var file : all.filter(Files::isRegularFile).toList()) {
        files.put(local(from).relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }

  private static java.nio.file.Path local(Path path) {
    return new File(path.toUri().getPath()).toPath();
  }
}
