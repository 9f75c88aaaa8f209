package io.mrspec.launcher.trial.check;

import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.trial.sample.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Hands each class the same records with and without something after their ends. Where that
 * matters, it is an error if the leftovers of real records change the result too, and else a
 * warning.
 */
final class StaleBytesLaw implements Law {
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
    for (MapperRuns mapper : trial.mappers()) {
      inMapper(mapper).ifPresent(found::add);
    }
    StaleKeys.inPartitioner(trial).ifPresent(found::add);
    StaleKeys.inComparator(trial, Role.SORT).ifPresent(found::add);
    StaleKeys.inComparator(trial, Role.GROUPING).ifPresent(found::add);
    if (found.stream().noneMatch(Breach::isError)) {
      inReducer(trial).ifPresent(found::add);
    }
    return found.stream().max(Comparator.comparing(Breach::isError));
  }

  private static Optional<Breach> inMapper(MapperRuns mapper)
      throws IOException, InterruptedException {
    if (!mapper.notices(Tail.SEVEN)) {
      return Optional.empty();
    }
    Optional<Experiment.Difference> real = mapper.difference(Selection.Filter.NONE, Tail.NONE);
    // An input format may well make an array of the right length for each record.
    Optional<Experiment.Difference> shown =
        real.isPresent() || mapper.hasInputFormat()
            ? real
            : mapper.difference(Tail.SEVEN, Tail.NONE);
    return shown.map(
        found -> breach(real.isPresent(), mapper.culprit(), MapperRuns.evidence(found, IF_CUT)));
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
    Breach breach =
        new Breach(
            isReal,
            culprit,
            "reads getBytes() past getLength()",
            evidence,
            "Use toString() or copyBytes(), or pass getLength() along with getBytes().");
    return isReal
        ? breach
        : breach.after("no record of the sample left a byte that mattered, so one was put there");
  }
}
