package io.mrspec.launcher.usercode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fixtures.statics.Tasks;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.UserCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Opcodes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TaskLoadersTest {
  private final TaskLoaders loaders = new TaskLoaders();

  @AfterEach
  void close() {
    loaders.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Constants", "Key"})
  void aLoaderServesAgainIfNoTaskCouldTell(String task) throws Exception {
    ClassLoader first = runTask(task);

    assertThat(nextTask().getClassLoader()).isSameAs(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ChangesANumber",
        "ChangesAWritable",
        "ChangesAnArray",
        "ChangesWhatItInherits",
        "MakesAList",
        "ReadsTheClock",
        "LoadsAnotherByName",
        "CountsInAnEnum",
        "DefinesAnothersOrder"
      })
  void anyOtherTaskIsFollowedByFreshClasses(String task) throws Exception {
    ClassLoader first = runTask(task);

    assertThat(nextTask().getClassLoader()).isNotSameAs(first).isInstanceOf(UserClassLoader.class);
  }

  @Test
  void whatACommitterChangesAfterwardsIsSeen() throws Exception {
    ClassLoader first = runTask("Constants");
    run("ChangesANumber", first);

    assertThat(nextTask().getClassLoader()).isNotSameAs(first);
  }

  @Test
  void aLivingThreadsLoaderGoesToNoOther() throws Exception {
    ClassLoader first = runTask("Constants");

    assertThat(CompletableFuture.supplyAsync(this::nextTask).get().getClassLoader())
        .isNotSameAs(first);
  }

  @Test
  void onlyAWatchedClassIsKnownToKeepNoState() throws Exception {
    Configuration conf = nextTask();
    List<Class<?>> own = List.of(conf.getClassByName(Tasks.Constants.class.getName()));

    assertThat(UserClassLoader.keepNoState(conf, own)).isTrue();
    assertThat(UserClassLoader.keepNoState(conf, List.of(Tasks.Constants.class))).isFalse();
    run("ChangesANumber", conf.getClassLoader());
    assertThat(UserClassLoader.keepNoState(conf, own)).isFalse();
  }

  @Test
  void aUsersClassIsWatchedInHadoopsPackagesToo(@TempDir Path folder) throws Exception {
    String name = "org.apache.hadoop.homework.Tally";
    Configuration conf = taskWith(folder, name, Opcodes.V17);
    Class<?> type = conf.getClassByName(name);
    type.getField("count").setInt(null, 1);

    assertThat(UserClassLoader.keepNoState(conf, List.of(type))).isFalse();
  }

  @Test
  void aClassThatCannotBeReadMayHoldAnything(@TempDir Path folder) throws Exception {
    Configuration conf = taskWith(folder, "TooNew", 999);
    assertThatThrownBy(() -> conf.getClassByName("TooNew")).isInstanceOf(LinkageError.class);
    loaders.takeBack(conf);

    assertThat(nextTask().getClassLoader()).isNotSameAs(conf.getClassLoader());
  }

  /** A task with side files, and one class that has a static field. */
  private Configuration taskWith(Path folder, String className, int version) throws IOException {
    String name = className.replace('.', '/');
    ClassWriter type = new ClassWriter(0);
    type.visit(version, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    type.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "count", "I", null, null);
    Path file = folder.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, type.toByteArray());
    Configuration conf = new Configuration(false);
    TaskSettings.setClassPath(conf, List.of(folder.toFile()));
    TaskSettings.setSideFolder(conf, folder.toFile());
    loaders.install(conf);
    return conf;
  }

  private ClassLoader runTask(String task) throws Exception {
    Configuration conf = nextTask();
    run(task, conf.getClassLoader());
    loaders.takeBack(conf);
    return conf.getClassLoader();
  }

  private Configuration nextTask() {
    Configuration conf = new Configuration(false);
    TaskSettings.setClassPath(conf, List.of(UserCode.locationOf(Tasks.class)));
    loaders.install(conf);
    return conf;
  }

  private static void run(String task, ClassLoader loader) throws Exception {
    Class<?> type = loader.loadClass(Tasks.class.getName() + "$" + task);
    ((Runnable) type.getConstructor().newInstance()).run();
  }
}
