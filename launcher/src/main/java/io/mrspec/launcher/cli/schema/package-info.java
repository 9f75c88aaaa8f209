/**
 * The JSON Schema of a spec. Start at {@link io.mrspec.launcher.cli.schema.SpecSchema}. May depend
 * on {@code plan} and {@code check}.
 */
@NullMarked
package io.mrspec.launcher.cli.schema;

import org.jspecify.annotations.NullMarked;
