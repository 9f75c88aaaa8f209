package io.mrspec.launcher.jar;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.jar.Statics;
import io.mrspec.launcher.plan.UserCode;
import java.io.File;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaticFieldsTest {
  private static final String PREFIX = Statics.class.getName() + "$";
  private static final List<File> CLASSES = List.of(UserCode.locationOf(Statics.class));

  @Test
  void constantsAndRoomToWorkInAreNotShared() throws Exception {
    assertThat(sharedBy("Constants", of("Constants"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Assigned, wanted",
    "Filled, TABLE",
    "Singleton, ONLY",
    "Reported, COUNTS",
    "Stamped, RUN"
  })
  void findsWhatPassesBetweenTheDriverAndItsTasks(String program, String field) throws Exception {
    assertThat(sharedBy(program, of(program)))
        .contains(new StaticFields.Sharing(PREFIX + program + "." + field, true));
  }

  @Test
  void aWritableThatIsReadBackIsMoreThanRoom() throws Exception {
    assertThat(sharedBy("Growing", of("Growing")))
        .contains(new StaticFields.Sharing(PREFIX + "Growing.ALL", false));
  }

  @Test
  void findsWhatTasksKeepForEachOtherAndForALaterJob() throws Exception {
    StaticFields fields = of("Numbering");
    String field = PREFIX + "Numbering.next";

    assertThat(sharedBy("Numbering", fields)).contains(new StaticFields.Sharing(field, false));
    assertThat(sharedBy("AfterNumbering", fields)).contains(new StaticFields.Sharing(field, true));
  }

  private static StaticFields of(String program) throws ClassNotFoundException {
    DriverLoader loader = new DriverLoader(CLASSES, status -> status);
    return new StaticFields(loader.loadClass(PREFIX + program), loader);
  }

  private static Optional<StaticFields.Sharing> sharedBy(String mapper, StaticFields fields) {
    JobConf conf = new JobConf(false);
    conf.set(MRJobConfig.MAP_CLASS_ATTR, PREFIX + mapper);
    return fields.sharedBy(conf, CLASSES);
  }
}
