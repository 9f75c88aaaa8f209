package io.mrspec.launcher.runtime.order;

/** The code does something whose effect on the order is not known. */
final class Unproven extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unproven() {
    super(null, null, false, false);
  }

  static void unless(boolean isKnown) {
    if (!isKnown) {
      throw new Unproven();
    }
  }

  static <T> T unlessIs(Class<T> type, Object value) {
    unless(type.isInstance(value));
    return type.cast(value);
  }
}
