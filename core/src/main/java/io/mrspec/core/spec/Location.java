package io.mrspec.core.spec;

/**
 * A line of a spec, from 1; or with line 0, the spec or the command as a whole.
 *
 * @param base the spec from whose folder a path that is written here starts
 */
public record Location(String file, int line, String base) {
  /** Something that was typed as a command's option, or passed to the Java API. */
  public static final Location COMMAND = new Location("", 0);

  /**
   * The place of a value that only stands in for one that is missing. No mistake is found there.
   */
  static final Location NOWHERE = new Location("", -1);

  /** A value that came with the command, whose paths start from the user's folder. */
  static Location ofCommand(String origin) {
    return new Location(origin, 0, "");
  }

  public Location(String file, int line) {
    this(file, line, file);
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
