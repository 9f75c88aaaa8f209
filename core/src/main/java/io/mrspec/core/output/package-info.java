/**
 * A job's rows as files: CSV, TSV, JSON lines or Parquet. Start at {@link
 * io.mrspec.core.output.TableOutputFormat}. It loads {@code core.parquet} only to write Parquet.
 */
@NullMarked
package io.mrspec.core.output;

import org.jspecify.annotations.NullMarked;
