/**
 * File formats that are read as rows. Start at {@link io.mrspec.core.format.Table} and {@link
 * io.mrspec.core.format.Field}. A table's cells are read a column at a time, and every odd line by
 * the general way, which has the last word.
 */
@NullMarked
package io.mrspec.core.format;

import org.jspecify.annotations.NullMarked;
