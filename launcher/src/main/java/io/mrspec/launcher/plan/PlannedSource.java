package io.mrspec.launcher.plan;

import io.mrspec.core.input.BlockMapper;
import io.mrspec.core.spec.Location;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * One thing that a job reads, and its mapper.
 *
 * @param from the jobs that it reads, if it reads jobs
 * @param files the files that it reads, if they were given
 * @param types of the records that the mapper gets
 * @param isCutByHadoop the job's settings need Hadoop's own reader of text
 */
public record PlannedSource(
    List<String> from,
    Optional<InputFiles> files,
    Optional<PlannedPart> inputFormat,
    Optional<PlannedPart> mapper,
    RecordTypes types,
    boolean isCutByHadoop,
    Location at) {

  public PlannedSource {
    from = List.copyOf(from);
  }

  /** Whether it takes typed records from other jobs, not their files. */
  public boolean readsRecords() {
    return !from.isEmpty() && inputFormat.isEmpty();
  }

  /** Whether its mapper takes text in blocks. */
  public boolean readsBlocks() {
    return from.isEmpty()
        && inputFormat.isEmpty()
        && !isCutByHadoop
        && hasMapper(BlockMapper.class);
  }

  /** Whether its mapper is of a class, or of a subclass. */
  public boolean hasMapper(Class<?> base) {
    return mapper.isPresent() && base.isAssignableFrom(mapper.get().type());
  }

  /** False for an input format that has its records from elsewhere, such as a database. */
  public boolean readsFiles() {
    Class<?> format = inputFormat.<Class<?>>map(PlannedPart::type).orElse(FileInputFormat.class);
    return FileInputFormat.class.isAssignableFrom(format)
        || org.apache.hadoop.mapred.FileInputFormat.class.isAssignableFrom(format);
  }

  PlannedSource with(Optional<InputFiles> otherFiles, RecordTypes otherTypes) {
    return new PlannedSource(from, otherFiles, inputFormat, mapper, otherTypes, isCutByHadoop, at);
  }

  boolean lacksInput() {
    return from.isEmpty() && files.isEmpty() && readsFiles();
  }
}
