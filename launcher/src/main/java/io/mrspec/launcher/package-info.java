/**
 * The Java API: {@link io.mrspec.launcher.Pipeline} loads, checks, tests and runs a spec. The
 * packages below it are the launcher's own, apart from {@code testing} and the types that it
 * returns or throws.
 */
@NullMarked
package io.mrspec.launcher;

import org.jspecify.annotations.NullMarked;
