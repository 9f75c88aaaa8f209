package io.mrspec.core.plugin;

import java.util.Optional;

/**
 * A Hadoop class with a name that specs can use. The roles that it can play follow from the class.
 *
 * @param options a record of {@link Option}s, which the class reads with {@link Options#read}
 */
public record Part(
    String name, String description, Class<?> type, Optional<Class<? extends Record>> options) {

  public static Part of(String name, Class<?> type, String description) {
    return new Part(name, description, type, Optional.empty());
  }

  public Part withOptions(Class<? extends Record> options) {
    return new Part(name, description, type, Optional.of(options));
  }
}
