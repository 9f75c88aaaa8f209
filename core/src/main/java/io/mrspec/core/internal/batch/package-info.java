/**
 * Columns of texts and numbers, and the bytes of a tuple: what readers fill and the engine works
 * on. Start at {@link io.mrspec.core.internal.batch.KeyedBatch}. No plugin imports it, and it may
 * change in any release.
 */
@NullMarked
package io.mrspec.core.internal.batch;

import org.jspecify.annotations.NullMarked;
