/**
 * A spec as a value, and reading it from YAML or JSON. Start at {@link
 * io.mrspec.core.spec.JobSpec}. May depend on {@code plugin}.
 */
@NullMarked
package io.mrspec.core.spec;

import org.jspecify.annotations.NullMarked;
