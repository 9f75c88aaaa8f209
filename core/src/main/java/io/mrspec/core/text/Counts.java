package io.mrspec.core.text;

/** Counts as people read them, the same in every locale. {@code java.text} is slow to start. */
public final class Counts {
  private Counts() {}

  /** Such as {@code 1,234,567}. */
  public static String of(long number) {
    StringBuilder text = new StringBuilder(Long.toString(number));
    for (int at = text.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  /** Such as {@code 1 record} or {@code 2 records}. */
  public static String of(long number, String noun) {
    return of(number) + " " + noun + (number == 1 ? "" : "s");
  }
}
