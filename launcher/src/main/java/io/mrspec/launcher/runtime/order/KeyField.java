package io.mrspec.launcher.runtime.order;

/**
 * A part of a key by which it can be ordered.
 *
 * @param value a number's bits, or where a run of bytes starts
 * @param length that of a run of bytes
 */
record KeyField(KeyField.Kind kind, Sum value, Sum length) {
  enum Kind {
    INT("addInt"),
    LONG("addLong"),
    /** As {@code Float.compare} has them. */
    FLOAT("addFloat"),
    DOUBLE("addDouble"),
    BYTES("viewBytes"),
    /** As {@code compareBytes} has them, for which a length may be negative. */
    CUT_BYTES("viewCutBytes"),
    /** The {@code String} that {@code Text} decodes. */
    STRING("viewString"),
    /** The {@code String} that {@code readUTF} does. */
    MODIFIED_UTF8("viewModifiedUtf8");

    /** The method of {@link FieldOrder} that takes it. */
    final String step;

    Kind(String step) {
      this.step = step;
    }

    boolean isNumber() {
      return compareTo(BYTES) < 0;
    }
  }

  static KeyField number(Kind kind, Sum value) {
    return new KeyField(kind, value, Sum.ZERO);
  }

  KeyField as(Kind other) {
    return new KeyField(other, value, length);
  }
}
