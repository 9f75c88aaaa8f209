/**
 * From a planned job to what its tasks need: a configuration, splits and side files. A run and a
 * sample share it. Start at {@link io.mrspec.launcher.submit.PreparedJob}. May depend on {@code
 * plan}, {@code task} and {@code engine}.
 */
@NullMarked
package io.mrspec.launcher.submit;

import org.jspecify.annotations.NullMarked;
