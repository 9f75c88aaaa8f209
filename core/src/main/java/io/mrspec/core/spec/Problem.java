package io.mrspec.core.spec;

/** One mistake in a spec or a command: where it is, what is wrong, and what would work. */
public record Problem(Location at, String message) {
  @Override
  public String toString() {
    return at.file().isEmpty() ? message : at + ": " + message;
  }
}
