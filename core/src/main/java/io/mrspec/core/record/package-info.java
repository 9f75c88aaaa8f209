/**
 * Keys, values and orders that the launcher can handle as bytes. Start at {@link
 * io.mrspec.core.record.SortBytesComparator}. Depends on Hadoop and {@code internal.bytes}.
 */
@NullMarked
package io.mrspec.core.record;

import org.jspecify.annotations.NullMarked;
