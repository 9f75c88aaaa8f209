package io.mrspec.launcher.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.codehaus.stax2.util.StreamReader2Delegate;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's default settings, which it would parse as XML a dozen times in a run. Beside each file
 * the start jar has a table of it: {@code name, value, final} for each setting, with NUL between.
 */
public final class DefaultSettings {
  private static final List<String> FILES =
      List.of("core-default.xml", "mapred-default.xml", "yarn-default.xml");
  private static final String TABLE = ".table";
  private static final String BETWEEN = "\0";
  private static final String[] ATTRIBUTES = {"name", "value", "final"};

  private static final Map<String, String[]> CELLS_BY_ADDRESS = new HashMap<>();

  private DefaultSettings() {}

  /** Stands in for the parser of a file that has a table beside it. Null for any other file. */
  public static synchronized @Nullable XMLStreamReader readerOf(@Nullable URL file)
      throws IOException {
    String address = String.valueOf(file);
    String name = address.substring(address.lastIndexOf('/') + 1);
    if (FILES.contains(name) && !CELLS_BY_ADDRESS.containsKey(address)) {
      // A program may bring files of these names, which then have no table.
      URL table = DefaultSettings.class.getResource("/" + name + TABLE);
      if (table != null && table.toString().equals(address + TABLE)) {
        try (InputStream in = table.openStream()) {
          CELLS_BY_ADDRESS.put(address, cellsOf(in.readAllBytes()));
        }
      }
    }
    String[] cells = CELLS_BY_ADDRESS.get(address);
    return cells == null ? null : new Replay(cells);
  }

  /** For the start jar, by name. */
  static Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    for (String name : FILES) {
      files.put(name, IOUtils.resourceToByteArray("/" + name));
      files.put(name + TABLE, tableOf(name));
    }
    return files;
  }

  private static byte[] tableOf(String resource) {
    Configuration defaults = new Configuration(false);
    defaults.addResource(resource);
    StringJoiner cells = new StringJoiner(BETWEEN);
    for (var setting : defaults) {
      cells.add(setting.getKey()).add(setting.getValue());
      cells.add(Boolean.toString(defaults.getFinalParameters().contains(setting.getKey())));
    }
    return cells.toString().getBytes(UTF_8);
  }

  private static String[] cellsOf(byte[] table) {
    return new String(table, UTF_8).split(BETWEEN, -1);
  }

  /**
   * Answers what Hadoop asks of a parser, as for an empty {@code property} element for each row.
   */
  private static final class Replay extends StreamReader2Delegate {
    private final String[] cells;
    private int row = -ATTRIBUTES.length;
    private boolean isInElement;

    Replay(String[] cells) {
      super(null);
      this.cells = cells;
    }

    @Override
    public boolean hasNext() {
      return isInElement || row + ATTRIBUTES.length < cells.length;
    }

    @Override
    public int next() {
      isInElement = !isInElement;
      row += isInElement ? ATTRIBUTES.length : 0;
      return isInElement ? START_ELEMENT : END_ELEMENT;
    }

    @Override
    public String getLocalName() {
      return "property";
    }

    @Override
    public int getAttributeCount() {
      return ATTRIBUTES.length;
    }

    @Override
    public String getAttributeLocalName(int index) {
      return ATTRIBUTES[index];
    }

    @Override
    public String getAttributeValue(int index) {
      return cells[row + index];
    }

    @Override
    public void close() {}
  }
}
