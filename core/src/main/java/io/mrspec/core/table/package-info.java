/**
 * Reads tables as people save them: separators, titles, headers, quotes and numbers. Start with
 * {@link io.mrspec.core.table.TableReader}. May depend on {@code input} and {@code record}.
 */
@NullMarked
package io.mrspec.core.table;

import org.jspecify.annotations.NullMarked;
