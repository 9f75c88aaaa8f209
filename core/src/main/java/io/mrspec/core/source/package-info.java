/**
 * A job's input as rows, whatever its formats. Start at {@link io.mrspec.core.source.Survey}, which
 * finds the columns, or at {@link io.mrspec.core.source.AnyFormat}, which is told them.
 */
@NullMarked
package io.mrspec.core.source;

import org.jspecify.annotations.NullMarked;
