/**
 * The JSON Schema of a spec. Start at {@link io.mrspec.launcher.schema.SpecSchema}. May depend on
 * {@code plan} and {@code check}.
 */
@NullMarked
package io.mrspec.launcher.schema;

import org.jspecify.annotations.NullMarked;
