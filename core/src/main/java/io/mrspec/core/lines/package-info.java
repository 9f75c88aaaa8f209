/**
 * Lines that a pattern takes apart, and access logs. Start at {@link
 * io.mrspec.core.lines.PatternFormat}.
 */
@NullMarked
package io.mrspec.core.lines;

import org.jspecify.annotations.NullMarked;
