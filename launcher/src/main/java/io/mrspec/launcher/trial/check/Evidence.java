package io.mrspec.launcher.trial.check;

import io.mrspec.core.input.BadRecord;
import io.mrspec.launcher.trial.sample.Item;
import io.mrspec.launcher.trial.sample.SampledRecord;
import io.mrspec.launcher.trial.sample.Written;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.NullWritable;

/** Writes keys, records and results the way findings show them: short, and safe on a terminal. */
final class Evidence {
  private static final int MAX_SHOWN = 6;

  private Evidence() {}

  static String of(Item item) {
    return quoted(item.text());
  }

  static String of(SampledRecord record) {
    boolean hasValue = !record.value().type().equals(NullWritable.class.getName());
    return "("
        + plain(record.key().text())
        + (hasValue ? ", " + plain(record.value().text()) : "")
        + ")";
  }

  static String of(List<SampledRecord> records) {
    return list(records.stream().limit(MAX_SHOWN).map(Evidence::of).toList(), records.size());
  }

  /** A result, or where it is long, the lines that another result lacks. */
  static String of(Written result, Written other) {
    if (result.failed()) {
      return "no result: " + result.failure().orElseThrow().explanation();
    }
    List<String> lines = result.lines();
    if (lines.size() > MAX_SHOWN) {
      Set<String> common = new HashSet<>(other.lines());
      lines.sort(Comparator.comparing(common::contains));
    }
    return list(lines.stream().limit(MAX_SHOWN).map(Evidence::quoted).toList(), lines.size());
  }

  static String quoted(String text) {
    return "'" + plain(text) + "'";
  }

  static String plain(String text) {
    return BadRecord.excerpt(text).replace('\t', ' ');
  }

  /** The sign of a comparison, between two keys. */
  static String comparison(Item one, int order, Item other) {
    return of(one) + (order < 0 ? " < " : order > 0 ? " > " : " = ") + of(other);
  }

  private static String list(List<String> shown, int count) {
    return count == 0
        ? "nothing"
        : String.join(" ", shown)
            + (count > shown.size() ? " and " + (count - shown.size()) + " more" : "");
  }
}
