package io.mrspec.core.expression;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The functions and aggregates that plugins add to the built-in ones. */
@SuppressWarnings("DoNotCallSuggester")
public final class Functions {
  public static final Functions BUILT_IN = new Functions();

  private Functions() {}

  /** Each class is a {@link RowFunction} or an {@link io.mrspec.core.row.Aggregate}. */
  public static Functions of(Map<String, Class<?>> installed) {
    throw new UnsupportedOperationException();
  }

  /** As the settings that {@link #read} reads. */
  public Map<String, String> settings() {
    throw new UnsupportedOperationException();
  }

  public static Functions read(Configuration conf) {
    throw new UnsupportedOperationException();
  }

  /** The classes whose jars a task needs to read some expressions again, and to run them. */
  public List<Class<?>> classesFor(List<String> texts) {
    throw new UnsupportedOperationException();
  }
}
