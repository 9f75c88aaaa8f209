package io.mrspec.core.spec;

import java.util.List;
import java.util.stream.Stream;

/**
 * A line of a spec, from 1; or with line 0, the spec or the command as a whole.
 *
 * @param base the spec from whose folder a path that is written here starts
 * @param given the values from the command that are part of what is written here, as {@code -p day}
 */
public record Location(String file, int line, String base, List<String> given) {
  /** Something that was typed as a command's option, or passed to the Java API. */
  public static final Location COMMAND = new Location("", 0);

  /**
   * The place of a value that only stands in for one that is missing. No mistake is found there.
   */
  static final Location NOWHERE = new Location("", -1);

  /** A value that came with the command, whose paths start from the user's folder. */
  static Location ofCommand(String origin) {
    return new Location(origin, 0, "", List.of(origin));
  }

  public Location(String file, int line) {
    this(file, line, file, List.of());
  }

  Location withBase(String other) {
    return new Location(file, line, other, given);
  }

  /** This place, for a text or a list of which a value from another place is a part. */
  Location holding(Location part) {
    return equals(NOWHERE)
        ? this
        : new Location(
            file,
            line,
            base,
            Stream.concat(given.stream(), part.given.stream()).distinct().toList());
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
