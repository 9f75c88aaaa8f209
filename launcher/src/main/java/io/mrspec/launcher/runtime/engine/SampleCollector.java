package io.mrspec.launcher.runtime.engine;

import io.mrspec.core.input.ObjectEmitter;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** The collector of a real map task, and the merge after it, for one partition of a sample. */
public final class SampleCollector {
  /** What a mapper has written. */
  public interface Records {
    void writeTo(ObjectEmitter.Target<Object, Object> collector)
        throws IOException, InterruptedException;
  }

  private SampleCollector() {}

  /** Shows {@code out} what a reducer would get of the records. It overwrites {@code spills}. */
  public static void collect(
      JobConf job,
      Records records,
      Combine combine,
      File spills,
      ObjectEmitter.Target<Object, Object> out)
      throws IOException, InterruptedException {
    JobConf conf = new JobConf(job);
    conf.setNumReduceTasks(1);
    KeyOrder order = KeyOrder.sortOf(conf);
    try (SegmentWriter writer = new SegmentWriter(partition -> spills, false);
        SegmentMerge merge = new SegmentMerge(order, Tuning.budget(conf), spills)) {
      MapOutput output = new MapOutput(conf, null, combine, writer, new SortMemory());
      records.writeTo(output::write);
      output.finish(Reporter.NULL);
      if (!writer.segments().isEmpty()) {
        Groups merged = new Groups(merge.merge(writer.segments(), fraction -> {}), order, conf);
        while (merged.nextRecord()) {
          out.write(merged.key(), merged.value());
        }
      }
    }
  }
}
