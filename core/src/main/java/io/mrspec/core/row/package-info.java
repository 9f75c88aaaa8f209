/**
 * The row model. A plugin declares columns, a key and aggregates, and works on a {@link
 * io.mrspec.core.row.Row} in plain Java; the classes here do the bytes. Start at {@link
 * io.mrspec.core.row.RowMapper}. It knows no file format: those are in {@code format}.
 */
@NullMarked
package io.mrspec.core.row;

import org.jspecify.annotations.NullMarked;
