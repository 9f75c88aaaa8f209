/**
 * Exact sums and means of temperatures by month, from tables and NOAA's formats. Start with {@link
 * io.mrspec.jobs.weather.TemperatureMapper}. Depends on {@code core} alone.
 */
@NullMarked
package io.mrspec.jobs.weather;

import org.jspecify.annotations.NullMarked;
