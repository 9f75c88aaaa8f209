package io.mrspec.launcher.plan;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** The classes of a key and a value, as far as they are known. */
public record RecordTypes(Optional<Class<?>> key, Optional<Class<?>> value) {
  static final RecordTypes UNKNOWN = new RecordTypes(Optional.empty(), Optional.empty());
  static final RecordTypes LINES = of(LongWritable.class, Text.class);

  public static RecordTypes of(Class<?> key, Class<?> value) {
    return new RecordTypes(Optional.of(key), Optional.of(value));
  }

  public boolean areKnown() {
    return key.isPresent() && value.isPresent();
  }

  /** Those that are known. */
  public Stream<Class<?>> classes() {
    return Stream.concat(key.stream(), value.stream());
  }

  /** These types, with the others standing in for any that is unknown. */
  RecordTypes or(RecordTypes others) {
    return new RecordTypes(key.or(others::key), value.or(others::value));
  }

  boolean contradict(RecordTypes others) {
    return !or(others).equals(others.or(this));
  }

  /** Such as {@code (Text, LongWritable)}. */
  @Override
  public String toString() {
    return "("
        + key.map(Class::getSimpleName).orElse("?")
        + ", "
        + value.map(Class::getSimpleName).orElse("?")
        + ")";
  }
}
