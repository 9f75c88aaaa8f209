package io.mrspec.core.record;

import org.apache.hadoop.io.Writable;

/**
 * A value that two whole numbers can stand for, such that adding them up, each to its own kind,
 * combines two values: bytes up and down, or a total and a count.
 *
 * @see AddsSums
 */
public interface Sums extends Writable {
  /** Becomes the value that the two numbers stand for. */
  void setSums(long first, long second);
}
