package io.mrspec.core.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mrspec.core.format.FileFormat;
import io.mrspec.core.format.InputOptions;
import io.mrspec.core.format.TableFormat;
import io.mrspec.core.input.BadInputException;
import io.mrspec.core.input.Compression;
import io.mrspec.core.input.TextFile;
import io.mrspec.core.json.JsonFormat;
import io.mrspec.core.lines.PatternFormat;
import io.mrspec.core.parquet.ParquetFormat;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells each file's format. A format's libraries are loaded only once a file has it. */
final class Formats {
  private static final byte[] PARQUET_MARK = "PAR1".getBytes(US_ASCII);

  /** Compiled only for a name that may be one of JSON. */
  private static final class Compiled {
    /** Also once a log has been rotated or packed, as in {@code events.jsonl.1.gz}. */
    static final Pattern JSON_NAME =
        Pattern.compile("\\.(?:jsonl?|ndjson)(?:[.-][\\d-]+)?(?:" + Compression.SUFFIX + ")?$");
  }

  /** The formats. */
  enum Kind {
    TABLE,
    LINES,
    JSON,
    PARQUET
  }

  private final InputOptions options;
  private final Predicate<String> isNamed;
  private final Map<Kind, FileFormat> made = new EnumMap<>(Kind.class);

  Formats(InputOptions options, Predicate<String> isNamed) {
    this.options = options;
    this.isNamed = isNamed;
  }

  Kind kindOf(TextFile file) throws IOException {
    Kind byName = kindByName(file.innerName());
    return byName == Kind.PARQUET || file.startsAndEndsWith(PARQUET_MARK) ? Kind.PARQUET : byName;
  }

  Kind kindByName(String name) {
    String small = name.toLowerCase(Locale.ROOT);
    if (small.endsWith(".parquet")) {
      return Kind.PARQUET;
    }
    return options.pattern().isPresent()
        ? Kind.LINES
        : small.contains("json") && Compiled.JSON_NAME.matcher(small).find()
            ? Kind.JSON
            : Kind.TABLE;
  }

  FileFormat of(Kind kind) throws BadInputException {
    FileFormat format = made.get(kind);
    if (format == null) {
      format = make(kind);
      made.put(kind, format);
    }
    return format;
  }

  private FileFormat make(Kind kind) throws BadInputException {
    int skip = options.table().skip();
    return switch (kind) {
      case TABLE -> new TableFormat(options, isNamed);
      case LINES -> new PatternFormat(options.pattern().orElseThrow(), skip);
      case JSON -> new JsonFormat(skip);
      case PARQUET -> new ParquetFormat();
    };
  }
}
