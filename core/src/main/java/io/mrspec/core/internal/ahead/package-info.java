/**
 * Work on a second thread, in {@link io.mrspec.core.internal.ahead.Prefetcher}. Not for plugins.
 */
@NullMarked
package io.mrspec.core.internal.ahead;

import org.jspecify.annotations.NullMarked;
