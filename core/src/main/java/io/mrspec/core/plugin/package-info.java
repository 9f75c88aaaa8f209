/**
 * The plugin SPI: names and typed options for ordinary Hadoop classes. Start at {@link
 * io.mrspec.core.plugin.Plugin}. Depends on Hadoop alone.
 */
@NullMarked
package io.mrspec.core.plugin;

import org.jspecify.annotations.NullMarked;
