/**
 * The fast collector, shuffle and local file system: all that touches Hadoop's private classes.
 * Start at {@link io.mrspec.launcher.runtime.engine.FastCollector}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.launcher.runtime.engine;

import org.jspecify.annotations.NullMarked;
