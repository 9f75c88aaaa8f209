/**
 * Runs the {@code tests} of a spec, each as a real run in this process. Start at {@link
 * io.mrspec.launcher.spectest.SpecTests}. May depend on {@code run}, {@code check} and what they
 * depend on.
 */
@NullMarked
package io.mrspec.launcher.spectest;

import org.jspecify.annotations.NullMarked;
