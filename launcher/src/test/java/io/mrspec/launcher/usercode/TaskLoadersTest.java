package io.mrspec.launcher.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.statics.Tasks;
import io.mrspec.launcher.job.TaskSettings;
import io.mrspec.launcher.plan.UserCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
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
