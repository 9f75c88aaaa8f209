/**
 * From a planned job to the plain configuration of one of its rounds, which a sample and a run
 * share. Read {@code PreparedJob} first. It may depend on {@code plan}, {@code submit} and the
 * runtime.
 */
@NullMarked
package io.mrspec.launcher.prepare;

import org.jspecify.annotations.NullMarked;
