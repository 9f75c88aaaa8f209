/**
 * Work on eight bytes at a time, in {@link io.mrspec.core.internal.bytes.EightBytes}. Not for
 * plugins. Depends on nothing.
 */
@NullMarked
package io.mrspec.core.internal.bytes;

import org.jspecify.annotations.NullMarked;
