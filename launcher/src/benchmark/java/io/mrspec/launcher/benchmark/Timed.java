package io.mrspec.launcher.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that has ended well: its wall time, and on Linux its peak resident memory. */
record Timed(double seconds, long peakMegabytes) {
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+)");

  static Timed run(List<String> command, String mrspecOptions, File log)
      throws IOException, InterruptedException {
    ProcessBuilder builder = builder(command, log);
    builder.environment().put("MRSPEC_OPTS", mrspecOptions);
    long start = System.nanoTime();
    Process process = builder.start();
    long peak = 0;
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakKilobytes(process));
    }
    return new Timed(secondsSince(start, process, log), peak >> 10);
  }

  /** The seconds that a command takes, or infinity if it was stopped at the limit. */
  static double within(double seconds, List<String> command, File log)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = builder(command, log).start();
    if (!process.waitFor((long) (seconds * 1000), TimeUnit.MILLISECONDS)) {
      process.destroyForcibly().waitFor();
      return Double.POSITIVE_INFINITY;
    }
    return secondsSince(start, process, log);
  }

  private static ProcessBuilder builder(List<String> command, File log) {
    return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log);
  }

  private static double secondsSince(long start, Process ended, File log) throws IOException {
    double seconds = (System.nanoTime() - start) / 1e9;
    if (ended.exitValue() != 0) {
      throw new IOException("a runner failed:\n" + Files.readString(log.toPath()));
    }
    return seconds;
  }

  private static long peakKilobytes(Process process) {
    try {
      Matcher peak =
          PEAK.matcher(Files.readString(new File("/proc/" + process.pid() + "/status").toPath()));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException e) {
      // The process has just ended, or this is not Linux.
      return 0;
    }
  }
}
