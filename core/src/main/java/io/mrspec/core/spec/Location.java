package io.mrspec.core.spec;

/**
 * A line of a spec, from 1; or with line 0, the spec or the command as a whole.
 *
 * @param base the spec from whose folder a path that is written here starts
 */
public record Location(String file, int line, String base) {
  /** Something that was typed as a command's option, or passed to the Java API. */
  public static final Location COMMAND = new Location("", 0);

  public Location(String file, int line) {
    this(file, line, file);
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
