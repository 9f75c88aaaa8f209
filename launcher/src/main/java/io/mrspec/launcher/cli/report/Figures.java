package io.mrspec.launcher.cli.report;

import io.mrspec.core.text.Counts;
import java.util.List;

/** Numbers as people read them, the same in every locale. {@code java.text} is slow to start. */
final class Figures {
  private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");

  private Figures() {}

  /** A number that is not negative, to one decimal. */
  static String tenths(double number) {
    long tenths = Math.round(number * 10);
    return tenths / 10 + "." + tenths % 10;
  }

  /** Rounded down, so that only the whole is 100%. */
  static String percent(long part, long whole) {
    return tenths(whole <= 0 ? 0 : Math.floor(1000.0 * part / whole) / 10) + "%";
  }

  static String bytes(double bytes) {
    double amount = bytes;
    int unit = 0;
    for (; amount >= 999.5 && unit < BYTE_UNITS.size() - 1; unit++) {
      amount /= 1000;
    }
    String number = unit > 0 && amount < 9.95 ? tenths(amount) : Counts.of(Math.round(amount));
    return number + " " + BYTE_UNITS.get(unit);
  }

  static String duration(double seconds) {
    if (seconds < 0.9995) {
      return Math.round(seconds * 1000) + " ms";
    }
    return seconds < 59.95 ? tenths(seconds) + " s" : duration(Math.round(seconds));
  }

  static String duration(long seconds) {
    if (seconds < 60) {
      return seconds + " s";
    }
    long minutes = seconds / 60;
    return minutes < 60
        ? minutes + " min " + seconds % 60 + " s"
        : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
