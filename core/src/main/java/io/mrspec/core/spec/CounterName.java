package io.mrspec.core.spec;

/** A Hadoop counter, written {@code GROUP/NAME}. */
public record CounterName(String group, String name) {
  @Override
  public String toString() {
    return group + "/" + name;
  }
}
