/**
 * The parts that any job on rows can name: a plugin like any other. Start at {@link
 * io.mrspec.core.parts.RowParts}.
 */
@NullMarked
package io.mrspec.core.parts;

import org.jspecify.annotations.NullMarked;
