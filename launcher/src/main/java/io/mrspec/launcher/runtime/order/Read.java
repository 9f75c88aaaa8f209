package io.mrspec.launcher.runtime.order;

/** A number that is stored at a place in a key. */
record Read(Read.Form form, Sum place) {
  /** As {@code DataInput} and {@code WritableUtils} read it. */
  enum Form {
    BOOLEAN("flag", 1),
    BYTE("signed", 1),
    UNSIGNED_BYTE("unsigned", 1),
    SHORT("signed", 2),
    UNSIGNED_SHORT("unsigned", 2),
    INT("signed", 4),
    LONG("signed", 8),
    VARIABLE("variable", 1),
    /** How many bytes a {@link #VARIABLE} takes. */
    VARIABLE_SIZE("variableSize", 1);

    /** The method of {@link FieldOrder} that reads it. */
    final String reader;

    /** How many bytes it takes at least. */
    final int bytes;

    Form(String reader, int bytes) {
      this.reader = reader;
      this.bytes = bytes;
    }
  }
}
