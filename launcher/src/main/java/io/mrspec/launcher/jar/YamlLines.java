package io.mrspec.launcher.jar;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.mrspec.core.text.Shown;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** The lines of a spec. A YAML library would lose its comments, or its short forms. */
final class YamlLines {
  private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\w./][\\w./$-]*");

  private final File folder;
  private final List<String> lines = new ArrayList<>();
  private boolean startsItem;

  /** For a spec in this folder. */
  YamlLines(File folder) {
    this.folder = folder;
  }

  List<String> all() {
    return lines;
  }

  void comment(int depth, String text) {
    lines.add("  ".repeat(depth) + "# " + Shown.line(text));
  }

  /** Makes the next key the first of a list's item. */
  void item() {
    startsItem = true;
  }

  void open(int depth, String key) {
    add(depth, flow(key) + ":");
  }

  /** The value is a text, a number, or a list or a map of such values. */
  void put(int depth, String key, Object value) {
    add(depth, flow(key) + ": " + flow(value));
  }

  /** A file as the spec finds it: from its folder if it is there or below, else in full. */
  String local(File file) {
    return file.toPath().startsWith(folder.toPath()) && !file.equals(folder)
        ? folder.toPath().relativize(file.toPath()).toString()
        : file.getPath();
  }

  String path(Path path) {
    return "file".equals(path.toUri().getScheme())
        ? local(new File(path.toUri().getPath()))
        : path.toString();
  }

  private void add(int depth, String text) {
    lines.add("  ".repeat(startsItem ? depth - 1 : depth) + (startsItem ? "- " : "") + text);
    startsItem = false;
  }

  private static String flow(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(YamlLines::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> fields) {
      return fields.entrySet().stream()
          .map(field -> flow(field.getKey()) + ": " + flow(field.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    String text = value.toString();
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(text));
    // JSON leaves these as they are, and YAML would refuse them or take them for line ends.
    return '"'
        + Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff]")
            .matcher(quoted)
            .replaceAll(
                found -> String.format(Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)))
        + '"';
  }
}
