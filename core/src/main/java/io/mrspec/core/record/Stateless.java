package io.mrspec.core.record;

/**
 * Marks a mapper, reducer or {@link SortBytesComparator} that starts no thread, changes no static
 * field, and carries nothing from one record or group to the next. Its output then needs no lock,
 * its input may be split to suit the cores, and its keys may be merged on a thread of their own.
 *
 * <p>The mark holds only for a class that names this interface itself, not for its subclasses.
 */
public interface Stateless {}
