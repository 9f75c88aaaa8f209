package io.mrspec.core.parquet;

import java.util.List;

/** What a cluster's tasks need for Parquet, beside Hadoop and the codecs of every job. */
public final class ParquetJars {
  private ParquetJars() {}

  /** A class of each jar. */
  public static List<Class<?>> classes() {
    return List.of(
        org.apache.parquet.hadoop.ParquetFileWriter.class,
        org.apache.parquet.column.Encoding.class,
        org.apache.parquet.column.values.bitpacking.Packer.class,
        org.apache.parquet.bytes.BytesInput.class,
        org.apache.parquet.format.Util.class,
        shaded.parquet.com.fasterxml.jackson.core.JsonToken.class,
        org.locationtech.jts.io.ParseException.class,
        io.airlift.compress.Decompressor.class);
  }
}
