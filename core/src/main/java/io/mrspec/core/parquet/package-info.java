/**
 * Parquet, by columns. Start at {@link io.mrspec.core.parquet.ParquetFormat} for reading, and at
 * {@link io.mrspec.core.parquet.ParquetTableWriter} for writing. No other package names Parquet's
 * library, which only a job that uses it loads or ships.
 */
@NullMarked
package io.mrspec.core.parquet;

import org.jspecify.annotations.NullMarked;
