package io.mrspec.launcher.usercode.guard;

/**
 * Thrown in place of a call. It is an error, so that a {@code catch (Exception e)} lets it pass.
 */
final class Refusal extends Error {
  Refusal(String message) {
    super(message);
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString") // this class's name would tell the user nothing
  public String toString() {
    return String.valueOf(getMessage());
  }
}
