package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.PlannedSource;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.Mapping;
import io.mrspec.launcher.trial.sample.Selection;
import io.mrspec.launcher.usercode.TaskFailure;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.hadoop.io.Writable;

/**
 * Hands each class the same records with and without something after their ends. Where that
 * matters, it is an error if the leftovers of real records change the result too, and else a
 * warning.
 */
final class StaleBytesLaw implements Law {
  private static final int RECORDS_FOR_A_FIRST_LOOK = 512;
  private static final String IF_CUT = "with each array cut to its length,";

  @Override
  public String name() {
    return "stale-bytes";
  }

  @Override
  public String rule() {
    return "The array of a Text or a BytesWritable goes on past getLength(), with what earlier records left there.";
  }

  @Override
  public Optional<Breach> judge(Trial trial) throws IOException, InterruptedException {
    List<Breach> found = new ArrayList<>();
    for (int source = 0; source < trial.job().sources().size(); source++) {
      inMapper(trial, source).ifPresent(found::add);
    }
    StaleKeys.inPartitioner(trial).ifPresent(found::add);
    StaleKeys.inComparator(trial, Role.SORT).ifPresent(found::add);
    StaleKeys.inComparator(trial, Role.GROUPING).ifPresent(found::add);
    if (found.stream().noneMatch(Breach::isError)) {
      inReducer(trial).ifPresent(found::add);
    }
    return found.stream().max(Comparator.comparing(Breach::isError));
  }

  private static Optional<Breach> inMapper(Trial trial, int source)
      throws IOException, InterruptedException {
    PlannedSource planned = trial.job().sources().get(source);
    Mapping mapping = trial.sample().mapping();
    Selection all = mapping.firstTask(source).orElse(null);
    if (all == null
        || planned.readsBlocks()
        || planned.mapper().filter(Trial::runsCustomCode).isEmpty()) {
      return Optional.empty();
    }
    Selection few = all.limitedTo(RECORDS_FOR_A_FIRST_LOOK);
    if (digest(mapping, with(Tail.NONE, few)) == digest(mapping, with(Tail.SEVEN, few))) {
      return Optional.empty();
    }
    Experiment.Way cut = none -> mapping.mapAgain(with(Tail.NONE, all));
    Optional<Experiment.Difference> real =
        new Experiment(trial, none -> mapping.mapAgain(all), cut).on(List.of());
    // An input format may well make an array of the right length for each record.
    Optional<Experiment.Difference> shown =
        real.isPresent() || planned.inputFormat().isPresent()
            ? real
            : new Experiment(trial, none -> mapping.mapAgain(with(Tail.SEVEN, all)), cut)
                .on(List.of());
    return shown.map(
        found ->
            breach(
                real.isPresent(),
                Culprit.mapper(trial.job(), source),
                List.of(
                    "it writes " + Evidence.of(found.usual(), found.other()),
                    IF_CUT + " it would write " + Evidence.of(found.other(), found.usual()))));
  }

  private static Selection with(Tail tail, Selection selection) {
    return selection.filteredBy(
        reader -> {
          tail.putOn(reader.getCurrentKey());
          tail.putOn(reader.getCurrentValue());
          return true;
        });
  }

  /** A checksum of all that a mapper writes, which is much cheaper than keeping it. */
  private static long digest(Mapping mapping, Selection selection)
      throws IOException, InterruptedException {
    CRC32 sum = new CRC32();
    DataOutputStream out =
        new DataOutputStream(
            new java.util.zip.CheckedOutputStream(OutputStream.nullOutputStream(), sum));
    Optional<TaskFailure> failure =
        mapping.mapAgain(
            selection,
            (key, value) -> {
              for (Object item : new Object[] {key, value}) {
                if (item instanceof Writable writable) {
                  writable.write(out);
                } else {
                  out.writeChars(Item.textOf(item));
                }
              }
            });
    out.writeBoolean(failure.isPresent());
    return sum.getValue();
  }

  private static Optional<Breach> inReducer(Trial trial) throws IOException, InterruptedException {
    if (!new KindReduce(KindReduce.Favour.SPARE_BYTES).matters(trial)) {
      return Optional.empty();
    }
    KindReduce cut = new KindReduce(KindReduce.Favour.EXACT_BYTES);
    Optional<Experiment.Difference> real = cut.difference(trial);
    return (real.isPresent() ? real : cut.differenceFrom(KindReduce.Favour.SPARE_BYTES, trial))
        .map(
            found ->
                breach(
                    real.isPresent(),
                    trial.culprit(Role.REDUCER),
                    found.evidence(IF_CUT + " they would give")));
  }

  static Breach breach(boolean isReal, Culprit culprit, List<String> evidence) {
    List<String> lines = new ArrayList<>(evidence);
    if (!isReal) {
      lines.add(0, "no record of the sample left a byte that mattered, so one was put there");
    }
    return new Breach(
        isReal,
        culprit,
        "reads getBytes() past getLength()",
        lines,
        "Use toString() or copyBytes(), or pass getLength() along with getBytes().");
  }
}
