package io.mrspec.launcher.usercode.guard;

/**
 * Thrown in place of a call, as if that could not be linked. A {@code catch (Exception e)} lets it
 * pass, and the launcher reports it wherever it calls the user's classes.
 */
final class Refusal extends LinkageError {
  Refusal(String message) {
    super(message);
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString") // this class's name would tell the user nothing
  public String toString() {
    return String.valueOf(getMessage());
  }
}
