package io.mrspec.launcher.sample;

import java.time.Duration;

/**
 * How much of a job's input is looked at.
 *
 * @param records the most that are kept of a job's map output
 * @param files the most that get a map task of their own, of each source
 */
public record Effort(Sampler.Size size, int records, int files) {
  /** For classes that their authors have checked: only their options and settings are new. */
  public static final Effort LIGHT =
      new Effort(new Sampler.Size(8, 1 << 9, Duration.ofMillis(100)), 1 << 8, 4);

  public static final Effort USUAL = thorough(Duration.ofMillis(300));

  /** The usual sample, however slow the mapper or the machine. */
  public static final Effort PATIENT = thorough(Duration.ofSeconds(2));

  private static Effort thorough(Duration time) {
    return new Effort(new Sampler.Size(64, 1 << 12, time), 1 << 13, 32);
  }
}
