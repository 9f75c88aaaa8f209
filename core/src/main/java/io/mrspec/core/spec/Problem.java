package io.mrspec.core.spec;

/** One mistake in a spec or a command: where it is, what is wrong, and what would work. */
public record Problem(Location at, String message) {
  @Override
  public String toString() {
    if (at.line() > 0 && !at.given().isEmpty()) {
      // The mistake may as well be in the value as in the line that takes it in.
      String with = " (with " + String.join(", ", at.given()) + ")";
      return at + ": " + new StringBuilder(message).insert((message + "\n").indexOf('\n'), with);
    }
    return at.file().isEmpty() ? message : at + ": " + message;
  }
}
