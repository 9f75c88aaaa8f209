/**
 * Secondary sort of a table: the shuffle orders each key's rows by value. Start with {@link
 * io.mrspec.jobs.sort.KeyedRows}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.jobs.sort;

import org.jspecify.annotations.NullMarked;
