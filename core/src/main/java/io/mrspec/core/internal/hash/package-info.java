/**
 * The hash table of the readers and the collector. Start at {@link
 * io.mrspec.core.internal.hash.KeyTable}. Not for plugins.
 */
@NullMarked
package io.mrspec.core.internal.hash;

import org.jspecify.annotations.NullMarked;
