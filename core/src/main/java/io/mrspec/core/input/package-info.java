/**
 * Text as blocks of valid UTF-8, and the records that can't be read. Start at {@link
 * io.mrspec.core.input.BlockMapper}. May depend on {@code record}.
 */
@NullMarked
package io.mrspec.core.input;

import org.jspecify.annotations.NullMarked;
