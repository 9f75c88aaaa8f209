/**
 * Mobile data use: bytes up and down for each phone. Start with {@link
 * io.mrspec.jobs.flow.FlowMapper}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.jobs.flow;

import org.jspecify.annotations.NullMarked;
