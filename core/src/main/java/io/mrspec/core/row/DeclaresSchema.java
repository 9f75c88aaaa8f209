package io.mrspec.core.row;

import org.apache.hadoop.conf.Configuration;

/** A mapper that can tell the job's combiner and reducer what it shuffles. */
public interface DeclaresSchema {
  Schema declaredSchema(Configuration conf);
}
