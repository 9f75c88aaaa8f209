/**
 * The fast collector, shuffle and local file system: all that touches Hadoop's private classes.
 * Start at {@link io.mrspec.launcher.engine.FastCollector}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.launcher.engine;

import org.jspecify.annotations.NullMarked;
