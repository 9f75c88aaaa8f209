package io.mrspec.launcher.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.junit.jupiter.api.Test;

final class LocalRunnerLogTest {
  @Test
  void hearsACauseOnceThoughTheLogWasTurnedOffBetweenJobs() {
    List<String> heard = new ArrayList<>();
    LocalRunnerLog log =
        new LocalRunnerLog((job, cause) -> heard.add(job + ": " + cause.getMessage()));
    Logger runner = Logger.getLogger("org.apache.hadoop.mapred.LocalJobRunner");
    try {
      log.listen();
      runner.setLevel(Level.OFF);
      log.listen();

      runner.warn("job_local1_0001", new Exception(new IOException("no room")));
    } finally {
      runner.removeAppender(log);
    }

    assertThat(heard).containsExactly("job_local1_0001: no room");
  }
}
