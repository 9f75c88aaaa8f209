/**
 * The collector and the shuffle, and whatever else touches Hadoop's private classes. Start at
 * {@link io.mrspec.launcher.runtime.engine.FastCollector}. Depends on {@code core}, {@code job},
 * {@code usercode} and {@code order}.
 */
@NullMarked
package io.mrspec.launcher.runtime.engine;

import org.jspecify.annotations.NullMarked;
