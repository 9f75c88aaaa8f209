package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.PlannedJob;
import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Finds a result that would be written as its class's name and an address. */
final class PrintableLaw implements Law {
  @Override
  public String name() {
    return "printable";
  }

  @Override
  public String rule() {
    return "Text output is whatever toString returns.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    PlannedJob job = trial.job();
    boolean isText =
        !trial.has(Role.OUTPUT_FORMAT) || job.typeOf(Role.OUTPUT_FORMAT) == TextOutputFormat.class;
    for (Optional<Class<?>> declared : List.of(job.output().key(), job.output().value())) {
      Class<?> type = declared.orElse(Text.class);
      if (isText && Contents.isCustom(type) && !Contents.hasText(type) && trial.isPublished()) {
        for (SampledRecord record : trial.sample().output().records()) {
          Item item = record.key().type().equals(type.getName()) ? record.key() : record.value();
          if (item.type().equals(type.getName())) {
            return Breach.warning(
                Culprit.writer(job, record.source()).writing(item),
                "has no toString",
                List.of(
                    Evidence.plain(item.text())
                        + " would be written as "
                        + type.getName()
                        + "@ and an address"),
                "Give the class a toString, or name an 'output-format' that stores it.");
          }
        }
      }
    }
    return Optional.empty();
  }
}
