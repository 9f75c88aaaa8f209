package io.mrspec.launcher.trial.check;

import io.mrspec.launcher.trial.sample.Contents;
import io.mrspec.launcher.trial.sample.Item;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.Writable;

/**
 * Finds what {@code write} loses. A field may rightly stay behind, as a cache does, so only one
 * that shows in {@code toString} counts, and only as a warning.
 */
final class FieldsWrittenLaw implements Law {
  @Override
  public String name() {
    return "fields-written";
  }

  @Override
  public String rule() {
    return "Only what write writes reaches the reducer or the next job.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    return CustomItems.firstBreach(
        trial,
        (item, before, culprit, sandbox) -> {
          Writable copy = item.copy(sandbox);
          String text = Item.textOf(copy);
          if (text.equals(item.text())
              || !Contents.hasText(copy.getClass())
              || Contents.of(copy).equals(item.contents())
              || !text.equals(Item.textOf(item.copy(sandbox)))) {
            return Optional.empty();
          }
          return Breach.warning(
              culprit,
              "loses something when it is written",
              List.of(Evidence.of(item) + " arrives as " + Evidence.quoted(text)),
              "Write every field, at its full width: writeBytes, writeByte and writeFloat drop the rest.");
        });
  }
}
