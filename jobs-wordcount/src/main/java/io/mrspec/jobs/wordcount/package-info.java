/**
 * The word pipelines and their parts. Start at {@link io.mrspec.jobs.wordcount.WordCountPlugin}.
 */
@NullMarked
package io.mrspec.jobs.wordcount;

import org.jspecify.annotations.NullMarked;
