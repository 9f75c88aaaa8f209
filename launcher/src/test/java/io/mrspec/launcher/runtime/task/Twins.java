package io.mrspec.launcher.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;

import fixtures.drivers.Jobs;
import io.mrspec.launcher.Pipeline;
import io.mrspec.launcher.Workbench;
import io.mrspec.launcher.job.JobFolder;
import io.mrspec.launcher.report.JobResult;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs one job on the folder {@code in} both from a spec and on stock Hadoop. */
record Twins(Workbench bench) {
  interface Driver {
    void setUp(Job job) throws IOException;
  }

  /** A pipeline of one job, given as the keys of a YAML mapping. */
  Pipeline pipeline(String keys) throws IOException {
    String spec = "name: twin\njobs:\n  - name: job\n" + keys.indent(4);
    return bench.pipeline(bench.write("spec.yaml", spec)).input("in");
  }

  /** Asserts that both write the same files, and count the same records. */
  JobResult assertAlike(String keys, Driver driver) throws Exception {
    Path folder = new Path(bench.folder().toUri());
    Job job = Jobs.create(new Path(folder, "in"), new Path(folder, "stock"));
    driver.setUp(job);
    Counters counters = Jobs.run(job);

    JobResult result = pipeline(keys).run().job("job");

    assertThat(files("out")).isNotEmpty().isEqualTo(files("stock"));
    assertSameCounts(result, counters);
    return result;
  }

  static void assertSameCounts(JobResult result, Counters counters) {
    for (TaskCounter counter :
        List.of(
            TaskCounter.MAP_INPUT_RECORDS,
            TaskCounter.MAP_OUTPUT_RECORDS,
            TaskCounter.REDUCE_INPUT_GROUPS,
            TaskCounter.REDUCE_INPUT_RECORDS,
            TaskCounter.REDUCE_OUTPUT_RECORDS)) {
      assertThat(result.counter(counter))
          .as("%s", counter)
          .isEqualTo(counters.findCounter(counter).getValue());
    }
  }

  private Map<String, String> files(String name) throws IOException {
    var folder = bench.folder().resolve(name);
    Map<String, String> contents = new TreeMap<>();
    try (var files = Files.walk(folder)) {
      for (var file : files.filter(Files::isRegularFile).toList()) {
        if (!JobFolder.isHidden(new Path(file.toUri()))) {
          contents.put(
              folder.relativize(file).toString(),
              Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
    }
    return contents;
  }
}
