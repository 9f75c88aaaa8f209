package io.mrspec.launcher.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrspec.launcher.cli.report.ConsoleListener.Detail;
import io.mrspec.launcher.report.JobResult;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConsoleListenerTest {
  private final StringWriter printed = new StringWriter();
  private final AtomicLong clock = new AtomicLong();

  @Test
  void aLogGetsAProgressLineNowAndThen() {
    try (ConsoleListener console = console(Detail.NORMAL, OptionalInt::empty)) {
      console.started("count", "job_1", 100_000_000, Optional.empty());
      for (int second = 1; second <= 32; second++) {
        clock.set(TimeUnit.SECONDS.toNanos(second));
        console.progress("count", Math.min(1, second / 16f), Math.max(0, (second - 16) / 16f));
      }
      console.finished(new JobResult("count", 0, "job_1", false, 32, Map.of(), List.of()));
    }
    assertThat(printed.toString().lines())
        .containsExactly(
            "count: running as job_1",
            "count: 43%, map, 6.3 MB/s, 6 s left",
            "count: 77%, reduce, 6.3 MB/s, 12 s left",
            "count: 96%, reduce, 6.3 MB/s, 2 s left",
            "count: done in 32.0 s");
  }

  @Test
  void progressNeverFallsThoughHadoopsFiguresDo() {
    float[][] steps = {{0.42f, 0}, {0.3f, 0}, {1, 0}, {1, 0.49f}, {0.9f, 0.2f}, {1, 0.9f}};
    try (ConsoleListener console = console(Detail.NORMAL, OptionalInt::empty)) {
      console.started("count", "job_1", 100, Optional.empty());
      for (float[] step : steps) {
        clock.addAndGet(TimeUnit.MINUTES.toNanos(5));
        console.progress("count", step[0], step[1]);
      }
    }

    assertThat(
            Pattern.compile("(\\d+)%")
                .matcher(printed.toString())
                .results()
                .map(found -> found.group(1)))
        .containsExactly("29", "29", "70", "84", "84", "96");
  }

  @Test
  void aShortJobNeverAsksForTheTerminal() {
    AtomicInteger asked = new AtomicInteger();
    try (ConsoleListener console =
        console(Detail.NORMAL, () -> OptionalInt.of(asked.incrementAndGet()))) {
      console.started("count", "job_1", 10, Optional.of("http://localhost/job_1"));
      clock.set(TimeUnit.MILLISECONDS.toNanos(499));
      console.progress("count", 0.5f, 0);
    }
    assertThat(asked).hasValue(0);
    assertThat(printed.toString().lines())
        .containsExactly("count: running as job_1, at http://localhost/job_1");
  }

  @Test
  @Timeout(60)
  void aTerminalGetsABarForEachJobWhichIsErasedAtTheEnd() throws InterruptedException {
    try (ConsoleListener console = console(Detail.NORMAL, () -> OptionalInt.of(80))) {
      console.mapsOnly("left");
      console.mapsOnly("right");
      console.started("left", "job_1", 8_000_000, Optional.empty());
      console.started("right", "job_2", 8_000_000, Optional.empty());
      clock.set(TimeUnit.SECONDS.toNanos(2));
      console.progress("left", 0.5f, 0);
      console.progress("right", 0.25f, 0);
      while (!printed.toString().contains("2 s left") || !printed.toString().contains("6 s left")) {
        Thread.sleep(10);
      }
      console.warning("look");
    }
    assertThat(printed.toString())
        .containsPattern("left  50% \\[={16} {17}] map, 2.0 MB/s, 2 s left")
        .containsPattern("right  25% \\[=+>? +] map, 1.0 MB/s, 6 s left")
        .contains("\r\033[Jwarning: look\n")
        .endsWith("\r\033[J");
  }

  @Test
  void quietKeepsWarningsAndNotesButNoControlCharacter() {
    try (ConsoleListener console = console(Detail.QUIET, () -> OptionalInt.of(80))) {
      console.started("count", "job_1", 10, Optional.empty());
      clock.set(TimeUnit.MINUTES.toNanos(1));
      console.progress("count", 0.5f, 0);
      console.warning("a\033[2Jb\u009bc");
      console.note("in.txt: skipped\n\tx\ry");
    }
    assertThat(printed.toString()).isEqualTo("warning: a�[2Jb�c\nnote: in.txt: skipped\n\tx�y\n");
  }

  @Test
  void thousandsOfHeadersTakeAFewLinesAndAnOddOneStillShows() {
    try (ConsoleListener console = console(Detail.QUIET, OptionalInt::empty)) {
      for (int file = 0; file < 5000; file++) {
        console.note(file + ".csv: skipped " + (file == 4000 ? "a title" : "date,temp"));
      }
    }
    assertThat(printed.toString().lines().toList())
        .hasSize(12)
        .endsWith(
            "note: 4000.csv: skipped a title",
            "note: 4,989 more notes like these; --verbose prints all");
  }

  @Test
  void notesThatAllDifferAreBoundedUnlessVerbose() {
    for (Detail detail : List.of(Detail.NORMAL, Detail.VERBOSE)) {
      try (ConsoleListener console = console(detail, OptionalInt::empty)) {
        IntStream.range(0, 100).forEach(file -> console.note(file + ".csv: skipped title " + file));
      }
    }
    List<String> lines = printed.toString().lines().toList();
    assertThat(lines).hasSize(41 + 100);
    assertThat(lines.get(40)).startsWith("note: 60 more notes, 60 with a different text");
  }

  private ConsoleListener console(Detail detail, Supplier<OptionalInt> columns) {
    return new ConsoleListener(new PrintWriter(printed), detail, clock::get, columns);
  }
}
