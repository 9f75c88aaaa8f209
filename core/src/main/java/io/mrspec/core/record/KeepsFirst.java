package io.mrspec.core.record;

import org.apache.hadoop.conf.Configuration;

/**
 * Marks a reducer that looks only at the first records of each group. A map task may then leave out
 * a row once it has written that many earlier ones of the row's group.
 *
 * <p>The mark holds only for a class that names this interface itself, not for its subclasses.
 */
public interface KeepsFirst {
  /** How many records of a group it looks at. Map tasks ask too, and call no {@code setup}. */
  long limit(Configuration conf);
}
