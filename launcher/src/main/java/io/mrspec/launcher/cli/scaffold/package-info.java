/**
 * The project that {@code mrspec new} writes, from the templates in this package's resources. Start
 * at {@link io.mrspec.launcher.cli.scaffold.NewProject}. May depend on {@code plan}.
 */
@NullMarked
package io.mrspec.launcher.cli.scaffold;

import org.jspecify.annotations.NullMarked;
