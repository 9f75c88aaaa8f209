package io.mrspec.core.record;

/**
 * Marks a combiner that does nothing but add up the {@link Sums} or {@code LongWritable}s of a
 * {@code Text} key, and write one record under that key. The launcher then adds them in a table in
 * the map task. No sum wraps there: one that would is handed on in two records.
 *
 * <p>The mark holds only for a class that names this interface itself, not for its subclasses.
 */
public interface AddsSums {}
