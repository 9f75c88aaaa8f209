package io.mrspec.core.record;

/** A key or value that can write its text without making a {@code String}. */
public interface Printable {
  /** Appends what {@code toString} returns, as UTF-8. */
  void print(Bytes line);

  /** What something prints, for its {@code toString}. */
  static String text(Printable printable) {
    Bytes line = new Bytes();
    printable.print(line);
    return line.toString();
  }
}
