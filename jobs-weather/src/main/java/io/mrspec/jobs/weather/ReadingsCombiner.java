package io.mrspec.jobs.weather;

import io.mrspec.core.row.RowCombiner;
import io.mrspec.core.row.Schema;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;

/** Adds up sums and counts. It takes no mean, since a mean of means would be wrong. */
public final class ReadingsCombiner extends RowCombiner<Text, Readings> {
  @Override
  protected Schema schema(JobContext job) {
    return TemperatureMapper.SCHEMA;
  }
}
