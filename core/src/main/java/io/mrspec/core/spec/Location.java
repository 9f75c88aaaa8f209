package io.mrspec.core.spec;

/** A line of a spec, from 1; or with line 0, the spec or the command as a whole. */
public record Location(String file, int line) {
  /** Something that was typed as a command's option, or passed to the Java API. */
  public static final Location COMMAND = new Location("", 0);

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
