package io.mrspec.core.source;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.TextFile;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** Tells each file's format. A format's classes are loaded only once a file has it. */
final class Formats {
  /** The formats. */
  enum Kind {
    TABLE,
    LINES,
    JSON,
    PARQUET
  }

  private final InputOptions options;
  private final Map<Kind, FileFormat> made = new EnumMap<>(Kind.class);

  Formats(InputOptions options) {
    this.options = options;
  }

  FileFormat of(TextFile file) throws IOException {
    Kind kind = kindOf(file);
    if (!made.containsKey(kind)) {
      made.put(kind, make(kind));
    }
    return made.get(kind);
  }

  private Kind kindOf(TextFile file) {
    return file.name().endsWith(".parquet")
        ? Kind.PARQUET
        : options.pattern().isPresent() ? Kind.LINES : Kind.TABLE;
  }

  private static FileFormat make(Kind kind) throws BadInputException {
    throw new BadInputException("files of the format " + kind + " can't be read yet");
  }
}
