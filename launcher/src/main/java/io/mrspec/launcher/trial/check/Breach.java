package io.mrspec.launcher.trial.check;

import io.mrspec.core.spec.Problem;
import io.mrspec.launcher.check.Finding;
import io.mrspec.launcher.plan.PlannedJob;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a job breaks a law.
 *
 * @param headline what the culprit does, to follow its name
 * @param evidence the fewest records that show it, and what happened to them
 */
record Breach(
    boolean isError, Culprit culprit, String headline, List<String> evidence, String cure) {
  private static final String INDENT = "\n        ";

  static Optional<Breach> error(
      Culprit culprit, String headline, List<String> evidence, String cure) {
    return Optional.of(new Breach(true, culprit, headline, evidence, cure));
  }

  static Optional<Breach> warning(
      Culprit culprit, String headline, List<String> evidence, String cure) {
    return Optional.of(new Breach(false, culprit, headline, evidence, cure));
  }

  /** For what is suspicious on this sample, but not proven. */
  Breach asWarning() {
    return new Breach(false, culprit, headline, evidence, cure);
  }

  Breach asError() {
    return new Breach(true, culprit, headline, evidence, cure);
  }

  /** With a line before the evidence, that says where it comes from. */
  Breach after(String line) {
    return new Breach(
        isError,
        culprit,
        headline,
        Stream.concat(Stream.of(line), evidence.stream()).toList(),
        cure);
  }

  Finding of(Law law, PlannedJob job) {
    StringBuilder text =
        new StringBuilder(
            "job '"
                + job.name()
                + "': "
                + culprit.name()
                + " "
                + headline
                + " ["
                + law.name()
                + "]");
    text.append("\n  Rule: ").append(wrapped(law.rule()));
    String label = "\n  Seen: ";
    for (String line : evidence) {
      text.append(label).append(line.replace("\n", INDENT));
      label = INDENT;
    }
    text.append("\n  Cure: ").append(wrapped(cure));
    return new Finding(law.name(), job.name(), isError, new Problem(culprit.at(), text.toString()));
  }

  private static String wrapped(String sentence) {
    return org.apache.commons.text.WordUtils.wrap(sentence, 100 - INDENT.length(), INDENT, false);
  }
}
